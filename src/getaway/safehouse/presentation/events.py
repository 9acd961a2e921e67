"""What a move did, for the page's log and animations."""

from collections.abc import Iterator
from typing import Literal

from typing_extensions import TypedDict

from getaway.safehouse.rules.moves import (
    Continue,
    Done,
    Ignore,
    Keep,
    Recall,
    Reroll,
    Roll,
    SafehouseMove,
    Throw,
    Write,
)
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.state import SafehouseState


class ThrowEvent(TypedDict):
    """The roller picked the dice to throw."""

    type: Literal["throw"]
    seat: int
    colours: str


class DiceEvent(TypedDict):
    """The dice landed."""

    type: Literal["dice"]
    dice: list[str]


class RerollEvent(TypedDict):
    """The roller picked these dice up again."""

    type: Literal["reroll"]
    seat: int
    dice: list[str]


class IgnoreEvent(TypedDict):
    """The roller ignored so many pursuers on the dice."""

    type: Literal["ignore"]
    seat: int
    pursuers: int


Cause = Literal["dice", "recall", "turn"]


class PursuerEvent(TypedDict):
    """The pursuer moved."""

    type: Literal["pursuer"]
    cause: Cause
    steps: int
    to: int


class WriteEvent(TypedDict):
    """A player wrote a number."""

    type: Literal["write"]
    seat: int
    order: int
    field: int
    value: int
    colour: str
    chameleon: bool


class OrderEvent(TypedDict):
    """A player finished an order, and ran."""

    type: Literal["order"]
    seat: int
    order: int
    steps: int
    to: int


class SeatEvent(TypedDict):
    """A player reached the safehouse or wrote nothing, or the roller ended the turn."""

    type: Literal["safe", "pass", "continue", "recall"]
    seat: int


class TurnEvent(TypedDict):
    """A turn began, with this seat as the roller."""

    type: Literal["turn"]
    seat: int
    turn: int


class EndEvent(TypedDict):
    """The game ended."""

    type: Literal["won", "lost"]


SafehouseEvent = (
    ThrowEvent
    | DiceEvent
    | RerollEvent
    | IgnoreEvent
    | PursuerEvent
    | WriteEvent
    | OrderEvent
    | SeatEvent
    | TurnEvent
    | EndEvent
)


def events(before: SafehouseState, move: SafehouseMove, after: SafehouseState) -> list[SafehouseEvent]:
    happened = list(_effects(before, move, after))
    if after.over:
        happened.append(EndEvent(type="won" if after.winners else "lost"))
    return happened


def _effects(before: SafehouseState, move: SafehouseMove, after: SafehouseState) -> Iterator[SafehouseEvent]:
    match move:
        case Throw():
            yield {"type": "throw", "seat": move.seat, "colours": move.colours}
        case Roll():
            yield {"type": "dice", "dice": [str(die) for die in move.dice]}
        case Reroll():
            yield {"type": "reroll", "seat": move.seat, "dice": [str(die) for die in move.dice]}
        case Ignore():
            yield {"type": "ignore", "seat": move.seat, "pursuers": before.pursuers_showing}
        case Keep():
            yield from _chase("dice", before.pursuer, after.pursuer)
        case Write():
            yield from _written(before, move, after)
        case Done():
            if not before.team[move.seat - 1].written:
                yield {"type": "pass", "seat": move.seat}
        case Continue() | Recall():
            new_turn = after.turn > before.turn
            yield SeatEvent(type="recall" if isinstance(move, Recall) else "continue", seat=move.seat)
            yield from _chase("recall", before.pursuer, after.pursuer - new_turn)
            if new_turn:
                yield {"type": "turn", "seat": after.roller, "turn": after.turn}
                yield from _chase("turn", after.pursuer - 1, after.pursuer)


def _chase(cause: Cause, origin: int, field: int) -> Iterator[SafehouseEvent]:
    if field > origin:
        yield {"type": "pursuer", "cause": cause, "steps": field - origin, "to": field}


def _written(before: SafehouseState, move: Write, after: SafehouseState) -> Iterator[SafehouseEvent]:
    player = after.team[move.seat - 1]
    row = player.rows[move.order - 1]
    yield {
        "type": "write",
        "seat": move.seat,
        "order": move.order,
        "field": move.field,
        "value": row[move.field - 1],
        "colour": move.colour,
        "chameleon": move.chameleon,
    }
    if EMPTY not in row:
        steps = player.position - before.team[move.seat - 1].position
        yield {"type": "order", "seat": move.seat, "order": move.order, "steps": steps, "to": player.position}
        if steps and player.position == after.set.goal:
            yield {"type": "safe", "seat": move.seat}
