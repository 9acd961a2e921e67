"""Proves or refutes a puzzle: a search over every lay and run, and over every card that the other side may hold."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from getaway.jailbreak.rules.cards import ways_up
from getaway.jailbreak.rules.grid import Cell
from getaway.jailbreak.rules.town import Fate, Town


class Search:
    """Whether a side can force so many figures in all to its fate: the police `STOPPED`, the convicts `ESCAPED`."""

    def __init__(self, fate: Fate, total: int, unseen: Iterable[str]) -> None:
        self.fate = fate
        self.total = total
        self.their_faces = faces_of(unseen)
        self._last_win: dict[int, tuple[str, Cell]] = {}
        self._last_refutation: tuple[str, Cell] | None = None

    def reached(self, town: Town) -> bool:
        return town.figures.count(self.fate) >= self.total

    def wins(self, position: "Position") -> bool:
        town, _, lays_left = position
        if self.reached(town):
            return True
        if town.waiting:
            results = map(self.wins, position.after_runs())
            return any(results) if self.fate is Fate.ESCAPED else all(results)
        if not lays_left or not town.on_table:
            return False
        if position.solver_lays:
            return next(self.winning_lays(position), None) is not None
        for lay in _first(self._last_refutation, self.their_lays(town)):
            if not self.wins(position.after_lay(*lay)):
                self._last_refutation = lay
                return False
        return True

    def winning_lays(self, position: "Position") -> Iterator[tuple[str, Cell]]:
        town, hand, lays_left = position
        cells = town.free_cells if lays_left > 1 else _telling_cells(town)
        for lay in _first(self._last_win.get(lays_left), [(face, cell) for cell in cells for face in faces_of(hand)]):
            if self.wins(position.after_lay(*lay)):
                self._last_win[lays_left] = lay
                yield lay

    def their_lays(self, town: Town) -> list[tuple[str, Cell]]:
        telling = _telling_cells(town)
        cells = [*telling, *(cell for cell in town.free_cells if cell not in telling)]
        return [(face, cell) for cell in cells for face in self.their_faces]


class Position(NamedTuple):
    town: Town
    hand: tuple[str, ...]
    """The solver's."""
    lays_left: int
    """Of both sides. The solver lays the first and the last."""

    @property
    def solver_lays(self) -> bool:
        return self.lays_left % 2 == 1

    def after_lay(self, face: str, cell: Cell) -> "Position":
        hand = self.hand
        if self.solver_lays:
            place = next(place for place, card in enumerate(hand) if face in ways_up(card))
            hand = hand[:place] + hand[place + 1 :]
        return Position(self.town.lay(face, cell)[0], hand, self.lays_left - 1)

    def after_runs(self) -> Iterator["Position"]:
        town = self.town
        return (self._replace(town=town.run(route)) for figure in town.waiting for route in town.routes(figure))


def faces_of(cards: Iterable[str]) -> list[str]:
    return [face for card in dict.fromkeys(cards) for face in ways_up(card)]


def _telling_cells(town: Town) -> list[Cell]:
    """Where a card can move a figure: in front of one, or where it makes the town larger."""
    faced = {spot.cell for spot in town.on_table.values()}
    return [cell for cell in town.free_cells if cell in faced or town.extent.including(cell) != town.extent]


def _first(likely: tuple[str, Cell] | None, lays: list[tuple[str, Cell]]) -> list[tuple[str, Cell]]:
    """The lays, beginning with the one that settled the last position. That saves time and changes no result."""
    return [likely, *(lay for lay in lays if lay != likely)] if likely and likely in lays else lays
