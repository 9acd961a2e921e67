from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from random import Random

import pytest

import getaway
from getaway.coach import hints, notes
from getaway.coach.pieces import Bookmark, Excerpt, Piece, next_piece
from getaway.coach.report import summaries
from getaway.coach.review import Reviewer, review
from tests.coach.playing import manual, played

QUICK = 0.05


@cache
def reviewed(name, *bots):
    game = played(name, bots)
    game.extra["bots"] = [None, *bots[1:]]
    return game, review(game, QUICK)


GAMES = [("safehouse", "easy", "normal", "normal"), ("jailbreak", "easy", "random", "normal")]


@pytest.mark.parametrize("setting", GAMES)
def test_the_totals_add_up_from_the_steps(setting):
    game, found = reviewed(*setting)
    assert found["start"] + found["luck"] - found["error"] == pytest.approx(found["result"])
    for seat in found["seats"]:
        costs = [step["cost"] for step in found["steps"] if step["seat"] == seat["seat"]]
        assert min(costs) >= 0
        assert seat["error"] == pytest.approx(sum(costs))
    if game.kind.cooperative:
        assert found["result"] == game.scores[0]
        assert found["luck"] == pytest.approx(sum(step["luck"] or 0 for step in found["steps"]))
        assert found["error"] == pytest.approx(sum(seat["error"] for seat in found["seats"]) + found["drift"])
    else:
        first, second, third = game.scores
        assert (found["start"], found["result"]) == (0, first - (second + third) / 2)
        assert sum(seat["luck"] for seat in found["seats"]) == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("setting", GAMES)
def test_each_move_is_in_one_step_and_options_fit_the_position_before_it(setting):
    game, found = reviewed(*setting)
    steps = found["steps"]
    assert [step["last"] for step in steps] == sorted({step["last"] for step in steps})
    assert sum(len(step["played"]["moves"]) if step["seat"] else 1 for step in steps) == len(game.moves)
    for step in steps:
        assert found["range"][0] <= step["value"] <= found["range"][1]
        assert bool(step["better"]) == step["mistake"]
        for option in filter(None, (step["played"], step["better"])):
            state = game.states[step["first"] - 1]
            for move in option["moves"]:
                state = state.play(move)


def test_the_key_decisions_are_a_persons_worst_mistakes_before_any_bots():
    _, found = reviewed(*GAMES[1])
    mistakes = sorted((step for step in found["steps"] if step["mistake"]), key=lambda step: -step["cost"])
    assert {step["seat"] for step in mistakes[:3]} != {1}
    own, others = ([step for step in mistakes if (step["seat"] == 1) is mine] for mine in (True, False))
    assert own
    assert [found["steps"][index] for index in found["key"]] == [*own, *others][:3]


def in_pieces(game, steps=0, old=None):
    """As short as they can be, from the game's start and with so many steps done."""
    piece = Piece([], Bookmark(steps, 0, game.states[0]), None)
    while piece.bookmark.steps != piece.total:
        excerpt = Excerpt(game.kind, game.players, game.extra, game.moves, game.state, piece.bookmark)
        yield (piece := next_piece(excerpt, 0, QUICK, old and old[piece.bookmark.steps :]))


@pytest.mark.parametrize("setting", GAMES)
def test_a_review_made_in_pieces_is_the_same_and_no_piece_replays_more_than_a_turn(setting):
    game, found = reviewed(*setting)
    pieces = list(in_pieces(game, len(found["steps"]) - 9))
    assert [judged.step for piece in pieces for judged in piece.judged] == found["steps"][-9:]
    marks = [0, *(piece.bookmark.moves for piece in pieces)]
    assert max(after - before for before, after in pairwise(marks)) < 20 < marks[-1]


@pytest.mark.parametrize(("name", "moves"), [("safehouse", 22), ("jailbreak", 6)])
def test_following_the_hints_costs_nothing(name, moves):
    game = getaway.new(name, 2, seed=1)
    while len(game.moves) < moves:
        options = hints.hint(game.kind, game.state, game.to_move[-1])
        assert len({tuple(option["moves"]) for option in options}) == len(options) <= 3
        for move in options[0]["moves"]:
            game.play(move)
    found = review(game)
    assert ([seat["error"] for seat in found["seats"]], found["key"]) == ([0, 0], [])


def test_a_hint_holds_although_another_seat_has_written_since():
    game = manual("safehouse", 2, "1 throw RRGBYY", "dice R1 R2 G2 B4 Y1 Y3", "1 keep", difficulty="hard")
    for move in ("1 write R 4.4", "1 write G 5.2", "1 write B 3.1", "1 done", "2 write R 4.1", "2 done"):
        game.play(move)

    def verdict():
        """Of a coach who advised just this writing before seat 1 wrote, and would now call it a mistake."""
        reviewer, written = Reviewer(game), game.moves[-2:]
        reviewer.coach.options = lambda view, count: [(written if view.state == game.states[3] else written[1:], 0.9)]
        reviewer.coach.judge = lambda view, line: (written[1:], 0.9, 0.5, 0.01)
        step = next(reviewer.steps(4))
        return step["cost"], step["mistake"], step["hinted"]

    assert verdict() == (0.4, True, False)
    game.extra["hints"] = [{"move": 6, "seat": 2}]
    assert verdict() == (0.4, True, True)
    game.extra["hints"] = [{"move": 4, "seat": 2}]
    assert verdict() == (0, False, True)
    assert [each.step["hinted"] for piece in in_pieces(game, 3) for each in piece.judged] == [False, True]


