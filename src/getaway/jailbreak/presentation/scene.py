"""A position as the page draws it, with what each legal move would do. The page itself knows no rules."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import chain, repeat

from typing_extensions import TypedDict

from getaway.core.recent import once_for_each
from getaway.jailbreak.rules.cards import parse_face, ways_up
from getaway.jailbreak.rules.grid import Cell, Spot
from getaway.jailbreak.rules.moves import Run
from getaway.jailbreak.rules.seating import Seating
from getaway.jailbreak.rules.state import JailbreakState
from getaway.jailbreak.rules.town import Ending, Extent, Fate, Route, Town
from getaway.jailbreak.rules.view import JailbreakView

SMALL_TOWN = 56
"""Cards. The standard town holds no more."""


class TownData(TypedDict):
    """The cards and figures on the table."""

    cards: list[tuple[int, int, str]]
    """Each card's x, y and face, in the order laid."""
    figures: tuple[Spot | Fate, ...]
    """Figures 1 to 6."""
    extent: Extent
    """The outermost columns and rows in use."""
    reach: Extent
    """The outermost columns and rows that a card could still lie in."""
    size: tuple[int, int]
    """The town's greatest width and length."""


class RouteData(TypedDict):
    """A figure's run."""

    figure: int
    path: tuple[Spot, ...]
    """From the figure's own spot to the one where the run ends."""
    ending: Ending
    met: int | None
    """The other figure of a meeting."""


class RunOption(RouteData):
    """A run to choose, with its move."""

    move: str


class LayEffect(TypedDict):
    """What laying a card would do."""

    runs: list[RouteData]
    """The runs that it forces."""
    choices: list[RouteData]
    """The runs that it leaves to choose from."""


PREVIEW_TYPE = LayEffect


class RoundScore(TypedDict):
    police: tuple[int, ...]
    stopped: int | None
    """Null until the round begins."""


class JailbreakScene(TypedDict):
    """A Jailbreak position, as the page draws it."""

    round: int
    rounds: list[RoundScore]
    town: TownData
    waiting: tuple[int, ...]
    """The figures that must run."""
    stock: int
    """How many cards are undealt."""
    hand_sizes: tuple[int, ...]
    unseen: dict[str, int]
    """The copies of each card that are not on the table."""
    cells: tuple[Cell, ...]
    """Where a card may be laid."""
    hands: dict[str, list[tuple[str, ...]]]
    """The viewer's hands by seat, each card as its one or two faces."""
    lays: dict[str, LayEffect] | None
    """By `face x,y`, each of the viewer's legal lays that moves a figure. Null in a lean view."""
    runs: list[RunOption]
    """The runs that the viewer can choose from."""
    idle: bool
    """Whether that choice changes nothing, so that nobody need be asked."""


def scene(state: JailbreakState, seats: Collection[int]) -> JailbreakScene:
    hand = [card for seat in state.to_move if seat in seats for card in state.view(seat).hand]
    return {**lean_scene(state, seats), "lays": _lays(state.town, hand)}


def lean_scene(state: JailbreakState, seats: Collection[int]) -> JailbreakScene:
    views = [state.view(seat) for seat in sorted(seats)]
    mover = next((view for view in views if view.seat in view.to_move), None)
    runs = _runs(mover.seat, mover.town) if mover and mover.seat else []
    return {
        **_public(state),
        "hands": {str(view.seat): [ways_up(card) for card in view.hand] for view in views},
        "runs": runs,
        "idle": bool(runs) and state.town.runs_end_alike(),
    }


def previews(view: JailbreakView, piece: str) -> dict[str, LayEffect]:
    """A scene's `lays` for one card, either way up."""
    card = parse_face(piece)
    return _lays(view.town, [card]) if view.to_move else {}


def is_slow(state: JailbreakState) -> bool:
    return len(state.town.cards) > SMALL_TOWN


@once_for_each
def _public(state: JailbreakState) -> JailbreakScene:
    view = state.view(None)
    return {
        "round": view.seating.round,
        "rounds": _rounds(len(view.hand_sizes), view.rounds, view.stopped),
        "town": town_data(view.town),
        "waiting": view.town.waiting,
        "stock": view.stock_size,
        "hand_sizes": view.hand_sizes,
        "unseen": dict(Counter(view.unseen)),
        "cells": view.town.free_cells,
        "hands": {},
        "lays": None,
        "runs": [],
        "idle": False,
    }


def town_data(town: Town) -> TownData:
    return {
        "cards": [(*cell, face) for cell, face in town.cards],
        "figures": town.figures,
        "extent": town.extent,
        "reach": town.reach,
        "size": (town.width, town.length),
    }


def route_data(route: Route) -> RouteData:
    return {"figure": route.figure, "path": route.path, "ending": route.ending, "met": route.met}


def _rounds(players: int, rounds: int, stopped: tuple[int, ...]) -> list[RoundScore]:
    return list(map(_round, repeat(players), range(1, rounds + 1), chain(stopped, repeat(None))))


@lru_cache(maxsize=4096)
def _round(players: int, number: int, stopped: int | None) -> RoundScore:
    return {"police": Seating(players, number).police, "stopped": stopped}


def _lays(town: Town, cards: Iterable[str]) -> dict[str, LayEffect]:
    if town.waiting:
        return {}
    faced = {spot.cell for spot in town.on_table.values()}
    faces = sorted({face for card in cards for face in ways_up(card)})
    # Where no figure enters it, any card does the same: it may move the town's border, beyond which figures escape.
    by_extent: dict[Extent, LayEffect | None] = {town.extent: None}
    lays = {}
    for cell in town.free_cells if faces else ():
        if cell not in faced and (extent := town.extent.including(cell)) not in by_extent:
            by_extent[extent] = _effect(town, faces[0], cell)
        for face in faces:
            if effect := _effect(town, face, cell) if cell in faced else by_extent[extent]:
                lays[f"{face} {cell[0]},{cell[1]}"] = effect
    return lays


def _effect(town: Town, face: str, cell: Cell) -> LayEffect | None:
    after, forced = town.lay(face, cell)
    choices = [route for figure in after.waiting for route in after.routes(figure)]
    if not forced and not choices:
        return None
    return {"runs": [route_data(route) for route in forced], "choices": [route_data(route) for route in choices]}


def _runs(seat: int, town: Town) -> list[RunOption]:
    return [
        {**route_data(route), "move": str(Run(seat, figure, route.path[-1]))}
        for figure in town.waiting
        for route in town.routes(figure)
    ]
