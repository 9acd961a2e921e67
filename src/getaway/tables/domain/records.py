"""A table's game as a record."""

from getaway.core.protocol import Json
from getaway.core.records import Record
from getaway.tables.domain import seals
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import Status, Table
from getaway.tables.domain.tokens import Key


def record_of(table: Table, key: Key | None) -> Record:
    seals.require_lifted(table)
    state = table.position
    moves = [entry.text for entry in table.log]
    if table.moves_seen_by(table.visible_seats(key)) != moves:
        raise Refusal(Reason.HIDDEN_CARDS, "the record would show hidden cards; it is there once the game is over")
    bots = [seat.bot_playing for seat in table.seats]
    notes: Json = {"date": table.created.isoformat(timespec="seconds"), "bots": bots}
    if others := {
        str(number): entry.maker
        for number, entry in enumerate(table.log, 1)
        if entry.move.seat and entry.maker not in (None, bots[entry.move.seat - 1] or entry.move.seat)
    }:
        notes["made_by"] = others
    if table.hints:
        notes["hints"] = [{"move": hint.after + 1, "seat": hint.seat} for hint in table.hints]
    if table.settings.real_dice:
        notes["real_dice"] = True
    if table.settings.open_hands:
        notes["open_hands"] = True
    if table.resigned:
        notes["resigned"] = list(table.resigned)
    elif table.status is Status.OVER and not state.over:
        notes["decided"] = True
    return Record(
        game=table.kind.name,
        players=tuple(seat.name or f"Player {number}" for number, seat in enumerate(table.seats, 1)),
        set=state.set,
        moves=tuple(moves),
        rounds=table.settings.rounds,
        extra=notes,
    )
