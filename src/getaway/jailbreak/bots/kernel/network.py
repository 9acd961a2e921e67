"""The learned value: each standing figure's chance of being stopped.

A figure's facts pass through one hidden layer into a code. Half of it is the figure's own. The other half is summed
over all figures, which tells the network when one card would have to attend to two. A last layer reads both halves.
"""

import math
from random import Random

import numpy as np

from getaway.core.routines import routine
from getaway.jailbreak.bots.kernel.features import FACTS, MAX_FACTS, describe
from getaway.jailbreak.bots.kernel.layout import CELLS, FIGURES, MAX_SPOTS, SIDE, STOPPED, Array, Record
from getaway.jailbreak.bots.kernel.roads import distance
from getaway.jailbreak.bots.kernel.turns import MAX_MOVES
from getaway.jailbreak.bots.kernel.unseen import UNSEEN
from getaway.jailbreak.bots.kernel.vectors import rectified_product, sum_rows

HIDDEN = 128
HEAD = 32
REMEMBERED = 2048
SPOTS_A_UNIT = 32
"""Work is counted in figures valued. Exploring this many spots past junctions takes about as long."""
SALT = np.array([Random(index).getrandbits(63) for index in range(MAX_FACTS)])
PERIL = 1 - 0.7 * 0.75 ** (np.arange(16) - 1.0)
"""The normal bot's estimate of a figure, by its distance from freedom."""
ZERO = np.float32(0)

NETWORK = np.dtype(
    [
        ("facts", np.float32, (FACTS, HIDDEN)),
        ("codes", np.float32, (HIDDEN, 2 * HEAD)),
        ("head_bias", np.float32, HEAD),
        ("head", np.float32, HEAD),
    ]
)

WORKSPACE = np.dtype(
    [
        ("known_codes", np.float32, (REMEMBERED, 2 * HEAD)),  # most lays change the facts of few figures
        ("codes", np.float32, (FIGURES, 2 * HEAD)),
        ("hidden", np.float32, HIDDEN),
        ("shared", np.float32, HEAD),
        ("terms", np.float32, HEAD),
        ("known_keys", np.int64, REMEMBERED),
        ("facts", np.uint16, (FIGURES, MAX_FACTS)),
        ("fact_counts", np.uint8, FIGURES),  # 0 for a figure that is off the table
        ("chances", np.float32, FIGURES),
        ("unseen", UNSEEN),
        ("hasty", np.uint8),  # value by the heuristic, as a player who looks no further than this card
        ("work", np.int64),
        ("limit", np.int64),  # the work at which to stop looking at more moves; 0 in training, which looks at all
        ("before_lay", np.int16, FIGURES),
        ("before_run", np.int16, FIGURES),
        ("ends", np.uint16, MAX_SPOTS),
        ("watched", np.uint8, CELLS + SIDE),  # it is marked up to two cells past the layout
        ("moves", np.int32, MAX_MOVES),
        ("values", np.float64, MAX_MOVES),
    ],
    align=True,
)
"""One thread's working memory for one network."""


@routine(forceinline=True)
def encode(net: Record, facts: Array, count: int, hidden: Array, code: Array) -> None:
    sum_rows(net.facts, facts, count, hidden)
    rectified_product(hidden, net.codes, code)


@routine
def read_codes(net: Record, workspace: Record) -> None:
    """Turn the codes of the standing figures into their chances."""
    for unit in range(HEAD):
        workspace.shared[unit] = net.head_bias[unit]
    for figure in range(FIGURES):
        if workspace.fact_counts[figure]:
            for unit in range(HEAD):
                workspace.shared[unit] += workspace.codes[figure, HEAD + unit]
    for figure in range(FIGURES):
        if workspace.fact_counts[figure]:
            for unit in range(HEAD):
                workspace.terms[unit] = (
                    max(workspace.codes[figure, unit] + workspace.shared[unit], ZERO) * net.head[unit]
                )
            odds = ZERO
            for unit in range(8):
                odds += (
                    workspace.terms[unit]
                    + workspace.terms[unit + 8]
                    + workspace.terms[unit + 16]
                    + workspace.terms[unit + 24]
                )
            workspace.chances[figure] = 1 / (1 + math.exp(-odds))


@routine(forceinline=True)
def _heuristic_value(pos: Record) -> float:
    total = 0.0
    for figure in range(FIGURES):
        spot = pos.figures[figure]
        total += PERIL[distance(pos, spot >> 3)] if spot >= 0 else 1.0 * (spot == STOPPED)
    return total


@routine
def value(net: Record, workspace: Record, pos: Record) -> float:
    """The figures expected to be stopped, as the seat that laid the last card sees it. No figure may be waiting."""
    if workspace.hasty:
        workspace.work += pos.explored // SPOTS_A_UNIT
        pos.explored %= SPOTS_A_UNIT
        return _heuristic_value(pos)
    for figure in range(FIGURES):
        workspace.chances[figure] = pos.figures[figure] == STOPPED
        workspace.fact_counts[figure] = 0
        if pos.figures[figure] >= 0 and pos.laid < pos.card_count:
            count = describe(pos, figure, workspace.unseen, workspace.facts[figure])
            workspace.fact_counts[figure] = count
            workspace.work += 1
            key = 0
            for index in range(MAX_FACTS):
                key += workspace.facts[figure, index] * SALT[index]
            slot = key >> 40 & REMEMBERED - 1
            if workspace.known_keys[slot] != key:
                workspace.known_keys[slot] = key
                encode(net, workspace.facts[figure], count, workspace.hidden, workspace.known_codes[slot])
            for unit in range(2 * HEAD):
                workspace.codes[figure, unit] = workspace.known_codes[slot, unit]
    read_codes(net, workspace)
    workspace.work += 1 + pos.explored // SPOTS_A_UNIT
    pos.explored = 0
    total = 0.0
    for figure in range(FIGURES):
        total += workspace.chances[figure]
    return total
