"""What an order or a track adds to the value network's hidden layer, remembered for a while.

The hidden layer is the sum of these parts, so the search can score a plan by swapping a few of them.
"""

import numpy as np

from getaway.core.routines import routine
from getaway.safehouse.bots.kernel.features import (
    MOST_INPUTS,
    describe_order,
    describe_track,
    lead_of,
    open_of,
    place_of,
    players_of,
)
from getaway.safehouse.bots.kernel.layout import Array, Record
from getaway.safehouse.bots.kernel.network import HIDDEN, activate, add_rows, edge

SLOTS = 1024
SAFE, CAUGHT = 100.0, -100.0
_TRACK = 1 << 60
_SPREAD = np.uint64(0x9E3779B97F4A7C15)

_ORDER_WORK, _SCORE_WORK = 30, 10

CACHE = np.dtype(
    [
        ("part", "f4", (SLOTS, HIDDEN)),
        ("key", "i8", SLOTS),
        ("inputs", "i8", MOST_INPUTS),
        # The search's work so far, in steps of about 15 nanoseconds. What is remembered counts too, so a seed repeats.
        ("work", "i8"),
    ]
)


@routine
def scatter(key: int) -> int:
    """A hash of 16 bits."""
    return int(np.int64(np.uint64(key) * _SPREAD >> np.uint64(48)))


@routine(fastmath=True)
def add_order(
    cache: Record, network: Record, board: Record, seat: int, order: int, row: int, sign: float, hidden: Array
) -> None:
    cache.work += _ORDER_WORK
    key = row << 6 | order << 2 | seat
    slot = scatter(key) % SLOTS
    if cache.key[slot] != key:
        cache.key[slot] = key
        count = describe_order(board, seat, order, row, cache.inputs, 0)
        add_rows(network.value_in, cache.inputs, count, cache.part[slot])
    for unit in range(HIDDEN):
        hidden[unit] += np.float32(sign) * cache.part[slot, unit]


@routine
def track_slot(cache: Record, network: Record, board: Record, track: int) -> int:
    slot = scatter(track) % SLOTS
    if cache.key[slot] != _TRACK | track:
        cache.key[slot] = _TRACK | track
        count = describe_track(board, track, cache.inputs, 0)
        add_rows(network.value_in, cache.inputs, count, cache.part[slot])
    return slot


@routine(fastmath=True)
def score(cache: Record, network: Record, board: Record, hidden: Array, track: int) -> float:
    """A seat's score, given the sum of its orders' parts."""
    cache.work += _SCORE_WORK
    if place_of(track) >= board.goal:
        return SAFE - open_of(track)
    if lead_of(track) <= 0:
        return CAUGHT
    slot = track_slot(cache, network, board, track)
    total = np.float32(0)
    for unit in range(HIDDEN):
        total += activate(hidden[unit] + cache.part[slot, unit]) * network.value_out[0, unit]
    return float(total) + edge(network, board, players_of(track), place_of(track))
