"""The ten dice."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

COLOURS = "RGBY"
WHITE = "W"
ALL_DICE = "RRGGBBYYWW"
COLOUR_NAMES = {"R": "red", "G": "green", "B": "blue", "Y": "yellow", "W": "white"}
PURSUER = 0
FACES = (1, 2, 3, 4, 5, PURSUER)
HIGHEST_SUM = 20

Item = TypeVar("Item", bound=Hashable)


class Die(NamedTuple):
    colour: str
    face: int
    """1 to 5, or PURSUER."""

    def __str__(self) -> str:
        return f"{self.colour}{self.face or 'x'}"


_RANK = {Die(colour, face): (ALL_DICE.index(colour), FACES.index(face)) for colour in ALL_DICE for face in FACES}


def sort_colours(colours: Iterable[str]) -> str:
    return "".join(sorted(colours, key=ALL_DICE.index))


def sort_dice(dice: Iterable[Die]) -> tuple[Die, ...]:
    return tuple(sorted(dice, key=_RANK.__getitem__))


def sums(dice: Iterable[Die]) -> dict[str, int]:
    """The sum of each colour that shows a number."""
    totals: dict[str, int] = {}
    for colour, face in dice:
        if colour != WHITE and face != PURSUER:
            totals[colour] = totals.get(colour, 0) + face
    return totals


def selections(items: Sequence[Item]) -> list[tuple[Item, ...]]:
    """Each different way to pick from sorted items, the empty one first."""
    picks = [[(item,) * taken for taken in range(count + 1)] for item, count in Counter(items).items()]
    return [sum(parts, ()) for parts in product(*picks)]


def first_missing(wanted: Iterable[Item], available: Iterable[Item]) -> Item | None:
    return next(iter(Counter(wanted) - Counter(available)), None)


def without(items: Iterable[Item], taken: Iterable[Item]) -> tuple[Item, ...]:
    """The items that are left. All that are taken must be among them."""
    left = list(items)
    for item in taken:
        left.remove(item)
    return tuple(left)
