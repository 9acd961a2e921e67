"""Reading and writing tables. Each method is one transaction, and blocks."""

import json
import logging
import secrets
from collections.abc import Sequence
from datetime import datetime
from itertools import compress, takewhile
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, bindparam, delete, desc, insert, select, union_all, update

from getaway.coach.messages import Report
from getaway.core.errors import GetawayError
from getaway.core.protocol import Json
from getaway.registry import find_game
from getaway.tables.domain.errors import StorageError
from getaway.tables.domain.model import CHECKPOINT_EVERY, Grant, Heading, Progress, Status, Table
from getaway.tables.domain.tokens import Key
from getaway.tables.storage import outcomes, rows
from getaway.tables.storage.checkpoints import edition, rows_after
from getaway.tables.storage.database import Database
from getaway.tables.storage.loading import Loading
from getaway.tables.storage.running_time import RunningTime
from getaway.tables.storage.schema import (
    chat,
    checkpoints,
    drafts,
    former_grants,
    grants,
    moves,
    reviews,
    server,
    sets,
    tables,
    tokens,
)

CHANGED = "changed"
DELETED_AT_ONCE = 50
LISTED_TABLES = 100

# Built once, since every move runs them.
_UPDATE_TABLE = update(tables).where(tables.c.id == bindparam("table"), tables.c.version == bindparam("expected"))
_INSERT_MOVES = insert(moves)
_VERSION = select(tables.c.version, tables.c.created).where(tables.c.id == bindparam("table"))
_TABLE = select(tables, sets).join(sets).where(tables.c.id == bindparam("table"))
_GRANTS = select(grants.c.key, grants.c.member).where(grants.c.table_id == bindparam("table"))
_MOVES = (
    select(moves.c.notation, moves.c.request, moves.c.maker)
    .where(moves.c.table_id == bindparam("table"), moves.c.number > bindparam("after"))
    .order_by(moves.c.number)
)
_CHECKPOINTS = (
    select(checkpoints.c.number, checkpoints.c.content)
    .where(checkpoints.c.table_id == bindparam("table"), checkpoints.c.edition == bindparam("edition"))
    .order_by(checkpoints.c.number)
)
_CHAT = select(chat).where(chat.c.table_id == bindparam("table")).order_by(chat.c.number)
_own = select(grants.c.table_id, grants.c.member).where(grants.c.key == bindparam("key"))
_ended = _own.add_columns(grants.c.closed).where(grants.c.closed.is_not(None)).order_by(grants.c.closed.desc())
_unended = _own.add_columns(tables.c.updated).join(tables).where(grants.c.closed.is_(None))
_latest = union_all(_ended.limit(LISTED_TABLES).subquery().select(), _unended).order_by(desc("closed"))
_listed = _latest.limit(LISTED_TABLES).subquery()
_LISTED = select(tables, _listed.c.member).join(_listed, _listed.c.table_id == tables.c.id)
_LISTED = _LISTED.order_by(_listed.c.closed.desc())

