"""Helpers for tests that play games and run commands."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import getaway

EXAMPLES = Path(__file__).parent / "examples"
RECORDS = sorted(EXAMPLES.glob("*.json"))
COMMAND = [sys.executable, "-m", "getaway"]


def random_game(name, players=2, seed=0, moves=None, **options):
    """Played to its end, or for so many decisions."""
    game, rng = getaway.new(name, players, seed=seed, **options), Random(seed)
    played = 0
    while not game.over and played != moves:
        game.play(rng.choice(game.legal_moves))
        played += 1
    return game


def legal(game):
    return {str(move) for move in game.legal_moves}


def refused(game, move, code):
    """The move is not listed, is refused for this reason, and changes nothing."""
    before = game.state, game.moves
    assert move not in legal(game)
    with pytest.raises(getaway.GetawayError) as caught:
        game.play(move)
    assert caught.value.code == code
    assert isinstance(caught.value, getaway.BadNotation if code == "bad_notation" else getaway.IllegalMove)
    assert (game.state, game.moves) == before
    return caught.value


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def in_new_process(*arguments, cwd=None, **environment):
    """Run `getaway` as a user does."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, cwd=cwd, env=os.environ | environment, timeout=300)
