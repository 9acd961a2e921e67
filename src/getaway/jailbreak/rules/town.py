"""The cards and figures on the table, and how figures run. Nothing here is hidden from anyone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, Self

from getaway.core.notation import illegal
from getaway.jailbreak.rules.cards import ENDS, road_at
from getaway.jailbreak.rules.grid import DOORS, JAIL, Cell, Spot, leaving, neighbours
from getaway.jailbreak.rules.sets import JailbreakSet


class Fate(StrEnum):
    STOPPED = "stopped"
    ESCAPED = "escaped"


class Ending(StrEnum):
    MEETING = "meeting"
    JAIL = "jail"
    DEAD_END = "dead_end"
    STOP = "stop"
    ESCAPE = "escape"
    STANDS = "stands"


class Route(NamedTuple):
    """One way in which a figure can run."""

    figure: int
    path: tuple[Spot, ...]
    """From the figure's own spot to the one where the run ends."""
    ending: Ending
    met: int | None = None
    """The other figure of a meeting."""
    passes_junction: bool = False


class Extent(NamedTuple):
    """The outermost columns and rows in use. The set's margin round the jail always counts."""

    left: int
    top: int
    right: int
    bottom: int

    def including(self, cell: Cell) -> "Extent":
        (x, y), (left, top, right, bottom) = cell, self
        if left <= x <= right and top <= y <= bottom:
            return self
        return Extent(min(left, x), min(top, y), max(right, x), max(bottom, y))