def test_the_luck_of_all_that_could_have_come_sums_to_nothing():
    lucks = [
        next(Reviewer(manual("safehouse", 1, "1 throw RB", f"dice R{red} B{blue}", difficulty="master")).steps(1))[
            "luck"
        ]
        for red, blue in product("12345x", repeat=2)
    ]
    assert max(lucks) - min(lucks) > 0.02
    assert sum(lucks) / len(lucks) == pytest.approx(0, abs=1e-4)


def test_a_good_hand_for_the_police_is_bad_luck_for_the_convicts():
    plain, stops = "14-26-35 14-26-35 14-25-36", "14s-26-35 14s-26-35 14-26s-35"
    found = review(manual("jailbreak", 2, f"deal 1 {plain}", f"deal 2 {stops}"))
    assert found["steps"][1]["luck"] > 0.1
    assert found["luck"] == found["seats"][0]["luck"] == -found["seats"][1]["luck"] < 0


def test_hints_odds_and_verdicts_do_not_depend_on_hidden_cards():
    game = played("jailbreak", ["normal"] * 2, moves=4)
    (seat,), state = game.to_move, game.state
    hand = tuple(Random(1).sample(state.stock, len(state.hands[2 - seat])))
    other = replace(state, hands=tuple(own if number == seat else hand for number, own in enumerate(state.hands, 1)))
    assert other.hands != state.hands
    assert hints.hint(game.kind, other, seat) == hints.hint(game.kind, state, seat)
    assert hints.odds(game.kind, other, seat) == hints.odds(game.kind, state, seat)


@pytest.mark.parametrize("name", ["safehouse", "jailbreak"])
def test_a_game_without_moves_has_neither_luck_nor_error(name):
    found = review(manual(name, 2), QUICK)
    assert (found["luck"], found["error"], found["result"], found["steps"]) == (0, 0, found["start"], [])


def test_a_decision_for_a_bot_roller_is_the_persons():
    game, found = reviewed(*GAMES[0])
    for_bots = [index for index, step in enumerate(found["steps"]) if step["seat"] in (2, 3) and step["maker"] == 1]
    assert {game.moves[found["steps"][index]["first"] - 1].seat for index in for_bots} == {2, 3}
    assert all(game.states[found["steps"][index]["first"] - 1].shared_decision for index in for_bots)
    mistakes = {index for index in for_bots if found["steps"][index]["mistake"]}
    assert mistakes <= set(found["summaries"][0]["mistakes"])
    assert not set(for_bots) & {index for bot in found["summaries"][1:] for index in bot["mistakes"]}


def test_notes_on_makers_hold_from_the_first_and_the_usual_rule_before_it():
    turn = ("throw R", "dice Rx", "keep")
    moves = [*(move if "dice" in move else f"1 {move}" for move in turn), "1 done", "2 done", "1 continue"]
    game = manual("safehouse", 2, *moves)
    game.extra["bots"] = ["easy", None]
    assert notes.makers(game) == [2, None, 2, "easy", 2, 2]
    game.extra["made_by"] = {"5": "expert"}
    assert notes.makers(game) == [2, None, 2, "easy", "expert", "easy"]


@pytest.mark.parametrize("setting", GAMES)
def test_each_seats_ledger_ends_in_its_own_result(setting):
    game, found = reviewed(*setting)
    for own, score in zip(found["summaries"], game.scores, strict=True):
        lead = score if game.kind.cooperative else score - (sum(game.scores) - score) / 2
        *parts, result = own["ledger"].values()
        assert (sum(parts), result) == pytest.approx((lead, lead), abs=1e-3)
    if not game.kind.cooperative:
        easy, by_chance, normal = found["summaries"]
        assert by_chance["accuracy"] < min(easy["accuracy"], normal["accuracy"])
        assert by_chance["ledger"]["decisions"] < 0 < normal["ledger"]["decisions"]
        assert [step["favours"] for step in (found["steps"][0], found["steps"][-1])] == [[2], [1]]


@pytest.mark.parametrize("setting", GAMES)
def test_a_report_of_the_release_gains_what_it_lacks(setting):
    game, found = reviewed(*setting)
    assert any(step["principle"] for step in found["steps"])
    steps = [{key: step[key] for key in step.keys() - {"maker", "principle", "favours"}} for step in found["steps"]]
    old = {key: found[key] for key in found.keys() - {"summaries"}} | {"steps": steps}
    judged = [each for piece in in_pieces(game, old=steps) for each in piece.judged]
    updated = {
        "steps": [each.step for each in judged],
        "summaries": summaries(game, judged, old["start"], old["result"]),
    }
    assert old | updated == found
