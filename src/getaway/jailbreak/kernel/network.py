"""The learned value: each standing figure's chance of being stopped.

A figure's facts pass through one hidden layer into a code. Half of it is the figure's own. The other half is summed
over all figures, which tells the network when one card would have to attend to two. A last layer reads both halves.
"""

import math
from random import Random

import numpy as np

from getaway.jailbreak.kernel.compiler import inlined, routine
from getaway.jailbreak.kernel.features import FACTS, MAX_FACTS, describe
from getaway.jailbreak.kernel.layout import CELLS, FIGURES, MAX_SPOTS, STOPPED, Array, Record
from getaway.jailbreak.kernel.roads import distance
from getaway.jailbreak.kernel.turns import MAX_MOVES
from getaway.jailbreak.kernel.unseen import UNSEEN
from getaway.jailbreak.kernel.vectors import rectified_product, sum_rows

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

MIND = np.dtype(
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
        ("hasty", np.uint8),  # value by rule of thumb, as a player who looks no further than this card
        ("work", np.int64),
        ("before_lay", np.int16, FIGURES),
        ("before_run", np.int16, FIGURES),
        ("ends", np.uint16, MAX_SPOTS),
        ("watched", np.uint8, CELLS),
        ("moves", np.int32, MAX_MOVES),
        ("values", np.float64, MAX_MOVES),
    ],
    align=True,
)
"""One thread's working memory for one network."""


@inlined
def encode(net: Record, facts: Array, count: int, hidden: Array, code: Array) -> None:
    sum_rows(net.facts, facts, count, hidden)
    rectified_product(hidden, net.codes, code)


@routine
def read_codes(net: Record, mind: Record) -> None:
    """Turn the codes of the standing figures into their chances."""
    for unit in range(HEAD):
        mind.shared[unit] = net.head_bias[unit]
    for figure in range(FIGURES):
        if mind.fact_counts[figure]:
            for unit in range(HEAD):
                mind.shared[unit] += mind.codes[figure, HEAD + unit]
    for figure in range(FIGURES):
        if mind.fact_counts[figure]:
            for unit in range(HEAD):
                mind.terms[unit] = max(mind.codes[figure, unit] + mind.shared[unit], ZERO) * net.head[unit]
            odds = ZERO
            for unit in range(8):
                odds += mind.terms[unit] + mind.terms[unit + 8] + mind.terms[unit + 16] + mind.terms[unit + 24]
            mind.chances[figure] = 1 / (1 + math.exp(-odds))


@inlined
def _rule_of_thumb(pos: Record) -> float:
    total = 0.0
    for figure in range(FIGURES):
        spot = pos.figures[figure]
        total += PERIL[distance(pos, spot >> 3)] if spot >= 0 else 1.0 * (spot == STOPPED)
    return total


@routine
def value(net: Record, mind: Record, pos: Record) -> float:
    """The figures expected to be stopped, as the seat that laid the last card sees it. No figure may be waiting."""
    if mind.hasty:
        mind.work += pos.explored // SPOTS_A_UNIT
        pos.explored %= SPOTS_A_UNIT
        return _rule_of_thumb(pos)
    for figure in range(FIGURES):
        mind.chances[figure] = pos.figures[figure] == STOPPED
        mind.fact_counts[figure] = 0
        if pos.figures[figure] >= 0 and pos.laid < pos.card_count:
            count = describe(pos, figure, mind.unseen, mind.facts[figure])
            mind.fact_counts[figure] = count
            mind.work += 1
            key = 0
            for index in range(MAX_FACTS):
                key += mind.facts[figure, index] * SALT[index]
            slot = key >> 40 & REMEMBERED - 1
            if mind.known_keys[slot] != key:
                mind.known_keys[slot] = key
                encode(net, mind.facts[figure], count, mind.hidden, mind.known_codes[slot])
            for unit in range(2 * HEAD):
                mind.codes[figure, unit] = mind.known_codes[slot, unit]
    read_codes(net, mind)
    mind.work += 1 + pos.explored // SPOTS_A_UNIT
    pos.explored = 0
    total = 0.0
    for figure in range(FIGURES):
        total += mind.chances[figure]
    return total
