"""What the team's open orders are waiting for."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from getaway.safehouse.rules.dice import FACES, WHITE, Die, selections, sums
from getaway.safehouse.rules.state import SafehouseState


class Need(NamedTuple):
    """An empty field of an open order that can still be finished, on the sheet of someone who is not yet safe."""

    seat: int
    order: int
    colour: str
    low: int
    high: int
    is_last: bool

    def chance(self, dice: int, whites: int = 0) -> float:
        """The chance that so many dice of its colour, and so many white ones, give a number that fits."""
        return _chance_to_fit(self.colour, dice, whites, self.low, self.high)


def needs(state: SafehouseState) -> Iterator[Need]:
    for player in state.team:
        for number, (order, row) in enumerate(zip(player.sheet, player.rows, strict=True), 1):
            if player.position < state.set.goal and order.is_open(row) and order.can_be_finished(row):
                fields = order.empty_fields(row)
                yield from (Need(player.seat, number, *field[1:], len(fields) == 1) for field in fields)


def needed_colours(state: SafehouseState) -> str:
    """The colours that open orders need, the most wanted first."""
    return "".join(colour for colour, _ in Counter(need.colour for need in needs(state)).most_common())


@cache
def _chance_to_fit(colour: str, dice: int, whites: int, low: int, high: int) -> float:
    def fits(faces: tuple[int, ...]) -> bool:
        total = sums(map(Die, colour * dice + WHITE * whites, faces)).get(colour)
        return total is not None and any(low <= total + sum(added) <= high for added in selections(faces[dice:]))

    throws = list(product(FACES, repeat=dice + whites))
    return sum(map(fits, throws)) / len(throws)
