import copy
import hashlib
import os
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

import getaway
from getaway.jailbreak.rules.grid import Spot
from getaway.jailbreak.rules.moves import Deal, Lay, Run
from getaway.registry import GAMES
from getaway.safehouse.rules.dice import Die
from getaway.safehouse.rules.moves import Done, Keep, Reroll, Roll, Throw, Write
from tests.playing import random_game, refused

ROOT = Path(__file__).parents[1]
each_game = pytest.mark.parametrize("name", GAMES)


def played(name, *moves):
    game = getaway.new(name, manual=True)
    for move in moves:
        game.play(move)
    return game


@each_game
@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_is_independent_and_goes_on_with_the_same_chance(name, clone):
    game = random_game(name, moves=2)
    twin, before = clone(game), game.dumps()
    while not twin.over:
        twin.play(twin.legal_moves[-1])
    assert game.dumps() == before
    while not game.over:
        game.play(game.legal_moves[-1])
    assert game.moves == twin.moves


def test_a_seed_gives_the_same_game_in_every_process():
    program = "from tests.playing import *; print(*(random_game(n, 3, 7).dumps() for n in ('safehouse', 'jailbreak')))"
    expected = " ".join(random_game(name, 3, 7).dumps() for name in ("safehouse", "jailbreak")) + "\n"
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        assert (
            subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=environment, text=True) == expected
        )


@pytest.mark.parametrize(("name", "digest"), [("safehouse", "ffdcd4841466"), ("jailbreak", "619046850ba9")])
def test_a_seed_gives_the_same_game_in_every_release(name, digest):
    game = getaway.new(name, 2, seed=2024)
    while not game.over:
        game.play(max(game.legal_moves, key=str))
    assert hashlib.sha256("\n".join(map(str, game.moves)).encode()).hexdigest()[:12] == digest


def test_seeds_differ_and_so_do_games_without_one():
    assert len({getaway.new("jailbreak", 4, seed=seed).moves for seed in (0, 1, -1, "x", None, None)}) == 6


def test_the_dice_are_fair():
    state, rng = played("safehouse", "1 throw RRGGBBYYWW").state, Random(1)
    faces = [die.face for _ in range(600) for die in state.draw(rng).dice]
    assert all(900 < faces.count(face) < 1100 for face in range(6))


@each_game
def test_a_saved_game_goes_on_with_its_seed(name, tmp_path):
    whole = random_game(name, seed=3)
    random_game(name, seed=3, moves=4).save(tmp_path / "game.json")
    game = getaway.load(tmp_path / "game.json", seed=3)
    while not game.over:
        game.play(whole.moves[len(game.moves)])
    assert game.dumps() == whole.dumps()


def test_a_record_that_ends_before_the_dice_waits_for_draw():
    game = getaway.loads(played("safehouse", "1 throw R").dumps())
    assert game.to_move == ()
    game.draw()
    assert game.to_move == (1,)


def test_undo_takes_the_dice_back_with_the_throw_unless_the_game_is_manual():
    game = getaway.new("safehouse", seed=1)
    game.play("1 throw RB")
    assert (str(game.undo()), game.moves) == ("1 throw RB", ())
    with pytest.raises(getaway.GetawayError, match="no move to take back"):
        game.undo()
    assert str(played("safehouse", "1 throw R", "dice R1").undo()) == "dice R1"


def test_an_illegal_move_names_its_rule_and_the_error_survives_pickling():
    game = played("safehouse", "1 throw RG", "dice R4 G3", "1 keep", "1 write R 2.2")
    error = pickle.loads(pickle.dumps(refused(game, "1 write G 2.3", "too_low")))
    assert (str(error), error.code) == ("order 2 must rise: field 3 needs at least 5, not 3", "too_low")
    assert error.facts.items() >= {"order": 2, "field": 3, "bound": 5}.items()


WRITING = ("safehouse", "1 throw RW", "dice R4 W1", "1 keep")
LAYING = ("jailbreak", "deal 1 123456 14-26-35 14-26-35", "deal 2 14-26-35 14-26-35 14-26-35")


