"""What a network sees of one seat as a turn begins: a few dozen active inputs out of `INPUTS`.

No input names an order or a sheet, so that the same weights fit any set. Weights that users have trained depend on
this numbering: a change needs a new `FORMAT` in `weights.py`.
"""

import math
from itertools import accumulate

import numpy as np

from getaway.core.routines import routine
from getaway.safehouse.bots.kernel.layout import (
    COLOURED,
    COLOURS,
    DIGITS,
    EQUAL,
    FIELDS,
    HIGHEST,
    POWERS,
    RISING,
    STRICT,
    Array,
    Record,
)
from getaway.safehouse.bots.kernel.rules import bounds, empty_fields, number_at, open_orders, recall_cost

NUMBERS = 13  # higher numbers count as this one
RANGES = NUMBERS * (NUMBERS + 1) // 2
GAPS = 5
GRADES = 24
STEPS = 9
DISTANCES = 40

(
    _GAP, _RANGE, _AIM, _DEMAND, _WORTH, _ODDS, _PROGRESS,
    _LEAD, _NEED, _ROUGH_LEAD, _ROUGH_NEED, _HORIZON, _THREAT, _OPEN, _TEAM, _CHAMELEONS, _HELP, _LEFT, _DICE, _PACE,
    INPUTS,
) = accumulate(
    [
        3 * GAPS * RANGES, 2 * COLOURS * RANGES, 2 * COLOURS * 3 * NUMBERS, 2 * COLOURED, 2 * STEPS * GRADES,
        2 * 6 * GRADES, 2 * STEPS * FIELDS,
        DISTANCES, DISTANCES, 10, 10, DISTANCES, 16, 8 * 8, 4, 4 * 5, 4 * 4, COLOURED, 5 * 3, 9,
    ],
    initial=0,
)  # fmt: skip
FIRST_TRACK_INPUT = _LEAD
MOST_INPUTS = 12 * (3 * FIELDS + 4) + 20
IMPOSSIBLE = 1000.0


def _surprises() -> Array:
    """For a rule, a gap's length and its bounds: how unlikely it is, in nats, that usual sums would fit."""
    one = np.array([0] + [0.2] * 5 + [0] * (HIGHEST - 5))
    two = np.convolve(one, one)[: HIGHEST + 1]
    chances = (0.4 * one + 0.45 * two + 0.12 * np.convolve(two, one)[: HIGHEST + 1]) + 0.03 * np.convolve(two, two)[
        : HIGHEST + 1
    ]
    fits = np.zeros((3, FIELDS + 1, HIGHEST + 2, HIGHEST + 1))
    fits[:, 0] = 1
    for low in range(1, HIGHEST + 1):
        allowed = chances * (np.arange(HIGHEST + 1) >= low)
        rising = strict = allowed
        for length in range(1, FIELDS + 1):
            fits[EQUAL, length, low] = np.cumsum(allowed**length)
            fits[RISING, length, low] = np.cumsum(rising)
            fits[STRICT, length, low] = np.cumsum(strict)
            rising, strict = allowed * np.cumsum(rising), allowed * np.append(0, np.cumsum(strict)[:-1])
    return np.where(fits > 0, -np.log(np.clip(fits, 1e-300, 1)), IMPOSSIBLE).astype(np.float32)


SURPRISES = _surprises()


