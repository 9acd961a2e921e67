"""What a player overlooks: a card in their hand, a figure, or the quiet parts of the town."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from getaway.jailbreak.rules.cards import ways_up
from getaway.jailbreak.rules.moves import Lay
from getaway.jailbreak.rules.view import JailbreakView

T = TypeVar("T")


class Attention(NamedTuple):
    """The chances of noticing something, anew at each move."""

    card: float
    figure: float
    elsewhere: float
    """A place that no figure faces."""

    def lays(self, view: JailbreakView, rng: Random) -> list[Lay]:
        """Each noticed card, either way up, on each noticed place. One card and one figure are always noticed."""
        faced = sorted({spot.cell for spot in view.town.on_table.values()})
        cells = {*_some(faced, self.figure, rng)}
        cells.update(cell for cell in view.town.free_cells if cell not in faced and rng.random() < self.elsewhere)
        faces = {face for card in _some(sorted(set(view.hand)), self.card, rng) for face in ways_up(card)}
        return [lay for lay in view.legal_moves if isinstance(lay, Lay) and lay.cell in cells and lay.face in faces]


def _some(things: Sequence[T], chance: float, rng: Random) -> list[T]:
    return [thing for thing in things if rng.random() < chance] or [rng.choice(things)]