logger = logging.getLogger(__name__)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        with database.reading() as connection:
            row = connection.execute(select(server)).one()
        if row.outcomes_edition != outcomes.EDITION:
            outcomes.bring_up_to_date(database)
        self.id: str = row.id
        self.secret: str = row.secret
        self.push_key: str = row.push_key
        self.running_time = RunningTime(database)
        self.process = secrets.token_hex(4)
        """Tells this process from others on the database."""

    def add(self, table: Table, follows: str | None = None) -> bool:
        """Store a new table; False if its id is there already. A rematch has the names of the table that it follows."""
        row = rows.new_table_row(table)
        with self.database.writing() as connection:
            if not connection.execute(self.database.insert_if_new(tables).returning(tables.c.id), row).first():
                return False
            connection.execute(insert(sets), {"table_id": table.id, "chosen": rows.set_text(table.chosen_set)})
            _write_played_set(connection, table)
            _write_moves(connection, [(table, 0)])
            self._write_grants(connection, table, frozenset())
            outcomes.note(self.database, connection, table)
            if follows:
                former = connection.execute(select(former_grants).filter_by(table_id=follows)).mappings()
                if inherited := [{**grant, "table_id": table.id} for grant in former]:
                    connection.execute(insert(former_grants), inherited)
        return True

    def add_alike(self, connection: Connection, new: Sequence[Table]) -> None:
        """In this transaction, store many tables that have just begun, with one set and with known players."""
        texts = {"chosen": rows.set_text(new[0].chosen_set), "played": rows.set_text(new[0].position.set)}
        connection.execute(insert(tables), [rows.new_table_row(table) for table in new])
        connection.execute(insert(sets), [{"table_id": table.id, **texts} for table in new])
        held = [{"table_id": table.id, "key": key, "member": member} for table in new for key, member in table.grants]
        connection.execute(insert(grants), held)
        _write_moves(connection, [(table, 0) for table in new])

    def save(self, changes: Sequence[tuple[Table, Table]]) -> list[bool]:
        """Store changes, each as (old, new). False, with nothing written, where `old` is no longer what is stored."""
        with self.database.writing() as connection:
            results = [self._write_change(connection, old, new) for old, new in changes]
            saved = list(compress(changes, results))
            _write_moves(connection, [(new, _moves_in_common(old, new)) for old, new in saved if new.kept])
            self._announce_changes(connection, [(new.id, new.version) for _, new in saved])
        return results

    def delete_old(self, before: datetime) -> list[str]:
        """Delete some of the tables that last changed before then, few enough to hold up no move.

        A club's finished games stay for as long as it plays on, since its standings follow from them.
        """
        recent = tables.alias()
        playing_on = select(recent.c.club).where(recent.c.updated >= before, recent.c.club.is_not(None))
        in_standings = (
            tables.c.club.is_not(None) & (tables.c.status == Status.OVER.value) & tables.c.club.in_(playing_on)
        )
        old = (tables.c.updated < before) & ~in_standings
        some = select(tables.c.id).where(old).limit(DELETED_AT_ONCE).with_for_update(skip_locked=True)
        with self.database.writing() as connection:
            found = connection.execute(some.add_columns(tables.c.version)).all()
            ids = [table_id for table_id, _ in found]
            connection.execute(delete(tables).where(tables.c.id.in_(ids)))
            self._announce_changes(connection, [(table_id, version + 1) for table_id, version in found])
        return ids

    def touch(self, connection: Connection, which: ColumnElement[bool]) -> list[str]:
        """Give tables a new version, for a change to their rows in this transaction. Rooms must then be reloaded."""
        # Locked in the order in which moves lock them, so that the two cannot deadlock.
        connection.execute(select(tables.c.id).where(which).order_by(tables.c.id).with_for_update()).all()
        touching = update(tables).where(which).values(version=tables.c.version + 1)
        found = [(row.id, row.version) for row in connection.execute(touching.returning(tables.c.id, tables.c.version))]
        self._announce_changes(connection, found)
        return [table_id for table_id, _ in found]

    def announce(self, messages: Sequence[str]) -> None:
        with self.database.writing() as connection:
            self.database.announce(connection, messages)

    def check(self) -> None:
        with self.database.reading() as connection:
            connection.execute(select(server.c.id))

    def is_current(self, table: Table) -> bool:
        with self.database.reading() as connection:
            row = connection.execute(_VERSION, {"table": table.id}).mappings().first()
        return row is not None and _is_same_table(row, table) and row["version"] <= table.version

    def load(self, table_id: str, known: Table | None = None) -> Table | None:
        """All at once, which a server leaves to `Hall.load`."""
        loading = self.begin_loading(table_id, known)
        while loading and not loading.done:
            loading.step()
        return loading.table if loading else None

    def begin_loading(self, table_id: str, known: Table | None = None) -> Loading | None:
        """Reads the rows, and takes the first step. Only the moves that a known version of it lacks are read."""
        which = {"table": table_id}
        with self.database.reading() as connection:
            row = connection.execute(_TABLE, which).mappings().first()
            if row is None:
                return None
            if known and _is_same_table(row, known) and row["version"] == known.version:
                return Loading(known)
            if known and not (_is_same_table(row, known) and row["setup"].get("corrections", 0) == known.corrections):
                known = None
            access = [Grant(key, member) for key, member in connection.execute(_GRANTS, which)]
            log = connection.execute(_MOVES, {**which, "after": len(known.log) if known else 0}).all()
            stored: Sequence[Sequence[Any]] = ()
            if len(log) > CHECKPOINT_EVERY and not (known and known.log):
                stored = connection.execute(_CHECKPOINTS, {**which, "edition": edition(find_game(row["game"]))}).all()
            lines = connection.execute(_CHAT, which).mappings().all()
        try:
            loading = Loading(rows.read_table(row, access, lines, known), log, stored)
        except GetawayError as error:
            logger.error("Table %s does not replay: %s", table_id, error)
            raise StorageError("this table's stored game is damaged") from error
        loading.step()
        return loading

    def add_checkpoints(self, table: Table, made: Sequence[Json]) -> None:
        """In place of any that were of no use, unless the table has been deleted."""
        with self.database.writing() as connection:
            row = connection.execute(_VERSION.with_for_update(), {"table": table.id}).mappings().first()
            if row and _is_same_table(row, table):
                replaced = checkpoints.c.number.between(made[0]["number"], made[-1]["number"])
                connection.execute(delete(checkpoints).where(checkpoints.c.table_id == table.id, replaced))
                connection.execute(insert(checkpoints), made)

    def review(self, table_id: str, corrections: int) -> Report | None:
        query = select(reviews.c.report).filter_by(table_id=table_id, corrections=corrections)
        with self.database.reading() as connection:
            report: Report | None = connection.scalar(query)
        return report

    def tables_of(self, key: Key) -> list[tuple[Heading, Progress]]:
        """A token's tables, last changed first. A heading has only this token's grants."""
        with self.database.reading() as connection:
            found = connection.execute(_LISTED, {"key": key}).mappings().all()
        return rows.read_listings(found, key)

    def tables_with_bots_due(self, since: datetime) -> list[str]:
        """Those that have been waiting since then, or longer."""
        with self.database.reading() as connection:
            found = connection.execute(select(tables.c.id, tables.c.updated).where(tables.c.bots_due))
            return [table_id for table_id, updated in found if rows.in_utc(updated) <= since]

    def _announce_changes(self, connection: Connection, versions: Sequence[tuple[str, int]]) -> None:
        if self.database.shared:
            self.database.announce(connection, [json.dumps([self.process, CHANGED, *version]) for version in versions])

    def _write_change(self, connection: Connection, old: Table, new: Table) -> bool:
        """All but its new moves."""
        expected = {"table": old.id, "expected": old.version}
        if not connection.execute(_UPDATE_TABLE, {**expected, **rows.table_row(new, old)}).rowcount:
            return False
        if not new.kept:
            connection.execute(delete(tables).where(tables.c.id == new.id))
            return True
        if new.chosen_set is not old.chosen_set:
            chosen = rows.set_text(new.chosen_set)
            connection.execute(update(sets).where(sets.c.table_id == new.id).values(chosen=chosen))
        if new.corrections != old.corrections:
            connection.execute(
                delete(moves).where(moves.c.table_id == new.id, moves.c.number > _moves_in_common(old, new))
            )
        if old.ended and new.corrections != old.corrections:
            connection.execute(delete(drafts).where(drafts.c.table_id == new.id))
        if old.state is None:
            _write_played_set(connection, new)
        if new.grants is not old.grants:
            self._write_grants(connection, new, old.grants)
        if old.ended or new.ended or new.grants is not old.grants:
            outcomes.note(self.database, connection, new)
        for request in set(new.seat_requests).difference(old.seat_requests):
            self._write_token(connection, request.key, new.updated)
        if new.chat != old.chat:
            _write_chat(connection, new, old.chat[-1].number if old.chat else 0)
        return True

    def _write_token(self, connection: Connection, key: Key, now: datetime) -> None:
        """A key that is new here is that of a new player's first device."""
        connection.execute(self.database.insert_if_new(tokens), {"key": key, "player": key, "created": now})

    def _write_grants(self, connection: Connection, table: Table, stored: frozenset[Grant]) -> None:
        for key, member in stored - table.grants:
            grant = {"table_id": table.id, "key": key, "member": member}
            connection.execute(delete(grants).filter_by(**grant))
            connection.execute(self.database.insert_if_new(former_grants), grant)
        for key, member in sorted(table.grants - stored):
            self._write_token(connection, key, table.updated)
            connection.execute(insert(grants), {"table_id": table.id, "key": key, "member": member})


