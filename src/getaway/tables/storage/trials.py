"""The stored reports of tests of sets. Each function is one transaction, and blocks."""

from datetime import UTC, datetime

from sqlalchemy import delete, insert, select, update

from getaway.lab.running.trial import TrialReport
from getaway.tables.storage.schema import trials
from getaway.tables.storage.store import Store

MOST_KEPT = 100


def add(store: Store, trial_id: str, report: TrialReport) -> None:
    row = {"id": trial_id, "process": store.process, "report": report, "created": datetime.now(UTC)}
    latest = select(trials.c.id).order_by(trials.c.created.desc()).limit(MOST_KEPT)
    with store.database.writing() as connection:
        connection.execute(insert(trials), row)
        connection.execute(delete(trials).where(trials.c.id.not_in(latest)))


def save(store: Store, trial_id: str, report: TrialReport) -> bool:
    """Store a newer report. False if the trial has been dropped."""
    with store.database.writing() as connection:
        return bool(connection.execute(update(trials).filter_by(id=trial_id).values(report=report)).rowcount)


def find(store: Store, trial_id: str) -> tuple[str, TrialReport] | None:
    """The process that plays the trial, and its report."""
    with store.database.reading() as connection:
        row = connection.execute(select(trials.c.process, trials.c.report).filter_by(id=trial_id)).first()
    return (row.process, row.report) if row else None


def drop(store: Store, trial_id: str) -> None:
    with store.database.writing() as connection:
        connection.execute(delete(trials).filter_by(id=trial_id))
