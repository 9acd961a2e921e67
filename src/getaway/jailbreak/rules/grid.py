"""Cells, and the spots between them on which figures stand."""

from functools import lru_cache
from typing import NamedTuple

Cell = tuple[int, int]

JAIL: Cell = (0, 0)
# For each end of a card: the step to its neighbour, and the neighbour's end that it meets.
_ACROSS = {1: (0, -1, 4), 2: (1, 0, 6), 3: (1, 0, 5), 4: (0, 1, 1), 5: (-1, 0, 3), 6: (-1, 0, 2)}


class Spot(NamedTuple):
    """The cell that a figure faces, and the end by which it will enter."""

    x: int
    y: int
    end: int

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    @property
    def reverse(self) -> "Spot":
        """The same road end, facing the other way."""
        return leaving(self[:2], self.end)

    def __str__(self) -> str:
        return f"{self.x},{self.y}:{self.end}"


@lru_cache(maxsize=4096)
def leaving(cell: Cell, end: int) -> Spot:
    """Where a figure stands that has left a cell by an end."""
    dx, dy, entry = _ACROSS[end]
    return Spot(cell[0] + dx, cell[1] + dy, entry)


@lru_cache(maxsize=4096)
def neighbours(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


DOORS = tuple(leaving(JAIL, end) for end in _ACROSS)
