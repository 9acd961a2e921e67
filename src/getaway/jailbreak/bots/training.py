"""Trains the expert: by self-play, then against a hasty opponent. The shipped weights are seed 1 at effort 1."""

import math
from pathlib import Path
from random import Random
from typing import Any, cast

import numba
import numpy as np

from getaway.core.errors import GetawayError
from getaway.core.files import check_writable
from getaway.core.protocol.bots import Progress
from getaway.jailbreak.bots import weights
from getaway.jailbreak.bots.kernel.layout import POSITION, Array, blank
from getaway.jailbreak.bots.kernel.learning import EXAMPLE, self_play
from getaway.jailbreak.bots.kernel.network import NETWORK, WORKSPACE
from getaway.jailbreak.bots.kernel.training_loop import EXAMPLES_A_CYCLE, PLAYER_MIX, improve, untrained_network
from getaway.jailbreak.bots.kernel.translate import opening, random_state
from getaway.jailbreak.rules.sets import JailbreakSet

CYCLES = 1700
SPARRING_CYCLES = 600
RATE = 2.5e-3
REFITTING_RATE = 1e-3
WORK_AN_EXAMPLE = 200
"""A little more than the standard set needs. A costlier set gets fewer cycles, so that it takes no longer."""


def train(
    game_set: JailbreakSet,
    *,
    seed: int,
    effort: float = 1.0,
    output: Path | None = None,
    progress: Progress,
) -> Path:
    """Train weights for a set and say where they are: at `output`, or else where the expert looks for them.

    The standard set is learned from nothing. Any other starts from the shipped weights, so a little effort helps.
    """
    if not 0 < effort < math.inf:
        raise GetawayError(f"the effort must be a number above 0, not {effort}")
    path = output or weights.own_path(game_set)
    check_writable(path, make_folder=True)
    starts = [opening(game_set, players) for players in PLAYER_MIX]
    workers = cast(Any, numba.config).NUMBA_NUM_THREADS
    progress(0.0, "compiling")
    standard = weights.is_standard(game_set)
    if not standard:
        effort *= min(1, WORK_AN_EXAMPLE / _work_an_example(game_set))
    alone, sparring = math.ceil(CYCLES * effort), math.ceil(SPARRING_CYCLES * effort)

    def report(done: int) -> None:
        progress(done / (alone + sparring), f"learned from {done * EXAMPLES_A_CYCLE:,} positions")

    rng = _generator(seed)
    if standard:
        careful, rate = untrained_network(rng), RATE
    else:
        careful, rate = _copy(weights.load(weights.SHIPPED).careful), REFITTING_RATE
    improve(careful, starts, alone, rate, rng, workers, report)
    hasty, rng = _copy(careful), _generator(f"{seed}/sparring")
    improve(hasty, starts, sparring, REFITTING_RATE, rng, workers, lambda done: report(alone + done), sparring=True)
    weights.save(weights.Networks(careful, hasty), path)
    return path


def _work_an_example(game_set: JailbreakSet) -> float:
    workspace, worlds, examples = blank(WORKSPACE)[0], blank(POSITION, 3), np.zeros(512, EXAMPLE)
    worlds[0] = opening(game_set, 2)
    self_play(weights.load(weights.SHIPPED).careful[0], workspace, worlds, examples, False, random_state(0))
    return int(workspace["work"]) / len(examples)


def _generator(seed: int | str) -> np.random.Generator:
    return np.random.default_rng(Random(seed).getrandbits(64))


def _copy(net: Array) -> Array:
    """A copy at the precision of a weights file, so that going on from a file or from memory gives the same."""
    twin = blank(NETWORK)
    twin.view(np.float32)[:] = net.view(np.float32).astype(np.float16)
    return twin
