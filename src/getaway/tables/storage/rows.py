"""Tables to database rows and back. Rows outlive releases: add keys with defaults, and never rename one."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from datetime import UTC, datetime
from functools import lru_cache
from operator import attrgetter
from typing import Any

import msgspec
from sqlalchemy import RowMapping

from getaway.coach.notes import Maker
from getaway.core.protocol import GameKind, GameSet, Json
from getaway.registry import find_game
from getaway.tables.domain.model import (
    ChatLine,
    Grant,
    Heading,
    Logged,
    Made,
    Progress,
    Status,
    Table,
)
from getaway.tables.domain.outcomes import Part
from getaway.tables.domain.playing import move_times, play
from getaway.tables.domain.tokens import Key

_APART = (
    "id",
    "kind",
    "status",
    "club",
    "sealed",
    "grants",
    "updated",
    "version",
    "created",
    "chosen_set",
    "chat",
    "log",
    "state",
    "undoable",
)
"""A table's fields that have a column or rows of their own, or that follow from its moves."""
SETUP = [field.name for field in fields(Table) if field.name not in _APART]
"""The others, which are the keys of the column `setup`. A test pins them."""
_setup_of = attrgetter(*SETUP)


def table_row(table: Table, stored: Table | None = None) -> Json:
    """The columns that change. `setup` is left out if it is that of the stored table, as it is after most moves."""
    progress = play.progress(table)._asdict()
    row = {
        "status": table.status.value,
        "version": table.version,
        "bots_due": progress.pop("bots_due"),
        "progress": progress,
        "deadline": move_times.deadline(table),
        "updated": table.updated,
    }
    if stored is None or _setup_of(stored) != _setup_of(table):
        row["setup"] = msgspec.to_builtins(dict(zip(SETUP, _setup_of(table), strict=True)))
    return row


def new_table_row(table: Table) -> Json:
    fixed = {"id": table.id, "game": table.kind.name, "club": table.club, "created": table.created}
    return {**fixed, "sealed": table.sealed, **table_row(table)}


def set_text(game_set: GameSet) -> str:
    return json.dumps(game_set.to_data(), separators=(",", ":"))


def read_heading(row: RowMapping, grants: Iterable[Grant]) -> Heading:
    return Heading(**_stored_fields(Heading, row, grants))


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
    chat: Sequence[RowMapping],
    earlier: Table | None = None,
) -> Table:
    """`row` joins the table's row and its sets'. Its game is at the start, or as far as `earlier` had got."""
    table = Table(
        **_stored_fields(Table, row, grants),
        version=row["version"],
        created=in_utc(row["created"]),
        chosen_set=read_set(row["game"], row["chosen"]),
        chat=tuple(ChatLine(*(line[field] for field in ChatLine._fields)) for line in chat),
    )
    if row["played"] is None:
        return table
    if earlier and earlier.state:
        return replace(table, state=earlier.state, log=earlier.log, undoable=earlier.undoable)
    first = table.kind.start(read_set(row["game"], row["played"]), len(table.seats), table.settings.rounds)
    return replace(table, state=first)


def read_move(kind: GameKind, row: Sequence[Any]) -> Made:
    notation, request, maker = row
    return Made(kind.parse_move(notation), request, _read_maker(maker))


def part_text(part: Part) -> str:
    """Equal parts have equal texts."""
    return json.dumps(part, separators=(",", ":"))


@lru_cache(maxsize=4096)
def read_part(text: str) -> Part:
    return msgspec.convert(json.loads(text), Part)


def move_row(entry: Logged) -> Json:
    return {"notation": entry.text, "request": entry.request, "maker": entry.maker and str(entry.maker)}


def _read_maker(text: str | None) -> Maker | None:
    return int(text) if text and text.isdecimal() else text


def _stored_fields(model: type[Heading], row: RowMapping, grants: Iterable[Grant]) -> dict[str, Any]:
    """A key that an older row lacks is left to the field's default."""
    setup = row["setup"]
    return {
        **{
            field.name: msgspec.convert(setup[field.name], field.type) for field in fields(model) if field.name in setup
        },
        "id": row["id"],
        "kind": find_game(row["game"]),
        "status": Status(row["status"]),
        "club": row["club"],
        "sealed": row["sealed"],
        "grants": frozenset(grants),
        "updated": in_utc(row["updated"]),
    }


@lru_cache(maxsize=64)
def read_set(game: str, text: str) -> GameSet:
    return find_game(game).read_set(json.loads(text), strict=False)


def in_utc(moment: datetime) -> datetime:
    """SQLite drops the zone."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
