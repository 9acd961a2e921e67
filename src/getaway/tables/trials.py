"""Tests of sets. They take turns in one process, and any server can report on them."""

import asyncio
import logging
import secrets
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy import delete, insert, select, update

from getaway.core.protocol import Json
from getaway.lab.running.trial import Trial, play_slice
from getaway.tables.errors import Reason, Refusal, StorageError
from getaway.tables.hall import Hall
from getaway.tables.storage.schema import trials
from getaway.workers.pool import WorkerPool
from getaway.workers.process import WorkerError

MOST_UNFINISHED = 3
MOST_KEPT = 100
SLICE_LIMIT = 45
"""Seconds after which a game that does not end is given up, and its trial with it."""

logger = logging.getLogger(__name__)


class Trials:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._database = hall, hall.store.database
        self._workers = WorkerPool(1, time_limit=SLICE_LIMIT)
        self._turn = asyncio.Lock()
        self._starting = asyncio.Lock()
        self._unfinished: dict[str, asyncio.Task[None]] = {}

    async def start(self, trial: Trial) -> str:
        async with self._starting:
            if len(self._unfinished) >= MOST_UNFINISHED:
                raise Refusal(Reason.BUSY, "the server is testing other sets; try again in a minute")
            trial_id = secrets.token_hex(12)
            await self._hall.write(self._add, trial_id, _report(trial))
            self._unfinished[trial_id] = asyncio.create_task(self._play(trial_id, trial))
        return trial_id

    async def report(self, trial_id: str) -> Json | None:
        """One that was cut short counts as done, with the figures that it had."""
        running_here = trial_id in self._unfinished
        found = await self._hall.read(self._find, trial_id) if trial_id.isalnum() else None
        if found is None:
            return None
        process, report = found
        running = running_here if process == self._hall.store.process else self._hall.peers.lives(process)
        return report if running else {**report, "done": True, "share": 1.0}

    async def drop(self, trial_id: str) -> None:
        if task := self._unfinished.pop(trial_id, None):
            task.cancel()
        if trial_id.isalnum():
            await self._hall.write(self._delete, trial_id)

    async def close(self) -> None:
        tasks = list(self._unfinished.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._workers.close()

    async def _play(self, trial_id: str, trial: Trial) -> None:
        try:
            async with self._turn:
                while trial.share < 1:
                    trial = await self._workers.run(play_slice, trial)
                    if not await self._hall.write(self._update, trial_id, _report(trial)):
                        return  # It was dropped through another process.
        except (WorkerError, StorageError) as error:
            logger.warning("The test of a set was cut short: %s", error)
            with suppress(StorageError):
                await self._hall.write(self._update, trial_id, {**_report(trial), "done": True, "share": 1.0})
        finally:
            self._unfinished.pop(trial_id, None)

    def _add(self, trial_id: str, report: Json) -> None:
        row = {"id": trial_id, "process": self._hall.store.process, "report": report, "created": datetime.now(UTC)}
        latest = select(trials.c.id).order_by(trials.c.created.desc()).limit(MOST_KEPT)
        with self._database.writing() as connection:
            connection.execute(insert(trials), row)
            connection.execute(delete(trials).where(trials.c.id.not_in(latest)))

    def _update(self, trial_id: str, report: Json) -> bool:
        with self._database.writing() as connection:
            return bool(connection.execute(update(trials).filter_by(id=trial_id).values(report=report)).rowcount)

    def _find(self, trial_id: str) -> tuple[str, Json] | None:
        with self._database.reading() as connection:
            row = connection.execute(select(trials.c.process, trials.c.report).filter_by(id=trial_id)).first()
        return (row.process, row.report) if row else None

    def _delete(self, trial_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(trials).filter_by(id=trial_id))


def _report(trial: Trial) -> Json:
    return {"done": trial.share >= 1, "share": trial.share, **trial.to_data()}
