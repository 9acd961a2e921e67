"""A position as the page draws it, with what each legal move would do. The page itself knows no rules."""

from collections import Counter
from collections.abc import Collection, Iterator

from getaway.core.protocol import Json
from getaway.core.recent import once_for_each
from getaway.jailbreak.cards import ways_up
from getaway.jailbreak.grid import Cell
from getaway.jailbreak.moves import Run
from getaway.jailbreak.rules import JailbreakState
from getaway.jailbreak.seating import Seating
from getaway.jailbreak.town import Route, Town
from getaway.jailbreak.view import JailbreakView


def scene(state: JailbreakState, seats: Collection[int]) -> Json:
    views = [state.view(seat) for seat in sorted(seats)]
    mover = next((view for view in views if view.seat in view.to_move), None)
    return {
        **_public(state),
        "hands": {str(view.seat): [ways_up(card) for card in view.hand] for view in views},
        "lays": _lays(mover) if mover and not mover.town.waiting else {},
        **_runs(mover),
    }


@once_for_each
def _public(state: JailbreakState) -> Json:
    view = state.view(None)
    return {
        "round": view.seating.round,
        "rounds": [
            {"police": Seating(len(view.hand_sizes), number).police, "stopped": _stopped_in(view, number)}
            for number in range(1, view.rounds + 1)
        ],
        "town": town_data(view.town),
        "waiting": view.town.waiting,
        "stock": view.stock_size,
        "hand_sizes": view.hand_sizes,
        "unseen": dict(Counter(view.unseen)),
        "cells": view.town.free_cells,
    }


def town_data(town: Town) -> Json:
    return {
        "cards": [[*cell, face] for cell, face in town.cards],
        "figures": town.figures,
        "extent": town.extent,
        "reach": town.reach,
        "size": [town.width, town.length],
    }


def route_data(route: Route) -> Json:
    return {"figure": route.figure, "path": route.path, "ending": route.ending.value, "met": route.met}


def _stopped_in(view: JailbreakView, round_number: int) -> int | None:
    return view.stopped[round_number - 1] if round_number <= len(view.stopped) else None


def _lays(view: JailbreakView) -> Json:
    """By `face x,y`, for each lay that moves a figure: the runs that it forces, and those left to choose from."""
    town = view.town
    faced = {spot.cell for spot in town.on_table.values()}
    cells = [cell for cell in town.free_cells if cell in faced or town.extent.including(cell) is not town.extent]
    faces = sorted({face for card in view.hand for face in ways_up(card)})
    lays = {}
    for cell in cells:
        effect = None
        for face in faces:
            if effect is None or cell in faced:  # Where no figure enters it, any card does the same.
                effect = _effect(town, face, cell)
            if effect:
                lays[f"{face} {cell[0]},{cell[1]}"] = effect
    return lays


def _effect(town: Town, face: str, cell: Cell) -> Json:
    after, forced = town.lay(face, cell)
    choices = [route for figure in after.waiting for route in after.routes(figure)]
    if not forced and not choices:
        return {}
    return {"runs": [route_data(route) for route in forced], "choices": [route_data(route) for route in choices]}


def _runs(view: JailbreakView | None) -> Json:
    """The runs to choose from. `idle` says that the choice changes nothing, so that nobody need be asked."""
    if view is None or view.seat is None or not view.town.waiting:
        return {"runs": [], "idle": False}
    runs = [
        route_data(route) | {"move": str(Run(view.seat, figure, route.path[-1]))}
        for figure in view.town.waiting
        for route in view.town.routes(figure)
    ]
    return {"runs": runs, "idle": runs_end_alike(view.town)}


def runs_end_alike(town: Town) -> bool:
    results = _results(town, set())
    first = next(results)
    return all(result == first for result in results)


def _results(town: Town, seen: set[object]) -> Iterator[Counter[object]]:
    """How the figures can end up, regardless of their numbers."""
    if not town.waiting:
        yield Counter(town.figures)
    for figure in town.waiting:
        for route in town.routes(figure):
            after = town.run(route)
            if after.figures not in seen:
                seen.add(after.figures)
                yield from _results(after, seen)
