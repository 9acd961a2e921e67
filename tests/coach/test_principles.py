from random import Random

import pytest

from getaway.registry import GAMES
from getaway.texts import LANGUAGES
from tests.coach.playing import manual, played

THROWN = ("1 throw RGBYW", "dice R4 G4 B2 Y1 W2", "1 keep")
BEGUN = (*THROWN, "1 write R 1.1", "1 write G 1.2", "1 done", "1 recall", *THROWN)
PURSUED = ("1 throw RGBY", "dice Rx Gx Bx Y1")
DEALT = ("deal 1 14-26-35 14-23-56 14s-26s-35s", "deal 2 14-26s-35 126-345 14-26-35")
OUT = (*DEALT, "1 lay 14-26-35 1,0")


def broken(name, before, decision):
    game = manual(name, GAMES[name].players[0], *before)
    view, moves = game.view(game.to_move[0]), tuple(map(game.kind.parse_move, decision))
    for move in moves:
        game.play(move)
    return [key for key, breaks in game.kind.strategy().principles.items() if breaks(view, moves)]


@pytest.mark.parametrize(
    ("before", "decision", "keys"),
    [
        ((), ["throw RGBYW"], ["white"]),
        ((), ["throw RWW"], []),
        (PURSUED, ["keep"], ["help"]),
        (PURSUED, ["ignore"], []),
        (THROWN, ["write R 1.1", "write G 1.2", "write B+W2 1.3", "done"], []),
        (THROWN, ["write R 1.1", "write G 1.2", "done"], []),
        (BEGUN, ["write R 2.2", "write Y 2.1", "done"], ["finish"]),
        (BEGUN, ["write B+W2 1.3", "done"], []),
        (THROWN, ["write R 1.1", "write G 1.2", "write B+W2 1.3", "write Y 2.1", "done"], ["begin_well"]),
        (THROWN, ["write R 1.1", "write G 4.1", "write Y 2.1", "done"], ["few_open", "begin_well"]),
    ],
)
def test_safehouse(before, decision, keys):
    assert broken("safehouse", before, [f"1 {move}" for move in decision]) == keys


@pytest.mark.parametrize(
    ("before", "move", "keys"),
    [
        (DEALT, "1 lay 14-26-35 1,0", []),
        (DEALT, "1 lay 14s-26s-35s 1,0", ["advance"]),
        (OUT, "2 lay 14-26s-35 2,0", []),
        (OUT, "2 lay 14-26s-35 1,1", ["save_stops"]),
        (OUT, "2 lay 126-345 2,0", ["junctions", "hold_back"]),
        (OUT, "2 lay 126-345 1,1", []),
        (OUT, "2 lay 14-26-35 2,0", ["hold_back"]),
    ],
)
def test_jailbreak(before, move, keys):
    assert broken("jailbreak", before, [move]) == keys


@pytest.mark.parametrize(
    ("name", "key"), [(name, key) for name, kind in GAMES.items() for key in kind.strategy().principles]
)
def test_the_plain_player_can_keep_a_principle_where_it_could_break_it(name, key):
    strategy = GAMES[name].strategy()
    breaks = strategy.principles[key]

    def decide(view, *, breaking):
        return strategy.plain_player(view, lambda decision: breaks(view, decision) is breaking, Random(0))

    states = (state for seed in range(20) for state in played(name, ["easy"] * 2, seed).states)
    views = (state.view(state.to_move[0]) for state in states if state.to_move)
    view = next(view for view in views if breaks(view, decide(view, breaking=True)))
    kept = decide(view, breaking=False)
    assert kept[0] in view.legal_moves
    assert not breaks(view, kept)
    assert all(GAMES[name].texts.text(language, f"{name}.principle.{key}.text") for language in LANGUAGES)
