"""How the kernel stores a round: one flat record, which compiled code passes as a pointer and copies in one go.

A cell is `row * SIDE + column`, and a spot is `cell * 8 + end`. Ends count from 0 here. Seats go by their role in the
round, with 0 for a. A card is its kind's index in the set, and its way is 0 or 1 for the half turn.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np

Record: TypeAlias = Any
"""One element of a structured array. Numba reads its fields as attributes."""
Array: TypeAlias = Any

wide = cast(Callable[[Any], int], np.int64)
"""Numba's `int` keeps a narrow type, and each type of an argument would compile a function once more."""

SIDE = 32
"""The widest layout reaches 14 cells from the jail, which leaves room to look one cell past it."""
CELLS = SIDE * SIDE
JAIL = SIDE // 2 * SIDE + SIDE // 2
FIGURES = 6
MAX_CARDS = 15 * 15 - 1
MAX_HAND = 12
"""The police of three hold two hands."""
MAX_OPEN = 17 * 17
MAX_LAYS = MAX_HAND * 2 * MAX_OPEN
MAX_SPOTS = 6 * MAX_OPEN

EMPTY = 64
"""In `exits`, a spot that faces no card. Any other holds a bit for each end it leads to, and 0 where it stops."""
STOPPED = -1
ESCAPED = -2
STANDS = 0

STEP = np.array([-SIDE, 1, 1, SIDE, -1, -1])
"""From a cell to its neighbour at each end."""
LEAVE = STEP * 8 + np.array([3, 5, 4, 0, 2, 1])
"""From `cell * 8` to the spot that lies beyond each end."""
ONLY_END = np.array([mask.bit_length() - 1 if mask.bit_count() == 1 else -1 for mask in range(EMPTY + 1)], np.int8)
ONLY_END[EMPTY] = -1

STOPS_UPRIGHT = 1
STOPS_SIDEWAYS = 2
FORKS = 4

POSITION = np.dtype(
    [
        ("exits", np.uint8, CELLS * 8),
        ("figures", np.int16, FIGURES),  # a spot, STOPPED or ESCAPED
        ("left", np.int64),
        ("right", np.int64),
        ("top", np.int64),
        ("bottom", np.int64),
        ("width", np.int64),
        ("length", np.int64),
        ("players", np.int64),
        ("deal", np.int64),  # the cards of a full deal, to all seats together
        ("laid", np.int64),
        ("open_count", np.int64),
        ("open_cells", np.uint16, MAX_OPEN),
        ("listed", np.uint8, CELLS),  # is or has been in open_cells
        ("hands", np.uint8, (4, MAX_HAND)),
        ("hand_sizes", np.uint8, 4),
        ("deck_size", np.int64),
        ("deck", np.uint8, MAX_CARDS),  # in no order
        ("card_count", np.int64),
        ("faces", np.uint8, (MAX_CARDS, 2, 6)),  # the exits of each card, each way up
        ("ways", np.uint8, MAX_CARDS),  # 1 if a half turn changes nothing
        ("traits", np.uint8, MAX_CARDS),  # STOPS_UPRIGHT, STOPS_SIDEWAYS and FORKS
        ("ends", np.uint16, MAX_SPOTS),  # where find_ends works and answers
        ("explored", np.int64),  # spots that find_ends has visited, so that search can count its work
    ],
    align=True,
)


def blank(dtype: np.dtype[Any], count: int = 1) -> Array:
    """Zeroed records on cache lines of their own, where vector loads are twice as fast."""
    size = dtype.itemsize * count
    memory = np.zeros(size + 128, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(dtype)
