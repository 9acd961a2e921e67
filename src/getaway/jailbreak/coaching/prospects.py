"""What a move leads to: who runs, who is then in danger, and how far the border is."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from getaway.jailbreak.bots.simple import estimate
from getaway.jailbreak.rules.cards import ENDS, ways_up
from getaway.jailbreak.rules.grid import Spot, leaving, neighbours
from getaway.jailbreak.rules.moves import Lay, Run
from getaway.jailbreak.rules.town import Ending, Route, Town, way_on
from getaway.jailbreak.rules.view import JailbreakView


class Prospect:
    """A seat's position after a move and the runs that the convicts would then choose, or else as it is."""

    def __init__(self, view: JailbreakView, move: Lay | Run | None = None) -> None:
        self.view, self.town, self.hand = view, view.town, Counter(view.hand)
        self.routes: list[Route] = []
        """The runs that the move brings about."""
        if isinstance(move, Lay):
            self.town, self.routes = self.town.lay(move.face, move.cell)
            self.hand -= Counter(ways_up(move.face))
            self.town, chosen = _settled(self.town)
            self.routes += chosen
        elif move:
            self.routes = [self.town.route_to(move.figure, move.to)]
            self.town = _settled(self.town.run(self.routes[0]))[0]
        self.stops = [route for route in self.routes if route.ending not in (Ending.STANDS, Ending.ESCAPE)]
        self.stopped = sorted(figure for route in self.stops for figure in (route.figure, route.met) if figure)
        self.escaped = sorted(route.figure for route in self.routes if route.ending is Ending.ESCAPE)

    @property
    def won(self) -> list[int]:
        """The figures that the move decides for the seat's side."""
        return self.stopped if self.view.is_police else self.escaped

    @property
    def lost(self) -> list[int]:
        return self.escaped if self.view.is_police else self.stopped

    def distance(self, figure: int) -> int:
        """The fewest cards in a straight line that take a figure over the border."""
        (left, top, right, bottom), spot = self.town.reach, self.town.on_table[figure]
        return max(0, min(spot.x - left, right - spot.x, spot.y - top, bottom - spot.y) + 1)

    def chances(self, figure: int) -> int:
        """How many cards of the hand would decide a figure for the seat's side."""
        return _deciding(self.town, figure, self.hand, self.view.is_police)

    def threats(self, figure: int) -> int:
        """How many unseen cards would decide a figure for the other side."""
        return _deciding(self.town, figure, Counter(self.view.unseen), not self.view.is_police)

    def standing_in_both(self, other: "Prospect") -> list[int]:
        """The figures that wait for a card here as well as there."""
        running = {*self.town.waiting, *other.town.waiting}
        return sorted(self.town.on_table.keys() & other.town.on_table.keys() - running)


def town_after(town: Town, move: Lay | Run) -> Town:
    return town.lay(move.face, move.cell)[0] if isinstance(move, Lay) else town.run(town.route_to(move.figure, move.to))


def neighbours_of(town: Town, move: Lay | Run) -> tuple[int, ...]:
    """The figures whose next card would touch the one that is laid."""
    beside = neighbours(move.cell) if isinstance(move, Lay) else ()
    return tuple(figure for figure, spot in town.on_table.items() if spot.cell in beside)


def _deciding(town: Town, figure: int, cards: Counter[str], for_police: bool) -> int:
    """How many of these cards, laid before a figure, would stop it on every road, or else free it on some."""

    start, onward = _ways_round(town, figure)

    def decides(face: str) -> bool:
        found = list(start)
        for entry in found:
            if not isinstance(entry, Ending):
                ends = way_on(face, entry)
                reached = {ends} if isinstance(ends, Ending) else set().union(*(onward[end] for end in ends))
                found += reached.difference(found)
        return {Ending.STANDS, Ending.ESCAPE}.isdisjoint(found) if for_police else Ending.ESCAPE in found

    return sum(count for card, count in cards.items() if any(map(decides, ways_up(card))))


@lru_cache(maxsize=64)
def _ways_round(town: Town, figure: int) -> tuple[set[Ending | int], dict[int, set[Ending | int]]]:
    """What comes of a figure's run from its spot, and from each end of the cell that it faces, whichever card is laid.

    That is an ending, or the end by which it enters the cell. So a large town is walked once, and not for each card.
    """
    own = town.on_table[figure]

    def outcomes(spot: Spot) -> set[Ending | int]:
        figures = tuple(spot if number == figure else other for number, other in enumerate(town.figures, 1))
        routes = replace(town, figures=figures, extent=town.extent.including(own.cell)).routes(figure)
        ends = ((route.ending, route.path[-1]) for route in routes)
        return {last.end if ending is Ending.STANDS and last.cell == own.cell else ending for ending, last in ends}

    return outcomes(own), {end: outcomes(leaving(own.cell, end)) for end in ENDS}


@lru_cache(maxsize=64)
def _settled(town: Town) -> tuple[Town, tuple[Route, ...]]:
    """The town after the runs that the convicts would choose, and those runs."""
    chosen: list[Route] = []
    while waiting := town.waiting:
        routes = [route for figure in waiting for route in town.routes(figure)]
        chosen.append(min(routes, key=lambda route: estimate(town.run(route))))
        town = town.run(chosen[-1])
    return town, tuple(chosen)
