"""Two small networks, each with one hidden layer, that look at one seat at a time.

The first gives a seat's *score*. The team's odds of losing are the sum of `exp(-score)` over the seats that are not
safe yet, so the weakest seat counts most, and each seat can search its own sheet. The second says how much each throw
would add to a seat's score.
"""

import math

import numpy as np

from getaway.core.jit import jit
from getaway.core.routines import LEAN, routine
from getaway.safehouse.bots.kernel.features import INPUTS, MOST_INPUTS, describe
from getaway.safehouse.bots.kernel.layout import COLOURED, COLOURS, DETAIL, DIGITS, POWERS, SEATS, WHITE, Array, Record

HIDDEN = 128
LEAK = np.float32(0.1)  # without it most units die early: dozens of inputs push them the same way at once
FACETS = 8  # a throw is described by this many outputs, out of `OUTPUTS`
OUTPUTS = 45 + COLOURED + 75 + 75

NETWORK = np.dtype(
    [
        ("value_in", "f4", (INPUTS, HIDDEN)),
        ("value_out", "f4", (1, HIDDEN)),
        ("throw_in", "f4", (INPUTS, HIDDEN)),
        ("throw_out", "f4", (OUTPUTS, HIDDEN)),
        # For 1 to 4 players: how much the expert's sampling adds to a score at the start of a game. It is 0 in
        # self-play, which samples nothing before it chooses a throw or a plan, and is fitted afterwards.
        ("edge", "f4", SEATS),
    ]
)

# What the networks made of one position.
GLANCE = np.dtype(
    [
        ("value_hidden", "f4", (SEATS, HIDDEN)),
        ("throw_hidden", "f4", (SEATS, HIDDEN)),
        ("share", "f8", SEATS),  # each seat's part of the odds of losing
        ("inputs", "i8", (SEATS, MOST_INPUTS)),
        ("count", "i8", SEATS),
        ("facets", "i8", FACETS),
        ("outputs", "f4", OUTPUTS),
    ],
    align=True,
)

_SHAPES = np.array([((dice[:WHITE] > 0).sum() * 5 + (dice[:WHITE] > 1).sum()) * 3 + dice[WHITE] for dice in DIGITS])


@routine(forceinline=True)
def activate(unit: np.float32) -> np.float32:
    return max(unit, LEAK * unit)


@routine(fastmath=True)
def add_rows(weights: Array, inputs: Array, count: int, total: Array) -> None:
    for unit in range(HIDDEN):
        total[unit] = 0
    for index in range(count):
        row = weights[inputs[index]]
        for unit in range(HIDDEN):
            total[unit] += row[unit]


@routine(fastmath=True)
def output(hidden: Array, weights: Array) -> float:
    total = np.float32(0)
    for unit in range(HIDDEN):
        total += activate(hidden[unit]) * weights[unit]
    return float(total)


@routine
def edge(network: Record, board: Record, players: int, place: int) -> float:
    """What searching adds to the network's own play. It shrinks as the game nears its end."""
    share: float = min((board.goal - place) / (board.goal - board.start), 1)
    return float(network.edge[players - 1]) * share


@jit(**LEAN)
def appraise(glance: Record, network: Record, board: Record, position: Record) -> float:
    """The chance to win as a turn begins."""
    odds = 0.0
    for seat in range(position.players):
        glance.share[seat] = 0
        if position.place[seat] < board.goal:
            count = glance.count[seat] = describe(board, position, seat, glance.inputs[seat])
            add_rows(network.value_in, glance.inputs[seat], count, glance.value_hidden[seat])
            score = output(glance.value_hidden[seat], network.value_out[0])
            score += edge(network, board, position.players, position.place[seat])
            glance.share[seat] = math.exp(-max(-60.0, min(score, 60.0)))
            odds += glance.share[seat]
    for seat in range(position.players):
        glance.share[seat] /= odds
    return 1 / (1 + odds)


@routine
def describe_throw(board: Record, seat: int, left: int, throw: int, facets: Array) -> None:
    hues = 0
    for colour in range(COLOURS + 1):
        hue = board.hue[seat, colour]
        hues += DIGITS[throw, colour] * POWERS[hue]
        facets[colour] = hue * 9 + DIGITS[throw, colour] * 3 + DIGITS[left, colour]
    facets[5] = 45 + hues % COLOURED
    facets[6] = 45 + COLOURED + _SHAPES[throw]
    facets[7] = 45 + COLOURED + 75 + _SHAPES[left - throw]


@jit(**LEAN)
def rate_throws(
    glance: Record, network: Record, board: Record, position: Record, throws: Array, count: int, gains: Array
) -> None:
    """After `appraise`: what each throw adds to the log odds of winning, up to a constant."""
    for index in range(count):
        gains[index] = 0
    for seat in range(position.players):
        if not glance.share[seat]:
            continue
        add_rows(network.throw_in, glance.inputs[seat], glance.count[seat], glance.throw_hidden[seat])
        for facet in range(OUTPUTS):
            glance.outputs[facet] = 0
        for index in range(count):
            describe_throw(board, seat, position.left, throws[index] & DETAIL, glance.facets)
            for part in range(FACETS):
                facet = glance.facets[part]
                if glance.outputs[facet] == 0:
                    glance.outputs[facet] = output(glance.throw_hidden[seat], network.throw_out[facet])
                gains[index] += glance.share[seat] * glance.outputs[facet]
