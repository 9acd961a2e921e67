"""Works out from the town how it looked before each card. A view shows the cards in order, but not the runs chosen."""

from dataclasses import replace
from functools import cache, partial
from heapq import heappop, heappush
from itertools import count

from getaway.jailbreak.bots.simple import estimate
from getaway.jailbreak.rules.grid import DOORS, Spot
from getaway.jailbreak.rules.town import Ending, Fate, Route, Town
from getaway.jailbreak.rules.view import JailbreakView

MOST_STEPS = 3000
"""Spots on the routes tried. A town that needs more is a maze, in which the runs are anyone's guess."""
STEPS_A_LAY = 10


def earlier_towns(view: JailbreakView) -> list[Town]:
    """The town before each card of this round, or nothing if no runs are found that lead to the present.

    The cards are laid again with the likeliest runs. If that ends elsewhere, the next likeliest are tried.
    """
    now, steps, order = view.town, 0, count()
    trail = cache(partial(_trail, now))
    tries: list[tuple[int, int, Town, list[Town]]] = [(0, 0, Town.empty(view.set), [])]
    while tries and steps < MOST_STEPS:
        doubt, _, town, towns = heappop(tries)
        for cell, face in now.cards[len(towns) :]:
            if town.waiting:
                break
            town, towns, steps = town.lay(face, cell)[0], [*towns, town], steps + STEPS_A_LAY
        routes = [route for figure in town.waiting for route in town.routes(figure)]
        steps += sum(len(route.path) for route in routes)
        if len(towns) < len(now.cards):
            fitting = [town.run(route) for route in routes if _fits(route, now, trail(route.figure))]
            for place, after in enumerate(sorted(fitting, key=estimate)):
                heappush(tries, (doubt + place, -next(order), after, towns))
        else:
            unsettled = {*town.waiting, *(route.met for route in routes)}
            pairs = enumerate(zip(town.figures, now.figures, strict=True), 1)
            if all(found == true or figure in unsettled for figure, (found, true) in pairs):
                return towns
    return []


def _fits(route: Route, now: Town, trail: set[Spot]) -> bool:
    if route.ending is Ending.STANDS:
        return route.path[-1] in trail
    fate = Fate.ESCAPED if route.ending is Ending.ESCAPE else Fate.STOPPED
    return all(now.figures[figure - 1] is fate for figure in (route.figure, route.met) if figure)


def _trail(now: Town, figure: int) -> set[Spot]:
    """The spots on the ways from a figure's door to where it is now, or to its fate."""
    figures = tuple(door if number == figure else Fate.ESCAPED for number, door in enumerate(DOORS, 1))
    alone = replace(now, figures=figures, cards=now.cards[:-1] if figure in now.waiting else now.cards)
    place = now.figures[figure - 1]

    def leads_there(route: Route) -> bool:
        if place is Fate.STOPPED:  # It may have met another anywhere.
            return True
        return route.ending is Ending.ESCAPE if place is Fate.ESCAPED else route.path[-1] == place

    return {spot for route in alone.routes(figure) if leads_there(route) for spot in route.path}
