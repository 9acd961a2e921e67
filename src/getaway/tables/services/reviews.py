"""Reviews of ended games: made piece by piece, shown as they grow, and stored when they are done."""

import asyncio
from dataclasses import dataclass, field
from typing import Literal

from typing_extensions import TypeAliasType

from getaway.coach.messages import Findings, Report, Step
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import Table
from getaway.tables.domain.records import record_of
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.tasks import cancel_all
from getaway.tables.services import coach_jobs
from getaway.tables.services.coach import CoachService

MAX_REVIEWS = 8
PIECE_SECONDS = 0.4


class FinishedReview(Report):
    done: Literal[True]
    share: float


class UnfinishedReview(Findings):
    done: Literal[False]
    share: float
    """How far it has got, from 0 to 1."""
    start: None
    luck: None
    error: None
    result: None
    drift: None
    compiling: bool
    """It waits for the coach to be compiled, which happens only once."""


Review = TypeAliasType("Review", FinishedReview | UnfinishedReview)


@dataclass
class _Job:
    steps: list[Step] = field(default_factory=list)
    share: float = 0.0
    task: asyncio.Task[None] = field(init=False)


class Reviews:
    """Makes the reviews. Those under way take turns, so a long match holds up no short one."""

    def __init__(self, hall: Hall, coach: CoachService) -> None:
        self._hall, self._coach = hall, coach
        self._jobs: dict[tuple[str, int], _Job] = {}
        self._turn = asyncio.Lock()

    async def of(self, table: Table) -> Review:
        """The review as far as it has got. It is started if need be."""
        if not table.ended:
            raise Refusal(Reason.NOT_OVER, "a game is reviewed once it is over")
        if table.state is None:
            raise Refusal(Reason.NOT_STARTED, "this game never started")
        name = (table.id, table.corrections)
        job = self._jobs.get(name)
        if job is None or job.task.done():
            if job:
                del self._jobs[name]
                job.task.result()
            if stored := await self._hall.read(self._hall.store.review, *name):
                return {"done": True, "share": 1.0, **await self._up_to_date(table, stored)}
            job = self._jobs.get(name) or self._start(name, table)
        return {
            "done": False,
            "share": job.share,
            "range": table.kind.value_range,
            "start": None,
            "luck": None,
            "error": None,
            "result": None,
            "drift": None,
            "seats": [],
            "steps": job.steps,
            "key": [],
            "compiling": self._coach.is_compiling(table.kind.name),
        }

    async def close(self) -> None:
        await cancel_all(lambda: [job.task for job in self._jobs.values()])

    async def _up_to_date(self, table: Table, stored: Report) -> Report:
        """Release 0.1 stored no summaries. They are added on the way out, and what it stored stays as it is."""
        if "summaries" in stored:
            return stored
        async with self._turn:
            return await self._coach.run(table.kind.name, coach_jobs.update_report, await _record(table), stored)

    def _start(self, name: tuple[str, int], table: Table) -> _Job:
        if len(self._jobs) >= MAX_REVIEWS:
            self._jobs = {other: job for other, job in self._jobs.items() if not job.task.done()}
        if len(self._jobs) >= MAX_REVIEWS:
            raise Refusal(Reason.BUSY, "the coach is reviewing other games; try again in a moment")
        job = self._jobs[name] = _Job()
        job.task = asyncio.create_task(self._review(job, table))
        return job

    async def _review(self, job: _Job, table: Table) -> None:
        game, coach = table.kind.name, self._coach
        record = await _record(table)
        await asyncio.shield(coach.warm_up(game))
        while job.share < 1:
            async with self._turn:
                steps, total = await coach.run(game, coach_jobs.review_steps, record, len(job.steps), PIECE_SECONDS)
            job.steps += steps
            job.share = len(job.steps) / total if total else 1.0
        async with self._turn:
            report = await coach.run(game, coach_jobs.review_report, record, job.steps)
        await self._hall.write(self._hall.store.add_review, table, report)


async def _record(table: Table) -> str:
    return await asyncio.to_thread(lambda: record_of(table, None).to_json())