@pytest.mark.parametrize(
    ("position", "moves"),
    [
        (["safehouse"], [Throw(1, ""), Throw(1, None), Throw(True, "R"), Throw(1.0, "R"), Throw(1, ["R"]), Keep(None)]),
        (["safehouse"], [None, 7, b"1 throw R", ("1", "throw"), Lay(1, "123456", (1, 0))]),
        (["safehouse", "1 throw R"], [Roll(None), Roll(()), Roll((Die("R", 6),)), Roll((("R", 1),)), Keep(None)]),
        (["safehouse", "1 throw R", "dice R1"], [Reroll(1, ()), Reroll(1, (Die("R", 1.0),)), Reroll(1, 5)]),
        (WRITING, [Write(1, "R", (), -1, 1), Write(1, "R", (), 1, 0), Write(1, "R", (), 1.0, 1), Done(0), Done(-1)]),
        (WRITING, [Write(1, "R", (), 1, 2, 2), Write(1, "R", (), 1, 2, -1), Write(1, "R", (True,), 1, 1)]),
        (WRITING, [Write(1, "R", None, 1, 1), Write(1, "", (), 1, 1), Write(1, "W", (), 1, 1), Write(1, [], (), 1, 1)]),
        (["jailbreak"], [Deal(1, None), Deal(1, (1, 2, 3)), Deal(True, ("14-26-35",) * 3), Deal(1, ("?",) * 3)]),
        (LAYING, [Lay(1, "123456", (1.0, 0)), Lay(1, "123456", None), Lay(1, "123456", (1,)), Lay(1, None, (1, 0))]),
        (LAYING, [Lay(1, "123456", (10**5000, 0)), Lay(None, "123456", (1, 0)), Throw(1, "R")]),
        ([*LAYING, "1 lay 123456 1,0"], [Run(1, 2, (2, 0, 6)), Run(1, 2.0, Spot(2, 0, 6)), Run(1, -4, Spot(2, 0, 6))]),
    ],
)
def test_silly_move_objects_are_refused_and_change_nothing(position, moves):
    game = played(*position)
    before = game.dumps()
    for move in moves:
        for target in (game, game.state):
            with pytest.raises((getaway.BadNotation, getaway.IllegalMove)):
                target.play(move)
    assert game.dumps() == before


def test_a_move_object_is_recorded_in_its_proper_form():
    game = played("safehouse", Throw(np.int64(1), "WBR"), Roll([Die("W", 1), Die("B", 2), Die("R", 3)]))
    assert list(map(str, game.moves)) == ["1 throw RBW", "dice R3 B2 W1"]
    assert hash(played(*LAYING, Lay(1, "53-62-41", [1, 0])).state) == hash(played(*LAYING, "1 lay 14-26-35 1,0").state)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "chess"}, "not a game"),
        ({"players": 0}, "1 to 4 players"),
        ({"players": ["A"] * 5}, "1 to 4 players"),
        ({"game": "jailbreak", "players": 1}, "2 to 4 players"),
        *(({"players": players}, "a number or a list of names") for players in ("Ada", None, 2.0, True, [1, 2])),
        ({"difficulty": "easy"}, "choose from relaxed"),
        ({"game": "jailbreak", "difficulty": "hard"}, "it has none"),
        ({"rounds": 2}, "not played in rounds"),
        ({"set": "mine.toml"}, "load_set"),
        ({"set": GAMES["jailbreak"].standard_set()}, "not for safehouse"),
    ],
)
def test_new_explains_bad_arguments(arguments, message):
    with pytest.raises(getaway.GetawayError, match=message):
        getaway.new(**{"game": "safehouse"} | arguments)


@each_game
@pytest.mark.parametrize("seat", [0, 3, -1, "1", 1.5])
def test_only_real_seats_have_a_view(name, seat):
    with pytest.raises(getaway.GetawayError, match="there is no seat"):
        getaway.new(name, 2).view(seat)


def test_importing_the_library_loads_no_compiler_or_server():
    program = "import sys, getaway; getaway.new('safehouse'); print({'numba', 'numpy', 'fastapi'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_legal_moves_are_found_by_any_spelling_that_play_takes():
    game = getaway.new("safehouse", 2, seed=1)
    match = getaway.new("jailbreak", 2, manual=True)
    for deal in ("deal 1 14-26s-35 123456 126-345", "deal 2 14-26-35 14-23-56 14-23-56"):
        match.play(deal)
    for played, spellings, others in (
        (game, ["1 throw R", " 1  THROW w b r"], ["1 throw W", "2 throw R", "1 keep"]),
        (match, ["1 lay 14-26s-35 1,0", "1 LAY 53-41-62s 1 , 0"], ["1 lay 14-26s-35 3,3", "1 lay 14-26-35 1,0"]),
    ):
        lists = played.legal_moves, played.state.legal_moves, played.view(1).legal_moves
        for moves in (*lists, pickle.loads(pickle.dumps(lists[0]))):
            assert all(move in moves for move in (*spellings, moves[0]))
            assert not any(move in moves for move in (*others, "nonsense", "", None, 3))
            assert moves == list(moves)
        assert spellings[0] not in played.view(2).legal_moves