@dataclass(frozen=True)
class Town:
    width: int
    length: int
    cards: tuple[tuple[Cell, str], ...]
    """Each card's cell and face, in the order laid."""
    figures: tuple[Spot | Fate, ...]
    extent: Extent

    @classmethod
    def empty(cls, game_set: JailbreakSet) -> Self:
        """The town as a round begins: the jail, with a figure at each door."""
        margin = game_set.margin
        return cls(game_set.width, game_set.length, (), DOORS, Extent(-margin, -margin, margin, margin))

    @cached_property
    def faces(self) -> dict[Cell, str]:
        return dict(self.cards)

    @property
    def reach(self) -> Extent:
        """The outermost columns and rows that a card could still lie in."""
        left, top, right, bottom = self.extent
        return Extent(right - self.width + 1, bottom - self.length + 1, left + self.width - 1, top + self.length - 1)

    def forbidden(self, cell: Cell) -> bool:
        left, top, right, bottom = self.extent
        x, y = cell
        return not (right - self.width < x < left + self.width and bottom - self.length < y < top + self.length)

    @cached_property
    def free_cells(self) -> tuple[Cell, ...]:
        """Where a card may be laid."""
        taken = {JAIL, *self.faces}
        beside = set().union(*map(neighbours, taken)) - taken
        left, top, right, bottom = self.reach
        return tuple(sorted([(x, y) for x, y in beside if left <= x <= right and top <= y <= bottom]))

    @cached_property
    def on_table(self) -> dict[int, Spot]:
        return {figure: spot for figure, spot in enumerate(self.figures, 1) if isinstance(spot, Spot)}

    @property
    def waiting(self) -> tuple[int, ...]:
        """The figures that face a card, and so must run. That can only be the last card."""
        return _facing(self.figures, self.cards[-1][0]) if self.cards else ()

    @property
    def stopped(self) -> int:
        return self.figures.count(Fate.STOPPED)

    def lay(self, face: str, cell: Cell) -> tuple[Self, list[Route]]:
        """The town with this card on a free cell, after the escapes and runs that leave no choice, and those runs."""
        extent = self.extent.including(cell)
        town = type(self)(self.width, self.length, (*self.cards, (cell, face)), self.figures, extent)
        vars(town)["faces"] = self.faces | {cell: face}
        made = []
        if extent is not self.extent:
            for figure, spot in enumerate(self.figures, 1):
                if isinstance(spot, Spot) and town.forbidden(spot[:2]):
                    made.append(Route(figure, (spot,), Ending.ESCAPE))
                    town = town.run(made[-1])
        for figure in _facing(self.figures, cell):
            if town.figures[figure - 1] == self.figures[figure - 1]:
                route = town.routes(figure)[0]
                if not route.passes_junction:
                    town = town.run(route)
                    made.append(route)
        return town, made

    def check_cell(self, cell: Cell) -> None:
        """Raises IllegalMove unless a card may be laid here."""
        if cell == JAIL or cell in self.faces:
            raise illegal("cell_taken", f"a card already lies on {cell[0]},{cell[1]}")
        if self.forbidden(cell):
            message = f"the layout may be at most {self.width} cards wide and {self.length} long"
            raise illegal("beyond_limit", message, width=self.width, length=self.length)
        if JAIL not in neighbours(cell) and self.faces.keys().isdisjoint(neighbours(cell)):
            raise illegal("not_adjacent", "a card must share a side with one that already lies")

    def routes(self, figure: int) -> list[Route]:
        """The shortest route to each spot where a figure's run can end."""
        others: list[Spot | Fate | None] = list(self.figures)
        origin, others[figure - 1], faces = others[figure - 1], None, self.faces
        assert isinstance(origin, Spot)
        found, seen = [], {origin}
        queue: list[tuple[tuple[Spot, ...], bool]] = [((origin,), False)]
        for path, junction in queue:
            spot, met = path[-1], None
            cell = spot[:2]
            if (place := spot) in others or (place := leaving(cell, spot.end)) in others:  # facing either way
                ending, met = Ending.MEETING, others.index(place) + 1
            elif cell not in faces:
                ending = Ending.JAIL if cell == JAIL else Ending.ESCAPE if self.forbidden(cell) else Ending.STANDS
            elif isinstance(ends := way_on(faces[cell], spot.end), Ending):
                ending = ends
            else:
                for end in ends:
                    if (onward := leaving(cell, end)) not in seen:
                        seen.add(onward)
                        queue.append(((*path, onward), junction or len(ends) > 1))
                continue
            found.append(Route(figure, path, ending, met, junction))
        return found

    def run(self, route: Route) -> Self:
        figures = list(self.figures)
        if route.ending is Ending.STANDS:
            figures[route.figure - 1] = route.path[-1]
        else:
            figures[route.figure - 1] = Fate.ESCAPED if route.ending is Ending.ESCAPE else Fate.STOPPED
        if route.met:
            figures[route.met - 1] = Fate.STOPPED
        town = type(self)(self.width, self.length, self.cards, tuple(figures), self.extent)
        vars(town)["faces"] = self.faces  # The same cards, so they need not be indexed again.
        return town

    def runs_end_alike(self) -> bool:
        """Whether the waiting figures end up the same, whichever runs are chosen."""
        results = self._results(set())
        first = next(results)
        return all(result == first for result in results)

    def _results(self, seen: set[object]) -> Iterator[Counter[object]]:
        """How the figures can end up, regardless of their numbers."""
        if not self.waiting:
            yield Counter(self.figures)
        for figure in self.waiting:
            for route in self.routes(figure):
                after = self.run(route)
                if after.figures not in seen:
                    seen.add(after.figures)
                    yield from after._results(seen)

    def route_to(self, figure: int, spot: Spot) -> Route:
        if figure not in self.waiting:
            raise illegal("not_waiting", f"figure {figure} does not face the new card", figure=figure)
        routes = self.routes(figure)
        for route in routes:
            if route.path[-1] == spot:
                return route
        ends = ", ".join(str(route.path[-1]) for route in routes)
        raise illegal("no_such_run", f"the run of figure {figure} cannot end at {spot}, only at {ends}", figure=figure)


def _facing(figures: tuple[Spot | Fate, ...], cell: Cell) -> tuple[int, ...]:
    if _spots_in(cell).isdisjoint(figures):
        return ()
    return tuple([figure for figure, spot in enumerate(figures, 1) if spot[:2] == cell])


@lru_cache(maxsize=1024)
def _spots_in(cell: Cell) -> frozenset[Spot]:
    return frozenset(Spot(*cell, end) for end in ENDS)


@cache
def way_on(face: str, entry: int) -> tuple[int, ...] | Ending:
    """The ends by which a figure can leave a card, or why it cannot."""
    road = road_at(face, entry)
    if road.stop:
        return Ending.STOP
    return tuple(end for end in road.ends if end != entry) or Ending.DEAD_END
