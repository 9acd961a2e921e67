"""What a move did, for the page's log and animations."""

from collections.abc import Iterator

from getaway.core.protocol import Json
from getaway.safehouse.moves import Continue, Done, Ignore, Keep, Recall, Reroll, Roll, SafehouseMove, Throw, Write
from getaway.safehouse.orders import EMPTY
from getaway.safehouse.rules import SafehouseState


def events(before: SafehouseState, move: SafehouseMove, after: SafehouseState) -> list[Json]:
    happened = list(_effects(before, move, after))
    if after.over:
        happened.append({"type": after.result})
    return happened


def _effects(before: SafehouseState, move: SafehouseMove, after: SafehouseState) -> Iterator[Json]:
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
            yield {"type": "recall" if isinstance(move, Recall) else "continue", "seat": move.seat}
            yield from _chase("recall", before.pursuer, after.pursuer - new_turn)
            if new_turn:
                yield {"type": "turn", "seat": after.roller, "turn": after.turn}
                yield from _chase("turn", after.pursuer - 1, after.pursuer)


def _chase(cause: str, origin: int, field: int) -> Iterator[Json]:
    if field > origin:
        yield {"type": "pursuer", "cause": cause, "steps": field - origin, "to": field}


def _written(before: SafehouseState, move: Write, after: SafehouseState) -> Iterator[Json]:
    player = after.team[move.seat - 1]
    row = player.rows[move.order - 1]
    place = {"seat": move.seat, "order": move.order}
    number = {"field": move.field, "value": row[move.field - 1], "colour": move.colour, "chameleon": move.chameleon}
    yield {"type": "write", **place, **number}
    if EMPTY not in row:
        steps = player.position - before.team[move.seat - 1].position
        yield {"type": "order", **place, "steps": steps, "to": player.position}
        if steps and player.position == after.set.goal:
            yield {"type": "safe", "seat": move.seat}