@routine
def _distance(fields: int) -> int:
    return max(0, min(fields if fields < 28 else 21 + fields // 4, DISTANCES - 1))


@routine
def next_gap(length: int, row: int, first: int) -> tuple[int, int]:
    """Where the next run of empty fields begins and ends. It begins at `length` if there is none."""
    while first < length and number_at(row, first):
        first += 1
    end = first
    while end < length and not number_at(row, end):
        end += 1
    return first, end


@routine
def describe_order(board: Record, seat: int, order: int, row: int, inputs: Array, count: int) -> int:
    """Add an order's inputs behind the first `count`."""
    rule, length = board.rule[seat, order], board.length[seat, order]
    empty = empty_fields(length, row)
    if not empty:
        return count
    begun = 1 if row != board.blank[seat, order] else 0
    surprise = 0.0
    demand = 0
    first, end = next_gap(length, row, 0)
    while first < length:
        gap = end - first
        low, high = bounds(rule, length, row, first)
        surprise += SURPRISES[rule, gap, low, high]
        low = min(low, NUMBERS) - 1
        high = max(min(high, NUMBERS) - 1, low)
        span = high * (high + 1) // 2 + low
        inputs[count] = _GAP + (rule * GAPS + min(gap, GAPS) - 1) * RANGES + span
        count += 1
        for index in range(gap):
            hue = board.hue[seat, board.colour[seat, order, first + index]]
            aim = low + ((high - low) * (2 * index + 1) + gap) // (2 * gap)
            room = min((high - low + 1) // gap // 2 + (high > low), 2)
            inputs[count] = _RANGE + (begun * COLOURS + hue) * RANGES + span
            inputs[count + 1] = _AIM + ((begun * COLOURS + hue) * 3 + room) * NUMBERS + aim
            count += 2
            if DIGITS[demand, hue] < 2:
                demand += POWERS[hue]
        first, end = next_gap(length, row, end)
    steps = min(int(board.steps[seat, order] * board.pace[seat] + 0.5), STEPS - 1)
    effort = min(int(1.5 * surprise + 0.75 * empty), GRADES - 2) if surprise < IMPOSSIBLE else GRADES - 1
    inputs[count] = _DEMAND + begun * COLOURED + demand
    inputs[count + 1] = _WORTH + (begun * STEPS + steps) * GRADES + effort
    inputs[count + 2] = _ODDS + (begun * 6 + min(empty, 6) - 1) * GRADES + min(int(2.5 * surprise), GRADES - 1)
    inputs[count + 3] = _PROGRESS + (begun * STEPS + steps) * FIELDS + empty - 1
    return count + 4


@routine
def pack_shared(players: int, pursuer: int, ignores: int, rerolls: int, left: int) -> int:
    """All that the seats have in common, in 24 bits."""
    return min(pursuer, 1023) << 14 | left << 6 | min(ignores, 3) << 4 | min(rerolls, 3) << 2 | players - 1


@routine
def pack_track(shared: int, seat: int, place: int, chameleons: int, opened: int, most_opened: int) -> int:
    """All that a seat's value depends on apart from its rows, as one number that can key a cache."""
    return shared << 24 | place << 16 | min(chameleons, 4) << 12 | opened << 8 | most_opened << 4 | seat


@routine(forceinline=True)
def place_of(track: int) -> int:
    return track >> 16 & 255


@routine(forceinline=True)
def lead_of(track: int) -> int:
    return place_of(track) - (track >> 38)


@routine(forceinline=True)
def players_of(track: int) -> int:
    return (track >> 24 & 3) + 1


@routine(forceinline=True)
def open_of(track: int) -> int:
    return track >> 8 & 15


@routine
def describe_track(board: Record, track: int, inputs: Array, count: int) -> int:
    """Add the inputs for what `pack_track` packed."""
    seat, most_opened, opened, chameleons = track & 3, track >> 4 & 15, open_of(track), track >> 12 & 15
    others, rerolls, ignores, left = players_of(track) - 1, track >> 26 & 3, track >> 28 & 3, track >> 30 & 255
    lead, need = lead_of(track), board.goal - place_of(track)
    work = _distance(math.ceil(need * board.pace[seat] - 1e-6))
    inputs[count] = _LEAD + _distance(lead)
    inputs[count + 1] = _NEED + work
    inputs[count + 2] = _ROUGH_LEAD + _distance(lead) // 4
    inputs[count + 3] = _ROUGH_NEED + work // 4
    inputs[count + 4] = _HORIZON + _distance(lead + need)
    inputs[count + 5] = _THREAT + max(0, min(lead - most_opened + 2, 15))
    inputs[count + 6] = _OPEN + min(opened, 7) * 8 + min(most_opened, 7)
    inputs[count + 7] = _TEAM + others
    inputs[count + 8] = _CHAMELEONS + others * 5 + chameleons
    inputs[count + 9] = _HELP + ignores * 4 + rerolls
    inputs[count + 10] = _PACE + max(0, min(int(4.5 + 2 * math.log2(board.pace[seat])), 8))
    count += 11
    hues = 0
    for colour in range(COLOURS + 1):
        hue = board.hue[seat, colour]
        hues += DIGITS[left, colour] * POWERS[hue]
        inputs[count + colour] = _DICE + hue * 3 + DIGITS[left, colour]
    inputs[count + 5] = _LEFT + hues % COLOURED
    return count + 6


@routine
def describe(board: Record, position: Record, seat: int, inputs: Array) -> int:
    """Fill in all of a seat's inputs, and count them."""
    shared = pack_shared(position.players, position.pursuer, position.ignores, position.rerolls, position.left)
    opened = open_orders(board, position, seat)
    track = pack_track(
        shared, seat, position.place[seat], position.chameleons[seat], opened, recall_cost(board, position)
    )
    count = describe_track(board, track, inputs, 0)
    for order in range(board.orders[seat]):
        count = describe_order(board, seat, order, position.rows[seat, order], inputs, count)
    return count
