"""Reading a club's games, without a replay. Each function blocks."""

from datetime import date, datetime

from sqlalchemy import func, select

from getaway.tables.domain.model import Heading, Status
from getaway.tables.domain.outcomes import Outcome
from getaway.tables.domain.tokens import Key
from getaway.tables.storage import outcomes, rows, schema
from getaway.tables.storage.schema import club_members, grants, tables
from getaway.tables.storage.store import Store

LISTED_TABLES = 200
UNENDED = (Status.WAITING, Status.PLAYING)


def listed(store: Store, club_id: str, *statuses: Status) -> list[Heading]:
    """Of those that changed last, the newest first, without an evening's sealed ones. A heading has no grants."""
    wanted = tables.c.status.in_([status.value for status in statuses])
    query = select(tables).where(tables.c.club == club_id, wanted, ~tables.c.sealed)
    with store.database.reading() as connection:
        found = connection.execute(query.order_by(tables.c.updated.desc()).limit(LISTED_TABLES)).mappings().all()
    return [rows.read_heading(row, ()) for row in sorted(found, key=lambda row: row["created"], reverse=True)]


def unended_of(store: Store, club_id: str, key: Key) -> list[str]:
    unended = tables.c.status.in_([status.value for status in UNENDED])
    query = select(tables.c.id).distinct().join(grants).where(tables.c.club == club_id, unended, grants.c.key == key)
    with store.database.reading() as connection:
        return list(connection.scalars(query))


def finished(store: Store, club_id: str) -> list[Outcome]:
    """In the order in which they ended."""
    with store.database.reading() as connection:
        return outcomes.read(connection, schema.outcomes.c.table_id.in_(select(tables.c.id).filter_by(club=club_id)))


def tally(store: Store, club_id: str) -> tuple[int, datetime | None]:
    """How many are finished, and when the last was. While both stay the same, so does `finished`."""
    query = select(func.count(), func.max(schema.outcomes.c.ended)).join(tables).where(tables.c.club == club_id)
    with store.database.reading() as connection:
        count, last = connection.execute(query).one()
    return count, last


def tries(store: Store, club_id: str, day: date) -> dict[str, dict[str, tuple[str, Status]]]:
    """By game and member, the table and status of their try at that day's game. Of several, the first counts."""
    query = (
        select(grants.c.game, club_members.c.id, tables.c.id, tables.c.status)
        .select_from(club_members)
        .join(grants, grants.c.key == club_members.c.player)
        .join(tables)
        .where(club_members.c.club_id == club_id, ~club_members.c.former, grants.c.day == day.toordinal())
        .order_by(tables.c.created)
    )
    found: dict[str, dict[str, tuple[str, Status]]] = {}
    with store.database.reading() as connection:
        for game, member_id, table_id, status in connection.execute(query):
            found.setdefault(game, {}).setdefault(member_id, (table_id, Status(status)))
    return found
