"""Builds what a caller is told about a table, key by key: nothing else leaves the server."""

from collections.abc import Collection
from typing import NamedTuple

from getaway.tables.domain import house_rules, ladders, levels, variations
from getaway.tables.domain.clubs import challenges, rated
from getaway.tables.domain.clubs.tables import guest_invitation
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.messages import (
    ChatLine,
    Listing,
    LogEntry,
    Previews,
    TableClub,
    TableEvening,
    TableRequest,
    TableSettings,
    View,
)
from getaway.tables.domain.model import Heading, Logged, Progress, Status, Table
from getaway.tables.domain.people import consent
from getaway.tables.domain.playing import endings, hints, move_times, play, take_backs
from getaway.tables.domain.tokens import Key


class Presence(NamedTuple):
    """What a view tells beyond the stored table."""

    connected: Collection[int] = ()
    """The members with an open connection."""
    spectators: int = 0
    as_of: int = 0
    warming_up: bool = False
    proposal: str | None = None
    running_time: float = 0


def current(table: Table, key: Key | None, presence: Presence, lean: bool = False, shared: View | None = None) -> View:
    """The table as it is now, without its history. `shared` is its `public_now`, if that is at hand."""
    shared = shared or public_now(table, presence)
    view = _seen_by(shared, table, key, play.acts_for(table, key), table.visible_seats(key), lean)
    view["chance_due"] = play.chance_due(table) and bool(table.members(key))
    view["correctable"] = take_backs.correctable(table, key)
    view["requests"] = _requests(table, key, presence.connected)
    if view["club"] and table.status is Status.WAITING and table.members(key):
        view["club"] = {**view["club"], "invitation": guest_invitation(table)}
    if wanted := take_backs.possible(table, key):
        view["take_back"] = {
            "seat": wanted.seat,
            "moves": _own_moves(table, wanted),
            "replies": len(wanted.replies),
            "asks": wanted.asks,
            "look": wanted.look,
        }
    return view


def public_now(table: Table, presence: Presence) -> View:
    """What is the same in all viewers' `current`, and so is worked out once for a change."""
    view = _public(table, presence)
    view["decided"] = not table.evening and endings.is_decided(table)
    if presence.proposal and any(play.bots_to_move(table).values()):
        view["proposal"] = presence.proposal
    return view


def preview(table: Table, key: Key, presence: Presence, moves: list[str], lean: bool = False) -> View:
    """The table as it would be after these moves, with only them in its log."""
    after, visible = play.preview(table, key, moves), table.visible_seats(key)
    view = position(after, key, presence, play.acts_for(after, key), visible, lean)
    return with_history(view, after, visible, len(table.log))


def picked(table: Table, piece: str) -> Previews:
    """What a piece would do, from what everyone sees, so that it tells nothing of a hand."""
    if table.kind.picking is None:
        raise Refusal(Reason.INVALID, f"{table.kind.name} has no pieces to pick; its view lists all moves")
    return table.kind.picking.previews(table.position.view(None), piece)


def past(table: Table, rewound: Table, key: Key | None, presence: Presence, lean: bool = False) -> View:
    """An earlier position, where nobody can move. The table as it is now decides what may be seen."""
    view = position(rewound, key, presence, (), table.visible_seats(key), lean)
    view["time_left"] = []
    if len(rewound.log) < len(table.log):
        view.update({"over": False, "winners": (), "to_move": rewound.position.to_move})
        view["ladder"] = view["ladder"] and {"rung": view["ladder"]["rung"], "stars": 0}
    return view


def with_history(view: View, table: Table, visible: Collection[int], log_from: int = 0) -> View:
    """Adds `moves` and `log`, the only parts that grow with the length of the game."""
    return {**view, "moves": table.moves_seen_by(visible), "log": log(table, log_from)}


def history_basis(table: Table, key: Key | None) -> object:
    """While this stays the same, a viewer's `moves` and `log` only grow at their ends."""
    return table.created, table.corrections, table.visible_seats(key), [seat.member for seat in table.seats]


def log(table: Table, log_from: int) -> list[LogEntry]:
    return [_log_entry(table, number, entry) for number, entry in enumerate(table.log[log_from:], log_from + 1)]


def _log_entry(table: Table, number: int, entry: Logged) -> LogEntry:
    if seat := table.stood_in_at(entry):
        return {"n": number, "events": entry.events, "stand_in": seat}
    return {"n": number, "events": entry.events}


def position(
    table: Table,
    key: Key | None,
    presence: Presence,
    acts_for: tuple[int, ...],
    visible: Collection[int],
    lean: bool = False,
) -> View:
    """The part of a view that any position has, be it real, past, previewed or a lesson's."""
    return _seen_by(_public(table, presence), table, key, acts_for, visible, lean)


