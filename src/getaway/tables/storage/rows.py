"""Tables to database rows and back. Rows outlive releases: add keys with defaults, and never rename one."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any

import msgspec
from sqlalchemy import RowMapping

from getaway.core.protocol import GameSet, Json
from getaway.registry import find_game
from getaway.tables import play
from getaway.tables.model import (
    ChatLine,
    Grant,
    Heading,
    Hint,
    Origin,
    Progress,
    Receipt,
    Seat,
    SeatRequest,
    Settings,
    Status,
    Table,
    TakeBackRequest,
    extended,
)
from getaway.tables.tokens import Key


def table_row(table: Table) -> Json:
    """The columns that change."""
    progress, settings = play.progress(table), table.settings
    return {
        "status": table.status.value,
        "version": table.version,
        "setup": {
            "seats": [
                {"member": seat.member, "bot": seat.bot, "name": seat.name, "marks": seat.marks} for seat in table.seats
            ],
            "settings": {
                "difficulty": settings.difficulty,
                "rounds": settings.rounds,
                "pace": settings.pace,
                "hints": settings.hints,
                "real_dice": settings.real_dice,
            },
            "set_name": table.set_name,
            "host": table.host,
            "online": table.online,
            "secret": table.secret,
            "last_member": table.last_member,
            "receipts": table.receipts,
            "rematch": table.rematch,
            "origin": table.origin,
            "day": table.day and table.day.isoformat(),
            "dice_key": table.dice_key,
            "hints": table.hints,
            "corrections": table.corrections,
            "resting": table.resting,
            "resigned": table.resigned,
            "exposed": table.exposed,
            "longest_log": table.longest_log,
            "take_back_request": table.take_back_request,
            "seat_requests": table.seat_requests,
        },
        "progress": {"waiting_for": progress.waiting_for, "scores": progress.scores, "winners": progress.winners},
        "bots_due": progress.bots_due,
        "updated": table.updated,
    }


def set_text(game_set: GameSet) -> str:
    return json.dumps(game_set.to_data(), separators=(",", ":"))


def read_heading(row: RowMapping, grants: Iterable[Grant]) -> Heading:
    return Heading(**_heading_fields(row, grants))


def read_progress(row: RowMapping) -> Progress:
    return Progress(**{name: tuple(seats) for name, seats in row["progress"].items()}, bots_due=row["bots_due"])


def read_listings(found: Sequence[RowMapping], key: Key) -> list[tuple[Heading, Progress]]:
    """`found` joins tables and one token's grants. Each table comes once, in their order, with only those grants."""
    access: dict[str, list[Grant]] = {}
    for row in found:
        access.setdefault(row["id"], []).append(Grant(key, row["member"]))
    distinct = {row["id"]: row for row in found}.values()
    return [(read_heading(row, access[row["id"]]), read_progress(row)) for row in distinct]


def read_table(
    row: RowMapping,
    grants: Iterable[Grant],
    moves: Sequence[RowMapping],
    chat: Sequence[RowMapping],
    earlier: Table | None = None,
) -> Table:
    """`row` joins the table's row and its sets'. With `earlier`, `moves` are only those that follow its log."""
    setup = row["setup"]
    table = Table(
        **_heading_fields(row, grants),
        version=row["version"],
        created=in_utc(row["created"]),
        secret=setup["secret"],
        chosen_set=read_set(row["game"], row["chosen"]),
        last_member=setup["last_member"],
        receipts=tuple(Receipt(*receipt) for receipt in setup["receipts"]),
        rematch=setup["rematch"],
        dice_key=setup.get("dice_key"),
        exposed=tuple(setup.get("exposed", ())),
        longest_log=setup.get("longest_log", 0),
        take_back_request=msgspec.convert(setup.get("take_back_request"), TakeBackRequest | None),
        seat_requests=msgspec.convert(setup.get("seat_requests", ()), tuple[SeatRequest, ...]),
        chat=tuple(ChatLine(*(line[field] for field in ChatLine._fields)) for line in chat),
    )
    if row["played"] is None:
        return table
    kind = table.kind
    if earlier and earlier.state:
        table = replace(table, state=earlier.state, log=earlier.log, undoable=earlier.undoable)
    else:
        first = kind.start(read_set(kind.name, row["played"]), len(table.seats), table.settings.rounds)
        table = replace(table, state=first)
    return extended(table, [(kind.parse_move(move["notation"]), move["request"]) for move in moves])


def _heading_fields(row: RowMapping, grants: Iterable[Grant]) -> dict[str, Any]:
    setup = row["setup"]
    return {
        "id": row["id"],
        "kind": find_game(row["game"]),
        "status": Status(row["status"]),
        "seats": tuple(Seat(**{**seat, "marks": tuple(seat["marks"])}) for seat in setup["seats"]),
        "host": setup["host"],
        "settings": Settings(**setup["settings"]),
        "set_name": setup["set_name"],
        "online": setup["online"],
        "origin": Origin(setup["origin"]) if setup.get("origin") else None,
        "day": date.fromisoformat(setup["day"]) if setup.get("day") else None,
        "hints": tuple(Hint(*hint) for hint in setup.get("hints", ())),
        "corrections": setup.get("corrections", 0),
        "resting": setup.get("resting", False),
        "resigned": tuple(setup.get("resigned", ())),
        "grants": frozenset(grants),
        "updated": in_utc(row["updated"]),
    }


@lru_cache(maxsize=64)
def read_set(game: str, text: str) -> GameSet:
    return find_game(game).read_set(json.loads(text), strict=False)


def in_utc(moment: datetime) -> datetime:
    """SQLite drops the zone."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
