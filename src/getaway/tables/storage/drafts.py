"""Reviews under way. Their steps are stored as they are made, so any process can show them, and carry on from them.

One claim at a time may add to a draft. Each function is one transaction, and blocks.
"""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, insert, select, update
from sqlalchemy.exc import IntegrityError

from getaway.coach.messages import Report
from getaway.tables.domain.model import Table
from getaway.tables.storage.rows import in_utc
from getaway.tables.storage.schema import draft_steps, drafts, reviews, tables
from getaway.tables.storage.store import Store

CLAIM_TIME = timedelta(seconds=60)
"""A claim that has added nothing for so long is given up, even if its process lives."""

StepTexts = tuple[str, str]
"""A step and the rest of its `Judged`, as JSON, which a server passes on without reading it."""


class Claim(NamedTuple):
    table: str
    id: str
    steps: int
    """How many the draft had."""


class Draft(NamedTuple):
    share: float = 0.0
    steps: Sequence[str] = ()
    process: str | None = None
    """The one whose claim holds, if it lives."""


def read(store: Store, table: Table, first_step: int) -> Report | Draft:
    """The finished review if there is one, and else the draft with its steps from that index on."""
    which = {"table_id": table.id, "corrections": table.corrections}
    with store.database.reading() as connection:
        report: Report | None = connection.scalar(select(reviews.c.report).filter_by(**which))
        if report is not None:
            return report
        if not (row := connection.execute(select(drafts).filter_by(**which)).first()):
            return Draft()
        query = select(draft_steps.c.step).filter_by(table_id=table.id).order_by(draft_steps.c.number)
        steps = connection.scalars(query.where(draft_steps.c.number >= min(first_step, row.steps))).all()
    return Draft(row.share, steps, None if _has_lapsed(row.renewed) else row.process)


def claim(store: Store, table: Table, lives: Callable[[str], bool]) -> Claim | None:
    """None if another process has it, if the review is done, or if the table is no longer as given."""
    which = {"table_id": table.id, "corrections": table.corrections}
    mine = {"claim": secrets.token_hex(16), "process": store.process, "renewed": datetime.now(UTC)}
    with store.database.writing() as connection:
        stored = connection.execute(select(tables).filter_by(id=table.id).with_for_update()).first()
        if not stored or (in_utc(stored.created), stored.setup.get("corrections", 0)) != (
            table.created,
            table.corrections,
        ):
            return None
        row = connection.execute(select(drafts).filter_by(table_id=table.id).with_for_update()).first()
        if connection.scalar(select(exists(select(reviews.c.table_id).filter_by(**which)))):
            return None
        if row is None:
            connection.execute(insert(drafts), {**which, **mine, "steps": 0, "share": 0})
        elif row.process in (None, store.process) or _has_lapsed(row.renewed) or not lives(row.process):
            connection.execute(update(drafts).filter_by(table_id=table.id).values(mine))
        else:
            return None
    return Claim(table.id, str(mine["claim"]), row.steps if row else 0)


def add(store: Store, claim: Claim, steps: Sequence[StepTexts], done: int, total: int) -> bool:
    """`done` counts these too. False if the claim is lost: to another process, to a take-back, or with the table."""
    with store.database.writing() as connection:
        if not _change(connection, claim, steps=done, share=done / total if total else 1, renewed=datetime.now(UTC)):
            return False
        if added := [
            {"table_id": claim.table, "number": number, "step": step, "rest": rest}
            for number, (step, rest) in enumerate(steps, done - len(steps))
        ]:
            connection.execute(insert(draft_steps), added)
    return True


def all_steps(store: Store, table_id: str) -> list[StepTexts]:
    query = select(draft_steps.c.step, draft_steps.c.rest).filter_by(table_id=table_id).order_by(draft_steps.c.number)
    with store.database.reading() as connection:
        return [(row.step, row.rest) for row in connection.execute(query)]


def finish(store: Store, claim: Claim, report: Report) -> None:
    """The review takes the draft's place, unless the claim is lost."""
    with suppress(IntegrityError), store.database.writing() as connection:
        # The table's row first, as everywhere, so that deleting it cannot deadlock with this.
        connection.execute(select(tables.c.id).filter_by(id=claim.table).with_for_update())
        ending = delete(drafts).filter_by(table_id=claim.table, claim=claim.id).returning(drafts.c.corrections)
        if (corrections := connection.scalar(ending)) is not None:
            connection.execute(insert(reviews), {"table_id": claim.table, "corrections": corrections, "report": report})


def release(store: Store, claim: Claim) -> None:
    """The steps stay for whoever claims it next."""
    with store.database.writing() as connection:
        _change(connection, claim, process=None)


def _change(connection: Connection, claim: Claim, **values: object) -> bool:
    changing = update(drafts).filter_by(table_id=claim.table, claim=claim.id).values(values)
    return bool(connection.execute(changing).rowcount)


def _has_lapsed(renewed: datetime) -> bool:
    return datetime.now(UTC) - in_utc(renewed) > CLAIM_TIME