def _seen_by(
    public: View, table: Table, key: Key | None, acts_for: tuple[int, ...], visible: Collection[int], lean: bool
) -> View:
    """A lean view lists neither the moves nor their previews, if the game lets the page pick a piece and ask."""
    view = public.copy()
    _add_own_seats(view, table, key)
    if state := table.state:
        picking = table.kind.picking if lean else None
        view["acts_for"] = acts_for
        view["scene"] = (picking.lean_scene if picking else table.kind.scene)(state, sorted({*visible, *acts_for}))
        if acts_for and not picking:
            view["legal"] = [str(move) for seat in acts_for for move in state.view(seat).legal_moves]
    return view


def _public(table: Table, presence: Presence) -> View:
    state, over = table.state, table.status is Status.OVER
    played, progress = house_rules.set_to_play(table), play.progress(table)
    level, climb = levels.level_of(table.kind.name, played), ladders.climb_of(table, progress, played)
    return {
        **_public_listing(table, progress, presence.connected, presence.running_time),
        "version": table.version,
        "as_of": presence.as_of,
        "over": over,
        "to_move": state.to_move if state and not over else (),
        "acts_for": (),
        "legal": [],
        "moves": [],
        "proposal": None,
        "chance_due": False,
        "correctable": False,
        "corrections": table.corrections,
        "take_back": None,
        "requests": [],
        "decided": False,
        "standard_set": level == (table.settings.difficulty or levels.STANDARD),
        "ladder": climb and {"rung": climb.rung, "stars": climb.stars},
        "warming_up": presence.warming_up,
        "scene": None,
        "log": [],
        "chat": chat(table),
        "spectators": presence.spectators,
        "rematch": table.rematch,
    }


def chat(table: Table) -> list[ChatLine]:
    return [
        {"id": line.number, "name": line.name, "seat": line.seat, "text": line.text, "phrase": line.phrase}
        for line in table.chat
    ]


def listing(table: Heading, progress: Progress, key: Key | None, connected: Collection[int], now: float) -> Listing:
    listed = _public_listing(table, progress, connected, now)
    _add_own_seats(listed, table, key)
    return listed


def _add_own_seats(listed: Listing, table: Heading, key: Key | None) -> None:
    if members := table.members(key):
        own = table.seats_of(key)
        listed["you"] = {"seats": own, "host": table.host in members}
        listed["seats"] = [{**seat, "mine": True} if seat["seat"] in own else seat for seat in listed["seats"]]


def _public_listing(table: Heading, progress: Progress, connected: Collection[int], now: float) -> Listing:
    options = {**vars(table.settings), "hints": hints.are_on(table)}
    return {
        "id": table.id,
        "game": table.kind.name,
        "status": table.status,
        "online": table.online,
        "club": _club(table),
        "evening": _evening(table),
        "updated": table.updated.isoformat(timespec="milliseconds"),
        "settings": TableSettings(**options, set_name=table.set_name, origin=table.origin),
        "day": table.day,
        "resting": table.resting and not table.ended,
        "resigned": table.resigned,
        "hints_used": len(table.hints),
        "house_rules": table.house_rules,
        "variations": variations.of(table),
        "you": None,
        "seats": [
            {
                "seat": number,
                "kind": "open" if seat.open else "bot" if seat.is_bots else "human",
                "name": seat.name,
                "bot": seat.bot_playing,
                "stand_in": seat.stand_in,
                "mine": False,
                "host": seat.member == table.host,
                "connected": seat.member in connected,
                "marks": seat.marks,
                "head_start": seat.head_start,
                "hints": seat.hints,
            }
            for number, seat in enumerate(table.seats, 1)
        ],
        "waiting_for": progress.waiting_for,
        "time_left": move_times.time_left(table, now),
        "scores": progress.scores,
        "winners": progress.winners,
    }


def _evening(table: Heading) -> TableEvening | None:
    if table.evening is None:
        return None
    number, round_number, place, called = table.evening
    return {"number": number, "round": round_number, "table": place, "sealed": table.sealed, "called": called}


def _club(table: Heading) -> TableClub | None:
    if table.club is None:
        return None
    return {
        "id": table.club,
        "unrated": rated.why_not(table),
        "challenged": challenges.challenged(table),
        "kept": challenges.kept_seat(table),
    }


def _requests(table: Table, key: Key | None, connected: Collection[int]) -> list[TableRequest]:
    return [
        {
            "id": request.id,
            "kind": request.kind,
            "seat": request.seat,
            "mine": request.key == key or (request.take_back is not None and request.seat in table.seats_of(key)),
            "yours_to_answer": not set(request.waiting_for).isdisjoint(table.seats_of(key)),
            "waiting_for": request.waiting_for,
            "moves": _own_moves(table, request.take_back) if request.take_back else [],
        }
        for request in consent.pending(table, connected)
        if request.key == key or table.members(key)
    ]


def _own_moves(table: Table, wanted: take_backs.TakeBack) -> list[str]:
    return [table.log[at].text for at in wanted.own]
