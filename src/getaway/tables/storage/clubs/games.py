"""Reading a club's tables, without a replay. Each function blocks."""

from sqlalchemy import select

from getaway.tables.domain.model import Heading, Progress, Status
from getaway.tables.domain.tokens import Key
from getaway.tables.storage import rows
from getaway.tables.storage.schema import grants, tables
from getaway.tables.storage.store import Store

LISTED_TABLES = 200
_UNENDED = tables.c.status.in_([Status.WAITING.value, Status.PLAYING.value])


def unended(store: Store, club_id: str) -> list[tuple[Heading, Progress]]:
    """The newest first, without the sealed ones of an evening. A heading has no grants."""
    query = select(tables).where(tables.c.club == club_id, _UNENDED, ~tables.c.sealed)
    query = query.order_by(tables.c.created.desc())
    with store.database.reading() as connection:
        found = connection.execute(query.limit(LISTED_TABLES)).mappings().all()
    return [(rows.read_heading(row, ()), rows.read_progress(row)) for row in found]


def unended_of(store: Store, club_id: str, key: Key) -> list[str]:
    query = select(tables.c.id).distinct().join(grants).where(tables.c.club == club_id, _UNENDED, grants.c.key == key)
    with store.database.reading() as connection:
        return list(connection.scalars(query))
