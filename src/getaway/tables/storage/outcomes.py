"""What is noted of a table so that nobody need read it: its outcome, and on each grant what a player's lists go by.

All of it follows from the table's own rows, and is written in the same transaction.
"""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from getaway.core.errors import GetawayError
from getaway.core.protocol import GameSet, Json
from getaway.tables.domain.ladders import climb_of, climbers
from getaway.tables.domain.model import Grant, Heading, Progress, Status, Table
from getaway.tables.domain.outcomes import Outcome, outcome_of, part_in
from getaway.tables.domain.playing import play
from getaway.tables.storage import climbs, rows
from getaway.tables.storage.database import Database
from getaway.tables.storage.schema import grants, outcomes, server, sets, tables

EDITION = 4
"""Raise it with any change to what is noted, or to a ladder. The next start then notes every table anew."""
TABLES_AT_ONCE = 500

_NOTE_GRANT = update(grants).filter_by(table_id=bindparam("table"), key=bindparam("who"), member=bindparam("as"))

logger = logging.getLogger(__name__)


class _Stored(NamedTuple):
    table: Heading
    progress: Progress
    played: GameSet | None


def read(connection: Connection, *conditions: ColumnElement[bool]) -> list[Outcome]:
    """In the order in which the games ended."""
    query = select(outcomes).where(*conditions).order_by(outcomes.c.ended, outcomes.c.table_id)
    return [msgspec.convert([*row[:2], rows.in_utc(row.ended), *row[3:]], Outcome) for row in connection.execute(query)]


def note(database: Database, connection: Connection, table: Table) -> None:
    """After the table and its grants have been written."""
    _write(database, connection, [_Stored(table, play.progress(table), table.state.set if table.state else None)])


def note_stored(database: Database, connection: Connection, table_ids: Collection[str]) -> None:
    """After a change to these tables' rows in the database itself."""
    ids = sorted(table_ids)
    for start in range(0, len(ids), TABLES_AT_ONCE):
        _write(database, connection, list(_read_stored(connection, ids[start : start + TABLES_AT_ONCE])))


def bring_up_to_date(database: Database) -> None:
    """Note the tables that an earlier release has stored: all, or if it is cut short, none."""
    with database.writing() as connection:
        database.take_time(connection)
        if connection.scalar(select(server.c.outcomes_edition).with_for_update()) == EDITION:
            return
        note_stored(database, connection, connection.scalars(select(tables.c.id)).all())
        connection.execute(update(server).values(outcomes_edition=EDITION))


def _read_stored(connection: Connection, table_ids: Sequence[str]) -> Iterator[_Stored]:
    access = defaultdict(list)
    held = select(grants.c.table_id, grants.c.key, grants.c.member).where(grants.c.table_id.in_(table_ids))
    for table_id, key, member in connection.execute(held):
        access[table_id].append(Grant(key, member))
    query = select(tables, sets.c.played).join(sets).where(tables.c.id.in_(table_ids))
    for row in connection.execute(query).mappings():
        try:
            played = rows.read_set(row["game"], row["played"]) if row["played"] else None
            yield _Stored(rows.read_heading(row, access[row["id"]]), rows.read_progress(row), played)
        except (GetawayError, ValueError) as error:
            logger.error("Table %s is damaged, and counts in no results: %s", row["id"], error)


def _write(database: Database, connection: Connection, stored: Sequence[_Stored]) -> None:
    earlier = delete(outcomes).where(outcomes.c.table_id.in_([table.id for table, *_ in stored]))
    ended = {row.table_id: row.ended for row in connection.execute(earlier.returning(*outcomes.c["table_id", "ended"]))}
    finished, noted = [], []
    for table, progress, played in stored:
        outcome = outcome_of(table, progress, played) if played and table.status is Status.OVER else None
        if outcome:
            # Chat and a rematch change a table after its end.
            first = outcome._replace(ended=rows.in_utc(ended.get(table.id, outcome.ended)))
            finished.append(dict(zip(outcomes.c.keys(), first, strict=True)))
        if played and outcome and (climb := climb_of(table, progress, played)) and climb.stars:
            for key in climbers(table):
                climbs.add(database, connection, key, table.kind.name, climb)
        noted += [_grant_row(table, grant, outcome) for grant in sorted(table.grants)]
    if finished:
        connection.execute(insert(outcomes), finished)
    if noted:
        connection.execute(_NOTE_GRANT, noted)


def _grant_row(table: Heading, grant: Grant, outcome: Outcome | None) -> Json:
    first = grant.member == min(table.members(grant.key))
    return {
        "table": table.id,
        "who": grant.key,
        "as": grant.member,
        "game": table.kind.name,
        "day": table.day.toordinal() if table.day else None,
        "closed": table.updated if table.ended else None,
        "part": rows.part_text(part_in(outcome, table, grant.key)) if outcome and first else None,
    }
