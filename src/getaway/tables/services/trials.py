"""Tests of sets. They take turns of half a second in one process, and any server can report on them."""

import asyncio
import logging
import secrets
from contextlib import suppress

from getaway.lab.running.trial import GAMES, Trial, TrialReport, play_slice
from getaway.tables.domain.errors import Reason, Refusal, StorageError
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.tasks import cancel_all
from getaway.tables.storage import trials as stored
from getaway.workers.process import WorkerError
from getaway.workers.shared_pool import SharedPool

MOST_UNFINISHED = 3
SLICE_LIMIT = 45
"""Seconds after which a move that does not end is given up, and its trial with it."""

logger = logging.getLogger(__name__)


class Trials:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._workers = SharedPool(1, time_limit=SLICE_LIMIT)
        self._starting = asyncio.Lock()
        self._unfinished: dict[str, asyncio.Task[None]] = {}

    async def start(self, trial: Trial) -> str:
        async with self._starting:
            if len(self._unfinished) >= MOST_UNFINISHED:
                raise Refusal(Reason.BUSY, "the server is testing other sets; try again in a minute")
            trial_id = secrets.token_hex(12)
            await self._hall.write(stored.add, self._hall.store, trial_id, trial.report())
            self._unfinished[trial_id] = asyncio.create_task(self._play(trial_id, trial))
        return trial_id

    async def report(self, trial_id: str) -> TrialReport | None:
        """One that was cut short counts as done, with the figures that it had."""
        running_here = trial_id in self._unfinished
        found = await self._hall.read(stored.find, self._hall.store, trial_id) if trial_id.isalnum() else None
        if found is None:
            return None
        process, report = found
        running = running_here if process == self._hall.store.process else self._hall.peers.lives(process)
        return report if running else _cut_short(report)

    async def drop(self, trial_id: str) -> None:
        if task := self._unfinished.pop(trial_id, None):
            task.cancel()
        if trial_id.isalnum():
            await self._hall.write(stored.drop, self._hall.store, trial_id)

    async def close(self) -> None:
        await cancel_all(self._unfinished.values)
        await self._workers.close()

    async def _play(self, trial_id: str, trial: Trial) -> None:
        try:
            while trial.share < 1:
                trial = await self._workers.run(trial_id, play_slice, trial)
                if not await self._hall.write(stored.save, self._hall.store, trial_id, trial.report()):
                    return  # It was dropped through another process.
        except (WorkerError, StorageError) as error:
            logger.warning("The test of a set was cut short: %s", error)
            with suppress(StorageError):
                await self._hall.write(stored.save, self._hall.store, trial_id, _cut_short(trial.report()))
        finally:
            self._unfinished.pop(trial_id, None)


def _cut_short(report: TrialReport) -> TrialReport:
    return {**report, "done": True, "share": 1.0, "planned": GAMES}
