"""How a set, a position and a move lie in memory.

Sets and positions are NumPy records, which compiled code passes by pointer. Seats, orders and fields count from 0.
"""

from typing import Any

import numpy as np

Record = Any
Array = Any

SEATS, ORDERS, FIELDS = 4, 12, 10
COLOURS, WHITE = 4, 4
PRINTED = 5  # in place of a field's colour
EQUAL, STRICT, RISING = range(3)
HIGHEST = 20  # two dice and both white ones

# Dice 2c and 2c + 1 have the colour c. A face is 1 to 5, or one of these.
DICE = 10
ROLLING, UNTHROWN, PURSUER = -1, 0, 6
THROWS = 3**5  # a throw, like the dice that are left, is a number whose ternary digit c counts the dice of colour c
ALL_DICE = THROWS - 1
POWERS = np.array([1, 3, 9, 27, 81])
DIGITS = np.array([[throw // power % 3 for power in POWERS] for throw in range(THROWS)])
COLOURED = 81  # a throw modulo this is its coloured part

THROWING, CHANCE, HELPING, WRITING, ENDING, WON, LOST = range(7)

# What a seat has spent of this throw: a bit for each colour, then for each white die, then one for being done.
WHITES_SHIFT = 4
FINISHED = 1 << 6

# A move is `kind << KIND_SHIFT | seat << SEAT_SHIFT | detail`. The detail is a throw, a reroll's bit for each die,
# or a write's `field << FIELD_SHIFT | order << ORDER_SHIFT` with the bits that it spends.
THROW, REROLL, KEEP, IGNORE, WRITE, DONE, CONTINUE, RECALL = range(8)
ORDER_SHIFT, FIELD_SHIFT, SEAT_SHIFT, KIND_SHIFT = 6, 10, 14, 16
SPENDS = (1 << ORDER_SHIFT) - 1
SUMS = (1 << WHITES_SHIFT) - 1
DETAIL = (1 << SEAT_SHIFT) - 1
MOST_MOVES = SEATS * (COLOURS * 4 * ORDERS * FIELDS + 1)

FIELD_BITS = 5  # a row is one integer that holds all its numbers, 0 for an empty field

BOARD = np.dtype(
    [
        ("pursuer", "i8"),
        ("start", "i8"),
        ("goal", "i8"),
        ("ignores", "i8"),
        ("rerolls", "i8"),
        ("chameleons", "i8", SEATS),
        ("head_starts", "i8", SEATS),
        ("safe_orders_count", "i8"),
        ("used_up", "i8"),  # the bits of `SPENDS` that a write uses up: all, or only the colours
        ("orders", "i8", SEATS),
        ("rule", "i8", (SEATS, ORDERS)),
        ("length", "i8", (SEATS, ORDERS)),
        ("steps", "i8", (SEATS, ORDERS)),
        ("blank", "i8", (SEATS, ORDERS)),
        ("colour", "i1", (SEATS, ORDERS, FIELDS)),
        # Colours renamed in the order in which a sheet first uses them, so that like sheets look alike to a network.
        ("hue", "i8", (SEATS, COLOURS + 1)),
        # What a step is worth in fields, relative to the standard sheets.
        ("pace", "f8", SEATS),
    ],
    align=True,
)

POSITION = np.dtype(
    [
        ("players", "i8"),
        ("phase", "i8"),
        ("roller", "i8"),
        ("pursuer", "i8"),
        ("ignores", "i8"),
        ("rerolls", "i8"),
        ("left", "i8"),  # the dice that are neither in the lid nor on the table
        ("faces", "i8", DICE),
        ("place", "i8", SEATS),
        ("chameleons", "i8", SEATS),
        ("spent", "i8", SEATS),
        ("rows", "i8", (SEATS, ORDERS)),
    ],
    align=True,
)

RANDOM = np.dtype([("state", "u8")])


def new_record(dtype: np.dtype[Any]) -> Record:
    """A record of zeros on cache lines of its own: vector loads are fastest there, and threads do not collide."""
    memory = np.zeros(dtype.itemsize + 128, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + dtype.itemsize].view(dtype)[0]
