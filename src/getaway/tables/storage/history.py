"""Reading one token's past games. Each function blocks, and starts from the index of that token's grants."""

from sqlalchemy import ColumnElement, select

from getaway.core.protocol import GameKind, GameSet
from getaway.tables.domain.model import Heading, Progress, Status
from getaway.tables.domain.tokens import Key
from getaway.tables.storage import rows
from getaway.tables.storage.schema import grants, reviews, sets, tables
from getaway.tables.storage.store import Store


def daily_tries(store: Store, kind: GameKind, key: Key) -> list[Heading]:
    """In the order in which they were begun. Pairing and private links can bring a player several of one day."""
    # Not picked out in SQL: PostgreSQL's JSON operators fail on any row whose set has an odd character in its name.
    found = _tables(store, key, tables.c.game == kind.name)
    return [table for table, _ in found if table.day]


def finished(store: Store, key: Key) -> list[tuple[Heading, Progress]]:
    """The games that were played to their end."""
    return _tables(store, key, tables.c.status == Status.OVER.value)


def finished_sets(store: Store, key: Key) -> dict[str, GameSet]:
    """The set with which each of those was played."""
    query = select(tables.c.id, tables.c.game, sets.c.played).join(sets).join(grants)
    with store.database.reading() as connection:
        found = connection.execute(query.where(grants.c.key == key, tables.c.status == Status.OVER.value)).all()
    return {table_id: rows.read_set(game, played) for table_id, game, played in found}


def reviewed(store: Store, key: Key) -> set[tuple[str, int]]:
    """The table and the count of corrections of each stored review."""
    query = select(reviews.c.table_id, reviews.c.corrections).join(grants, grants.c.table_id == reviews.c.table_id)
    with store.database.reading() as connection:
        return {(table_id, count) for table_id, count in connection.execute(query.where(grants.c.key == key))}


def _tables(store: Store, key: Key, *conditions: ColumnElement[bool]) -> list[tuple[Heading, Progress]]:
    """In the order in which they were made. A heading has only this token's grants."""
    query = select(tables, grants.c.member).join(grants).where(grants.c.key == key, *conditions)
    with store.database.reading() as connection:
        found = connection.execute(query).mappings().all()
    return rows.read_listings(sorted(found, key=lambda row: row["created"]), key)