def _is_same_table(row: RowMapping, table: Table) -> bool:
    """An id that a client chose can come again after its table was deleted."""
    return rows.in_utc(row["created"]) == table.created


def _moves_in_common(old: Table, new: Table) -> int:
    if new.corrections == old.corrections:
        return len(old.log)
    return sum(1 for _ in takewhile(lambda pair: pair[0] is pair[1], zip(old.log, new.log, strict=False)))


def _write_played_set(connection: Connection, table: Table) -> None:
    if table.state is not None:
        played = rows.set_text(table.state.set)
        connection.execute(update(sets).where(sets.c.table_id == table.id).values(played=played))


def _write_moves(connection: Connection, logs: Sequence[tuple[Table, int]]) -> None:
    """Each table comes with the number of its moves that are stored already."""
    if added := [
        {"table_id": table.id, "number": number, **rows.move_row(entry)}
        for table, stored in logs
        for number, entry in enumerate(table.log[stored:], stored + 1)
    ]:
        connection.execute(_INSERT_MOVES, added)
    if reached := [row for table, stored in logs for row in rows_after(table, stored)]:
        connection.execute(insert(checkpoints), reached)


def _write_chat(connection: Connection, table: Table, last_stored: int) -> None:
    added = [{"table_id": table.id, **line._asdict()} for line in table.chat if line.number > last_stored]
    connection.execute(insert(chat), added)
    connection.execute(delete(chat).where(chat.c.table_id == table.id, chat.c.number < table.chat[0].number))
