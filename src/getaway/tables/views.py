"""All that a caller is told about a table, built key by key: nothing else leaves the server."""

import json
from collections.abc import Collection

import msgspec

from getaway.core.protocol import Json
from getaway.core.records import Record
from getaway.tables import consent, endings, hints, levels, lobby, play, take_backs
from getaway.tables.errors import Reason, Refusal
from getaway.tables.model import Heading, Progress, Status, Table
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
    if not room.table.members(key) and all(request.key != key for request in room.table.seat_requests):
        key = None
    if (made := room.views.get(key)) is None:
        made = room.views[key] = to_json(_current(room, key))
    return f'{made[:-1]},"log":[{log}]}}'


def _current(room: Room, key: Key | None) -> Json:
    table = room.table
    view = _view(room, table, key, play.acts_for(table, key), len(table.log))
    del view["log"]
    view["chance_due"] = play.chance_due(table) and bool(table.members(key))
    view["correctable"] = take_backs.correctable(table, key)
    view["decided"] = endings.is_decided(table)
    if wanted := take_backs.possible(table, key):
        view["take_back"] = {
            "seat": wanted.seat,
            "moves": _own_moves(table, wanted),
            "replies": len(wanted.replies),
            "asks": wanted.asks,
            "look": wanted.look,
        }
    view["requests"] = [
        {
            "id": request.id,
            "kind": request.kind,
            "seat": request.seat,
            "mine": request.key == key or (request.take_back is not None and request.seat in table.seats_of(key)),
            "yours_to_answer": not set(request.waiting_for).isdisjoint(table.seats_of(key)),
            "waiting_for": request.waiting_for,
            "moves": _own_moves(table, request.take_back) if request.take_back else [],
        }
        for request in consent.pending(table, room.connected)
        if request.key == key or table.members(key)
    ]
    if room.proposal and any(play.bots_to_move(table).values()):
        view["proposal"] = room.proposal
    return view


def _own_moves(table: Table, wanted: take_backs.TakeBack) -> list[str]:
    return [table.log[at].text for at in wanted.own]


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


def _view(room: Room, table: Table, key: Key | None, acts_for: tuple[int, ...], log_from: int) -> Json:
    """`table` may be a past or a previewed one; what may be seen is decided by the real one."""
    state = table.state
    visible = _visible_seats(room.table, key)
    ended_early = table.status is Status.OVER and len(table.log) == len(room.table.log)
    level = levels.level_of(table.kind.name, lobby.set_to_play(table))
    return {
        **_heading(table, key, room.connected),
        "version": table.version,
        "as_of": room.as_of,
        "over": bool(state and state.over) or ended_early,
        "to_move": state.to_move if state and not ended_early else (),
        "legal": [str(move) for move in state.legal_moves if move.seat in acts_for] if state and acts_for else [],
        "moves": _moves(table, visible),
        "scores": state.scores if state else (),
        "winners": endings.winners(table) if ended_early else state.winners if state else (),
        "waiting_for": play.waiting_for(table),
        "acts_for": acts_for,
        "proposal": None,
        "chance_due": False,
        "correctable": False,
        "corrections": table.corrections,
        "take_back": None,
        "requests": [],
        "decided": False,
        "standard_set": level == (table.settings.difficulty or levels.STANDARD),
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
        "resting": table.resting and not table.ended,
        "resigned": table.resigned,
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
