"""The training loop: play a batch of rounds, keep their examples for a while, and learn from those kept."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from getaway.jailbreak.bots.kernel.layout import POSITION, Array, Record, blank
from getaway.jailbreak.bots.kernel.learning import EXAMPLE, adam_step, add_gradient, self_play
from getaway.jailbreak.bots.kernel.network import HEAD, HIDDEN, NETWORK, WORKSPACE

PLAYER_MIX = (2, 2, 2, 2, 2, 3, 3, 4)
"""The tables of one cycle. Each is a job with its own seed, so the number of cores changes nothing."""
EXAMPLES_A_TABLE = 1024
EXAMPLES_A_CYCLE = EXAMPLES_A_TABLE * len(PLAYER_MIX)
CYCLES_KEPT = 64
AVERAGING = 0.1
"""The network that plays is a moving average of the one that learns, which has far less noise."""
BATCH = 512
STEPS_A_CYCLE = 2 * EXAMPLES_A_CYCLE // BATCH


def untrained_network(rng: np.random.Generator) -> Array:
    net = blank(NETWORK)
    for name, spread in (("facts", 0.05), ("codes", HIDDEN**-0.5), ("head", HEAD**-0.5)):
        net[name] = rng.normal(0, spread, net[name].shape)
    return net


def improve(
    net: Array,
    starts: Sequence[Record],
    cycles: int,
    rate: float,
    rng: np.random.Generator,
    workers: int,
    done: Callable[[int], None],
    sparring: bool = False,
) -> None:
    """Train `net` in place on rounds from `starts`, one for each of PLAYER_MIX. The rate falls to nothing.

    It plays itself or, in sparring, a hasty opponent.
    """
    examples = np.zeros((min(cycles, CYCLES_KEPT), len(starts), EXAMPLES_A_TABLE), EXAMPLE)
    workspaces = [blank(WORKSPACE) for _ in starts]
    worlds = [blank(POSITION, 3) for _ in starts]
    for world, start in zip(worlds, starts, strict=True):
        world[0] = start
    learner, gradient = blank(NETWORK), blank(NETWORK)
    learner[:] = net
    average, weights, slopes = (layers.view(np.float32) for layers in (net, learner, gradient))
    mean, square = np.zeros_like(weights), np.zeros_like(weights)

    def play_table(table: int, into: Array, seed: Array) -> None:
        workspaces[table]["known_keys"] = 0  # the codes remembered are those of older weights
        self_play(net[0], workspaces[table][0], worlds[table], into, sparring, seed)

    with ThreadPoolExecutor(workers) as pool:
        for cycle in range(cycles):
            seeds = rng.integers(2**64, size=(len(starts), 1), dtype=np.uint64)
            list(pool.map(play_table, range(len(starts)), examples[cycle % CYCLES_KEPT], seeds))
            kept = examples[: cycle + 1].reshape(-1)
            for step, picks in enumerate(rng.integers(len(kept), size=(STEPS_A_CYCLE, BATCH)), 1):
                add_gradient(learner[0], workspaces[0][0], kept, picks, gradient[0])
                adam_step(weights, slopes, mean, square, rate * (1 - cycle / cycles), cycle * STEPS_A_CYCLE + step)
            average += (weights - average) * max(AVERAGING, 10 / (cycle + 10))
            done(cycle + 1)
