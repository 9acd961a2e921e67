"""A clock that runs only while some server on the database does. Deadlines are stored by it."""

import time
from typing import NamedTuple

from sqlalchemy import select, update

from getaway.tables.storage.database import Database
from getaway.tables.storage.schema import server, tables

TICK_SECONDS = 3.0
LONGEST_TICK = 5.0
"""The clock stops when nobody has stored it for so long, be it after a kill, in a laptop's sleep or in a backup."""

_READING = select(server.c.running_time, server.c.ticked)
_DEADLINES = select(tables.c.id, tables.c.deadline).where(tables.c.deadline.is_not(None))


class _Reading(NamedTuple):
    seconds: float
    ticked: float
    """When it was stored, as a Unix time."""

    def at(self, moment: float) -> float:
        return self.seconds + min(max(moment - self.ticked, 0), LONGEST_TICK)


class RunningTime:
    """All but `now` is one transaction, and blocks."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.next_deadline()

    def now(self) -> float:
        return self._reading.at(time.time())

    def next_deadline(self) -> float | None:
        """It also reads the clock, which another process may have moved on."""
        with self._database.reading() as connection:
            self._reading = _Reading(*connection.execute(_READING).one())
            first = connection.execute(_DEADLINES.order_by(tables.c.deadline).limit(1)).first()
        return first.deadline if first else None

    @property
    def needs_tick(self) -> bool:
        return abs(time.time() - self._reading.ticked) >= TICK_SECONDS  # The machine's clock may have been put back.

    def tick(self) -> None:
        """Keep it going, unless another process just has."""
        last, moment = self._reading, time.time()
        change = update(server).filter_by(ticked=last.ticked).values(running_time=last.at(moment), ticked=moment)
        with self._database.writing() as connection:
            connection.execute(change)
            reading = _Reading(*connection.execute(_READING).one())
        self._reading = reading

    def overdue(self) -> list[str]:
        """The tables at which someone's time is up."""
        with self._database.reading() as connection:
            return list(connection.scalars(_DEADLINES.where(tables.c.deadline <= self.now())))
