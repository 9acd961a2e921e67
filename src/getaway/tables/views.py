"""All that a caller is told about a table, built key by key: nothing else leaves the server."""

import json
from collections.abc import Collection

import msgspec

from getaway.core.protocol import Json
from getaway.core.records import Record
from getaway.tables import corrections, hints, play
from getaway.tables.errors import Reason, Refusal
from getaway.tables.model import Heading, Progress, Table
from getaway.tables.room import Room
from getaway.tables.tokens import Key


def to_json(content: object) -> str:
    try:
        return msgspec.json.encode(content).decode()
    except (ValueError, TypeError):  # Only the slower encoder takes NumPy's floats, or half a character from a client.
        return json.dumps(content)


def current(room: Room, key: Key | None, log_from: int = 0) -> str:
    """As JSON, which is put together from parts that are encoded only once."""
    entries = enumerate(room.table.log[log_from:], log_from + 1)
    log = ",".join([f'{{"n":{number},"events":{entry.events}}}' for number, entry in entries])
    if (made := room.views.get(key := key if room.table.members(key) else None)) is None:
        made = room.views[key] = to_json(_current(room, key))
    return f'{made[:-1]},"log":[{log}]}}'


def _current(room: Room, key: Key | None) -> Json:
    table = room.table
    view = _view(room, table, key, play.acts_for(table, key), len(table.log))
    del view["log"]
    view["chance_due"] = play.chance_due(table) and bool(table.members(key))
    view["correctable"] = corrections.allowed(table, key)
    if room.proposal and any(play.bots_to_move(table).values()):
        view["proposal"] = room.proposal
    return view


def preview(room: Room, key: Key, moves: list[str]) -> Json:
    table = play.preview(room.table, key, moves)
    return _view(room, table, key, play.acts_for(table, key), len(room.table.log))


def past(room: Room, table: Table, key: Key | None, log_from: int = 0) -> Json:
    """The view of a rewound table, where nobody can move."""
    return _view(room, table, key, (), log_from)


def listing(heading: Heading, progress: Progress, key: Key, connected: Collection[int]) -> Json:
    return {
        **_heading(heading, key, connected),
        "waiting_for": progress.waiting_for,
        "scores": progress.scores,
        "winners": progress.winners,
    }


def record(table: Table, key: Key | None) -> Record:
    state = table.position
    moves = [entry.text for entry in table.log]
    if _moves(table, _visible_seats(table, key)) != moves:
        raise Refusal(Reason.HIDDEN_CARDS, "the record would show hidden cards; it is there once the game is over")
    notes: Json = {"date": table.created.isoformat(timespec="seconds"), "bots": [seat.bot for seat in table.seats]}
    if table.hints:
        notes["hints"] = [{"move": hint.after + 1, "seat": hint.seat} for hint in table.hints]
    if table.settings.real_dice:
        notes["real_dice"] = True
    return Record(
        game=table.kind.name,
        players=tuple(seat.name or f"Player {number}" for number, seat in enumerate(table.seats, 1)),
        set=state.set,
        moves=tuple(moves),
        rounds=table.settings.rounds,
        extra=notes,
    )


def _view(room: Room, table: Table, key: Key | None, acts_for: tuple[int, ...], log_from: int) -> Json:
    """`table` may be a past or a previewed one; what may be seen is decided by the real one."""
    state = table.state
    visible = _visible_seats(room.table, key)
    return {
        **_heading(table, key, room.connected),
        "version": table.version,
        "as_of": room.as_of,
        "over": bool(state and state.over),
        "to_move": state.to_move if state else (),
        "legal": [str(move) for move in state.legal_moves if move.seat in acts_for] if state and acts_for else [],
        "moves": _moves(table, visible),
        "scores": state.scores if state else (),
        "winners": state.winners if state else (),
        "waiting_for": play.waiting_for(table),
        "acts_for": acts_for,
        "proposal": None,
        "chance_due": False,
        "correctable": False,
        "corrections": table.corrections,
        "warming_up": room.warming_up,
        "scene": table.kind.scene(state, sorted({*visible, *acts_for})) if state else None,
        "log": _log(table, log_from),
        "chat": [
            {"id": line.number, "name": line.name, "seat": line.seat, "text": line.text, "phrase": line.phrase}
            for line in table.chat
        ],
        "spectators": room.spectators,
        "rematch": table.rematch,
    }


def _heading(table: Heading, key: Key | None, connected: Collection[int]) -> Json:
    members, settings = table.members(key), table.settings
    return {
        "id": table.id,
        "game": table.kind.name,
        "status": table.status.value,
        "online": table.online,
        "updated": table.updated.isoformat(timespec="milliseconds"),
        "settings": {
            "difficulty": settings.difficulty,
            "rounds": settings.rounds,
            "pace": settings.pace,
            "set_name": table.set_name,
            "hints": hints.are_on(table),
            "real_dice": settings.real_dice,
            "origin": table.origin,
        },
        "day": table.day and table.day.isoformat(),
        "hints_used": len(table.hints),
        "you": {"seats": table.seats_of(key), "host": table.host in members} if members else None,
        "seats": [
            {
                "seat": number,
                "kind": "open" if seat.open else "bot" if seat.member is None else "human",
                "name": seat.name,
                "bot": seat.bot,
                "stand_in": seat.stand_in,
                "mine": seat.member in members,
                "host": seat.member == table.host,
                "connected": seat.member in connected,
                "marks": seat.marks,
            }
            for number, seat in enumerate(table.seats, 1)
        ],
    }


def _log(table: Table, log_from: int) -> list[Json]:
    entries = enumerate(table.log[log_from:], log_from + 1)
    return [{"n": number, "events": json.loads(entry.events)} for number, entry in entries]


def _visible_seats(table: Table, key: Key | None) -> tuple[int, ...]:
    return tuple(range(1, len(table.seats) + 1)) if table.ended else table.seats_of(key)


def _moves(table: Table, seats: Collection[int]) -> list[str]:
    return [entry.masked if entry.masked and entry.seen_by.isdisjoint(seats) else entry.text for entry in table.log]
