"""What a move did, for the page's log and animations."""

from typing import Literal

from typing_extensions import TypedDict

from getaway.jailbreak.presentation.scene import RouteData, TownData, route_data, town_data
from getaway.jailbreak.rules.grid import Cell
from getaway.jailbreak.rules.moves import Deal, JailbreakMove, Lay
from getaway.jailbreak.rules.state import JailbreakState


class DealEvent(TypedDict):
    """A seat got so many cards."""

    type: Literal["deal"]
    seat: int
    count: int


class LayEvent(TypedDict):
    """A seat laid a card."""

    type: Literal["lay"]
    seat: int
    face: str
    cell: Cell
    waiting: tuple[int, ...]
    """The figures that it leaves at a junction."""


class RunEvent(RouteData):
    """A figure ran."""

    type: Literal["run"]
    seat: int
    """Who laid the card that forced the run, or chose it."""


class RoundEvent(TypedDict):
    """A round ended."""

    type: Literal["round"]
    round: int
    police: tuple[int, ...]
    stopped: int
    town: TownData
    """How the round ended. The next position is a bare jail, so this is its only picture."""


JailbreakEvent = DealEvent | LayEvent | RunEvent | RoundEvent


def events(before: JailbreakState, move: JailbreakMove, after: JailbreakState) -> list[JailbreakEvent]:
    if isinstance(move, Deal):
        return [{"type": "deal", "seat": move.to, "count": len(move.cards)}]
    happened: list[JailbreakEvent] = []
    if isinstance(move, Lay):
        town, routes = before.town.lay(move.face, move.cell)
        happened.append(
            {"type": "lay", "seat": move.seat, "face": move.face, "cell": move.cell, "waiting": town.waiting}
        )
    else:
        routes = [before.town.route_to(move.figure, move.to)]
        town = before.town.run(routes[0])
    happened += [{"type": "run", "seat": move.seat, **route_data(route)} for route in routes]
    if after.over or after.seating != before.seating:
        happened.append(
            {
                "type": "round",
                "round": before.seating.round,
                "police": before.seating.police,
                "stopped": town.stopped,
                "town": town_data(town),
            }
        )
    return happened
