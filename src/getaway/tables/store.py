"""Reading and writing tables. Each method is one transaction, and blocks."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from getaway.core.errors import GetawayError
from getaway.core.protocol import Json
from getaway.tables import rows
from getaway.tables.database import Database
from getaway.tables.errors import StorageError
from getaway.tables.model import Grant, Heading, Progress, Table
from getaway.tables.schema import chat, grants, moves, reviews, server, sets, tables, tokens
from getaway.tables.tokens import Key

LISTED_TABLES = 100

# Built once, since every move runs them.
_UPDATE_TABLE = update(tables).where(tables.c.id == bindparam("table"), tables.c.version == bindparam("expected"))
_INSERT_MOVES = insert(moves)

logger = logging.getLogger(__name__)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        with database.reading() as connection:
            row = connection.execute(select(server)).one()
        self.id: str = row.id
        self.secret: str = row.secret

    def add(self, table: Table) -> bool:
        """Store a new table; False if its id is there already."""
        try:
            with self.database.writing() as connection:
                fixed = {"id": table.id, "game": table.kind.name, "created": table.created}
                connection.execute(insert(tables), {**fixed, **rows.table_row(table)})
                connection.execute(insert(sets), {"table_id": table.id, "chosen": rows.set_text(table.chosen_set)})
                _write_played_set(connection, table)
                _write_moves(connection, table, 0)
                _write_grants(connection, table, frozenset())
        except IntegrityError:
            return False
        return True

    def save(self, changes: Sequence[tuple[Table, Table]]) -> list[bool]:
        """Store changes, each as (old, new). False, with nothing written, where `old` is no longer what is stored."""
        with self.database.writing() as connection:
            return [_write_change(connection, old, new) for old, new in changes]

    def load(self, table_id: str) -> Table | None:
        with self.database.reading() as connection:
            row = connection.execute(select(tables, sets).join(sets).where(tables.c.id == table_id)).mappings().first()
            if row is None:
                return None
            granted = connection.execute(select(grants.c.key, grants.c.member).where(grants.c.table_id == table_id))
            access = [Grant(key, member) for key, member in granted]
            log, lines = (
                connection.execute(select(part).where(part.c.table_id == table_id).order_by(part.c.number))
                .mappings()
                .all()
                for part in (moves, chat)
            )
        try:
            return rows.read_table(row, access, log, lines)
        except GetawayError as error:
            logger.error("Table %s does not replay: %s", table_id, error)
            raise StorageError("this table's stored game is damaged") from error

    def review(self, table: Table) -> Json | None:
        query = select(reviews.c.report).filter_by(table_id=table.id, corrections=table.corrections)
        with self.database.reading() as connection:
            report: Json | None = connection.scalar(query)
        return report

    def add_review(self, table: Table, report: Json) -> None:
        """Unless another process was quicker."""
        with suppress(IntegrityError), self.database.writing() as connection:
            connection.execute(
                insert(reviews), {"table_id": table.id, "corrections": table.corrections, "report": report}
            )

    def knows(self, key: Key) -> bool:
        with self.database.reading() as connection:
            return _knows(connection, key)

    def tables_of(self, key: Key) -> list[tuple[Heading, Progress]]:
        """A token's tables, last changed first. A heading has only this token's grants."""
        query = select(tables, grants.c.member).join(grants).where(grants.c.key == key)
        with self.database.reading() as connection:
            found = connection.execute(query.order_by(tables.c.updated.desc()).limit(LISTED_TABLES)).mappings().all()
        access: dict[str, list[Grant]] = {}
        for row in found:
            access.setdefault(row["id"], []).append(Grant(key, row["member"]))
        distinct = {row["id"]: row for row in found}.values()
        return [(rows.read_heading(row, access[row["id"]]), rows.read_progress(row)) for row in distinct]

    def tables_with_bots_due(self) -> list[str]:
        with self.database.reading() as connection:
            return list(connection.scalars(select(tables.c.id).where(tables.c.bots_due)))


def _knows(connection: Connection, key: Key) -> bool:
    return connection.scalar(select(tokens.c.key).where(tokens.c.key == key)) is not None


def _write_change(connection: Connection, old: Table, new: Table) -> bool:
    if not connection.execute(
        _UPDATE_TABLE, {"table": old.id, "expected": old.version, **rows.table_row(new)}
    ).rowcount:
        return False
    if new.chosen_set is not old.chosen_set:
        connection.execute(update(sets).where(sets.c.table_id == new.id).values(chosen=rows.set_text(new.chosen_set)))
    if new.corrections != old.corrections:
        connection.execute(delete(moves).where(moves.c.table_id == new.id, moves.c.number > len(new.log)))
    if old.state is None:
        _write_played_set(connection, new)
    _write_moves(connection, new, len(old.log))
    _write_grants(connection, new, old.grants)
    if new.chat != old.chat:
        _write_chat(connection, new, old.chat[-1].number if old.chat else 0)
    return True


def _write_played_set(connection: Connection, table: Table) -> None:
    if table.state is not None:
        played = rows.set_text(table.state.set)
        connection.execute(update(sets).where(sets.c.table_id == table.id).values(played=played))


def _write_moves(connection: Connection, table: Table, stored: int) -> None:
    if added := [
        {"table_id": table.id, "number": number, "notation": entry.text, "request": entry.request}
        for number, entry in enumerate(table.log[stored:], stored + 1)
    ]:
        connection.execute(_INSERT_MOVES, added)


def _write_grants(connection: Connection, table: Table, stored: frozenset[Grant]) -> None:
    for key, member in stored - table.grants:
        connection.execute(delete(grants).filter_by(table_id=table.id, key=key, member=member))
    for key, member in table.grants - stored:
        if not _knows(connection, key):
            connection.execute(insert(tokens), {"key": key, "created": table.updated})
        connection.execute(insert(grants), {"table_id": table.id, "key": key, "member": member})


def _write_chat(connection: Connection, table: Table, last_stored: int) -> None:
    added = [{"table_id": table.id, **line._asdict()} for line in table.chat if line.number > last_stored]
    connection.execute(insert(chat), added)
    connection.execute(delete(chat).where(chat.c.table_id == table.id, chat.c.number < table.chat[0].number))
