import json

import pytest

import getaway
from getaway.coach import hints
from tests.cli.running import complaint, run
from tests.playing import RECORDS, legal

WRITING = ["1 throw RGB", "dice R2 G2 B2", "1 keep"]
OWN_HAND = "deal 1 14-26s-35 123456 126-345"


def saved(path, name, moves):
    game = getaway.new(name, manual=True)
    for move in moves:
        game.play(move)
    game.save(path)
    return path


def test_json_ranks_legal_moves_best_first_for_the_seat_asked_for(tmp_path):
    path = saved(tmp_path / "game.json", "safehouse", WRITING)
    for options, seat in (([], 1), (["--seat", 2], 2)):
        hint = json.loads(run("hint", "--json", *options, path).out)
        values = [entry["value"] for entry in hint["moves"]]
        assert (list(hint), hint["seat"]) == (["seat", "moves"], seat)
        assert {entry["move"] for entry in hint["moves"]} <= set(map(str, getaway.load(path).view(seat).legal_moves))
        assert values == sorted(values, reverse=True)
        assert 0 <= values[-1] <= values[0] <= 1


def test_each_file_gets_a_line_that_does_not_depend_on_hidden_cards(tmp_path):
    hands = ("1245-36 14-23-56 14-23-56", "14-26-35 14-26-35 14-26-35")
    paths = [saved(tmp_path / f"{n}.json", "jailbreak", [OWN_HAND, f"deal 2 {hand}"]) for n, hand in enumerate(hands)]
    first, second = map(json.loads, run("hint", "--json", "--seed", 5, *paths).out.splitlines())
    assert first == second
    assert first["moves"][0]["move"] in legal(getaway.load(paths[0]))
    assert 0 <= first["moves"][0]["value"] <= 6


def test_people_see_the_seats_view_the_moves_and_the_experts_method(tmp_path):
    path = saved(tmp_path / "game.json", "jailbreak", [OWN_HAND, "deal 2 1245-36 14-23-56 14-23-56"])
    out, game = run("hint", path).out, getaway.load(path)
    assert "figures expected to be stopped" in out
    assert game.kind.expert().method(game.state.set) in out
    assert "126-345" in out
    assert hints.in_words(hints.hint(game.kind, game.state, 1)[0]) in " ".join(out.split())
    assert "1245-36" not in out


@pytest.mark.parametrize(
    ("moves", "options", "message"),
    [(WRITING[:1], [], "dice or a deal come next"), ([], ["--seat", 2], "seat 1 is to move, not seat 2")],
)
def test_a_seat_that_is_not_to_move_gets_no_hint(moves, options, message, tmp_path):
    assert f"game.json: {message}" in complaint("hint", *options, saved(tmp_path / "game.json", "safehouse", moves))


def test_a_finished_game_gets_no_hint():
    assert "the game is over" in complaint("hint", RECORDS[0])
