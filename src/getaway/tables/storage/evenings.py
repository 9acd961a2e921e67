"""Evenings. Each function is one transaction, and blocks.

Changes take turns with those to clubs and players, in all processes. So a round starts once, and seats nobody who has
just left or been merged.
"""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, insert, select, union, update

from getaway.tables.domain.clubs.model import Club
from getaway.tables.domain.evenings import rounds
from getaway.tables.domain.evenings.model import Evening, no_evening
from getaway.tables.domain.model import Status, Table
from getaway.tables.domain.tokens import Key
from getaway.tables.storage.clubs import members
from getaway.tables.storage.players import devices
from getaway.tables.storage.schema import evenings, tables
from getaway.tables.storage.store import Store

KEPT = 100
"""Of each club. The games of older evenings stay."""

_RUNNING = tables.c.sealed & (tables.c.status == Status.PLAYING.value)
_DUE = (
    union(select(evenings.c.club_id).where(evenings.c.playing), select(tables.c.club).where(tables.c.sealed))
    .subquery()
    .select()
    .except_(select(tables.c.club).where(_RUNNING))
)


class Snapshot(NamedTuple):
    evening: Evening
    running: frozenset[str] = frozenset()
    """The ids of its tables that have not ended."""


def load(store: Store, club_id: str, number: int | None = None) -> Snapshot | None:
    """Without a number, the club's latest."""
    with store.database.reading() as connection:
        if (evening := _read(connection, club_id, number)) is None:
            return None
        return Snapshot(evening, _running(connection, club_id) if evening.playing else frozenset())


def of_club(store: Store, club_id: str) -> list[Evening]:
    """Newest first."""
    query = select(evenings.c.content).filter_by(club_id=club_id).order_by(evenings.c.number.desc())
    with store.database.reading() as connection:
        return [msgspec.json.decode(content, type=Evening) for content in connection.scalars(query)]


def open_next(store: Store, club_id: str, following: Callable[[Evening | None, Club], Evening]) -> Evening:
    """`following` gets the club's latest evening, and gives a new one or that same."""
    with devices.in_turn(store) as connection:
        latest = _read(connection, club_id)
        evening = following(latest, members.read(connection, club_id))
        if evening is not latest:
            connection.execute(insert(evenings), {"club_id": club_id, "number": evening.number, **_row(evening)})
            too_old = evenings.c.number <= evening.number - KEPT
            connection.execute(delete(evenings).filter_by(club_id=club_id).where(too_old))
        return evening


def change(store: Store, club_id: str, number: int, change: Callable[[Evening], Evening]) -> None:
    with devices.in_turn(store) as connection:
        _write(connection, change(_changeable(connection, club_id, number)))


def start_round(store: Store, club_id: str, number: int, round_number: int, here: Collection[Key]) -> list[Table]:
    """Returns the round's tables, or none if it had begun."""
    with devices.in_turn(store) as connection:
        club, old = members.read(connection, club_id), _changeable(connection, club_id, number)
        evening, new_tables = rounds.start(old, club, set(club.ids_of(here)), round_number, store.running_time.now())
        if new_tables:
            store.add_alike(connection, new_tables)
            _write(connection, evening)
        return new_tables


def clubs_with_round_to_end(store: Store) -> list[str]:
    """Those whose round has no running table left, also where the club itself has been deleted."""
    with store.database.reading() as connection:
        return list(connection.scalars(_DUE))


def end_round(store: Store, club_id: str, seen: Evening | None, ended: Mapping[str, Table]) -> list[str]:
    """Note the results of the round that was `seen` running, and lift its seals. Returns the tables that changed."""
    with devices.in_turn(store) as connection:
        evening = _read(connection, club_id)
        if _running(connection, club_id) or _round_of(evening) != _round_of(seen):
            return []
        if evening and evening.playing:
            _write(connection, rounds.end(evening, ended))
        sealed = tables.c.sealed & (tables.c.club == club_id)
        changed = store.touch(connection, sealed)
        connection.execute(update(tables).where(sealed).values(sealed=False))
        return changed


def _round_of(evening: Evening | None) -> tuple[int, int] | None:
    return (evening.number, len(evening.rounds)) if evening else None


def _running(connection: Connection, club_id: str) -> frozenset[str]:
    return frozenset(connection.scalars(select(tables.c.id).where(tables.c.club == club_id, _RUNNING)))


def _read(connection: Connection, club_id: str, number: int | None = None) -> Evening | None:
    query = select(evenings.c.content).filter_by(club_id=club_id).order_by(evenings.c.number.desc()).limit(1)
    content = connection.scalar(query if number is None else query.filter_by(number=number))
    return None if content is None else msgspec.json.decode(content, type=Evening)


def _changeable(connection: Connection, club_id: str, number: int) -> Evening:
    latest = _read(connection, club_id)
    if latest is None or number > latest.number:
        raise no_evening()
    latest.require_number(number)
    return latest


def _write(connection: Connection, evening: Evening) -> None:
    connection.execute(update(evenings).filter_by(club_id=evening.club, number=evening.number).values(_row(evening)))


def _row(evening: Evening) -> dict[str, object]:
    return {"playing": evening.playing, "content": msgspec.json.encode(evening).decode()}
