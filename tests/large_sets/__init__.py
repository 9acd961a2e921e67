"""The costliest valid set that we know of each game, for tests and benchmarks."""

from pathlib import Path

import getaway

FOLDER = Path(__file__).parent


def large_set(game):
    return getaway.load_set(FOLDER / f"{game}.toml")
