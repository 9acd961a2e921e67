"""The cards and figures on the table, and how figures run. Nothing here is hidden from anyone."""

from collections import deque
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from getaway.core.notation import illegal
from getaway.jailbreak.cards import road_at
from getaway.jailbreak.grid import DOORS, JAIL, Cell, Spot, leaving, neighbours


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
    """The outermost columns and rows in use. The cells beside the jail always count."""

    left: int = -1
    top: int = -1
    right: int = 1
    bottom: int = 1

    def including(self, cell: Cell) -> "Extent":
        x, y = cell
        return Extent(min(self.left, x), min(self.top, y), max(self.right, x), max(self.bottom, y))


@dataclass(frozen=True)
class Town:
    width: int
    length: int
    cards: tuple[tuple[Cell, str], ...] = ()
    """Each card's cell and face, in the order laid."""
    figures: tuple[Spot | Fate, ...] = DOORS
    extent: Extent = Extent()  # noqa: RUF009 (it is immutable)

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

    @cached_property
    def waiting(self) -> tuple[int, ...]:
        """The figures that face a card, and so must run."""
        return tuple(figure for figure, spot in self.on_table.items() if spot.cell in self.faces)

    @property
    def stopped(self) -> int:
        return self.figures.count(Fate.STOPPED)

    def lay(self, face: str, cell: Cell) -> tuple[Self, list[Route]]:
        """The town with this card, after the escapes and runs that leave no choice, and those runs."""
        self._check_cell(cell)
        town = type(self)(
            self.width, self.length, (*self.cards, (cell, face)), self.figures, self.extent.including(cell)
        )
        standing = self.on_table.items()
        made = [Route(figure, (spot,), Ending.ESCAPE) for figure, spot in standing if town.forbidden(spot.cell)]
        for route in made:
            town = town.run(route)
        for figure, spot in standing:
            if spot.cell == cell and town.figures[figure - 1] == spot:
                route = town.routes(figure)[0]
                if not route.passes_junction:
                    town = town.run(route)
                    made.append(route)
        return town, made

    def _check_cell(self, cell: Cell) -> None:
        if cell == JAIL or cell in self.faces:
            raise illegal("cell_taken", f"a card already lies on {cell[0]},{cell[1]}")
        if self.forbidden(cell):
            message = f"the layout may be at most {self.width} cards wide and {self.length} long"
            raise illegal("beyond_limit", message, width=self.width, length=self.length)
        if not any(neighbour == JAIL or neighbour in self.faces for neighbour in neighbours(cell)):
            raise illegal("not_adjacent", "a card must share a side with one that already lies")

    def routes(self, figure: int) -> list[Route]:
        """The shortest route to each spot where a figure's run can end."""
        origin = self.on_table[figure]
        blockers = {
            spot: other for other, own in self.on_table.items() if other != figure for spot in (own, own.reverse)
        }
        found = []
        seen = {origin}
        queue: deque[tuple[tuple[Spot, ...], bool]] = deque([((origin,), False)])
        while queue:
            path, junction = queue.popleft()
            spot = path[-1]
            ending = Ending.MEETING if spot in blockers else self._ending_at(spot)
            if ending:
                found.append(Route(figure, path, ending, blockers.get(spot), junction))
                continue
            ends = road_at(self.faces[spot.cell], spot.end).ends
            for onward in (leaving(spot.cell, end) for end in ends if end != spot.end):
                if onward not in seen:
                    seen.add(onward)
                    queue.append(((*path, onward), junction or len(ends) > 2))
        return found

    def _ending_at(self, spot: Spot) -> Ending | None:
        cell = spot.cell
        if cell == JAIL:
            return Ending.JAIL
        if cell not in self.faces:
            return Ending.ESCAPE if self.forbidden(cell) else Ending.STANDS
        road = road_at(self.faces[cell], spot.end)
        if road.stop:
            return Ending.STOP
        return Ending.DEAD_END if len(road.ends) == 1 else None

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

    def route_to(self, figure: int, spot: Spot) -> Route:
        if figure not in self.waiting:
            raise illegal("not_waiting", f"figure {figure} does not face the new card", figure=figure)
        routes = self.routes(figure)
        for route in routes:
            if route.path[-1] == spot:
                return route
        ends = ", ".join(str(route.path[-1]) for route in routes)
        raise illegal("no_such_run", f"the run of figure {figure} cannot end at {spot}, only at {ends}", figure=figure)
