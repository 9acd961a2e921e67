"""Reviews of ended games: made piece by piece, shown as they grow, and stored when they are done."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, cast

import msgspec
from typing_extensions import TypeAliasType

from getaway.coach.messages import Findings, Report, Step
from getaway.coach.report import Judged
from getaway.tables.domain import seals
from getaway.tables.domain.errors import Reason, Refusal, StorageError
from getaway.tables.domain.model import Table
from getaway.tables.domain.records import record_of
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.tasks import cancel_all
from getaway.tables.services import review_jobs
from getaway.tables.services.coach import CoachService
from getaway.tables.services.review_jobs import Reviewed
from getaway.tables.storage import drafts
from getaway.tables.storage.drafts import Claim, Draft
from getaway.workers.turns import Turns

MAX_REVIEWS = 32
PIECE_SECONDS = 0.25
UNASKED_SECONDS = 120.0
"""A review that nobody has asked for in so long rests, until someone does."""
OLD_STEPS_AT_ONCE = 500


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
    asked: float = field(default_factory=time.monotonic)
    task: asyncio.Task[None] = field(init=False)


class Reviews:
    """Makes the reviews, one piece at a time. That which has had least time goes next, so a long one holds up no other.

    All that a review has got is in the database, where the processes also agree on which of them makes it.
    """

    def __init__(self, hall: Hall, coach: CoachService) -> None:
        self._hall, self._coach = hall, coach
        self._jobs: dict[tuple[str, int], _Job] = {}
        self._turns = Turns("the one turn")

    async def of(self, table: Table, steps_from: int = 0) -> Review:
        """The review as far as it has got. It is started, or taken up again, if no process is at it."""
        if not table.ended:
            raise Refusal(Reason.NOT_OVER, "a game is reviewed once it is over")
        if table.state is None:
            raise Refusal(Reason.NOT_STARTED, "this game never started")
        seals.require_lifted(table)
        hall, name = self._hall, (table.id, table.corrections)
        if (job := self._jobs.get(name)) and job.task.done():
            self._jobs.pop(name).task.result()
        found = await hall.read(drafts.read, hall.store, table, steps_from)
        if not isinstance(found, Draft):
            return {"done": True, "share": 1.0, **await self._up_to_date(table, found)}
        if job := self._jobs.get(name):
            job.asked = time.monotonic()
        elif found.process is None or found.process == hall.store.process or not hall.peers.lives(found.process):
            self._start(name, table)
        return {
            "done": False,
            "share": found.share,
            "range": table.kind.value_range,
            "start": None,
            "luck": None,
            "error": None,
            "result": None,
            "drift": None,
            "seats": [],
            "steps": cast("list[Step]", [msgspec.Raw(step) for step in found.steps]),
            "key": [],
            "compiling": self._coach.is_compiling(table.kind.name),
        }

    async def close(self) -> None:
        await cancel_all(lambda: [job.task for job in self._jobs.values()])

    async def _up_to_date(self, table: Table, stored: Report) -> Report:
        """Release 0.1 stored no summaries. They are added on the way out, and what it stored stays as it is."""
        if "summaries" in stored:
            return stored
        game, judged = await _reviewed(table), list[Judged]()
        bookmark = game.start()
        while old := stored["steps"][len(judged) : len(judged) + OLD_STEPS_AT_ONCE]:
            async with self._turns.turn(table.id):
                piece = await self._coach.run(table, review_jobs.updated_piece, game, bookmark, PIECE_SECONDS, old)
            judged += piece.judged
            bookmark = piece.bookmark
        summaries = await self._coach.run(table, review_jobs.summaries, game, judged, stored["start"], stored["result"])
        return {**stored, "steps": [each.step for each in judged], "summaries": summaries}

    def _start(self, name: tuple[str, int], table: Table) -> None:
        if len(self._jobs) >= MAX_REVIEWS:
            self._jobs = {other: job for other, job in self._jobs.items() if not job.task.done()}
        if len(self._jobs) >= MAX_REVIEWS:
            raise Refusal(Reason.BUSY, "the coach is reviewing other games; try again in a moment")
        job = self._jobs[name] = _Job()
        job.task = asyncio.create_task(self._review(job, table))

    async def _review(self, job: _Job, table: Table) -> None:
        hall = self._hall
        await asyncio.shield(self._coach.warm_up(table.kind.name))
        if claim := await hall.write(drafts.claim, hall.store, table, hall.peers.lives):
            try:
                await self._go_on(job, table, claim)
            finally:
                with suppress(StorageError):  # The claim then lapses.
                    await hall.write(drafts.release, hall.store, claim)

    async def _go_on(self, job: _Job, table: Table, claim: Claim) -> None:
        hall, game = self._hall, await _reviewed(table)
        bookmark, total = game.start(claim.steps), None
        while bookmark.steps != total:
            if time.monotonic() - job.asked > UNASKED_SECONDS:
                return
            # Storing is part of the turn, or each short review would have to share its time with a long one.
            async with self._turns.turn(table.id):
                steps, bookmark, total = await self._coach.run(table, review_jobs.piece, game, bookmark, PIECE_SECONDS)
                if not await hall.write(drafts.add, hall.store, claim, steps, bookmark.steps, total):
                    return
        async with self._turns.turn(table.id):
            steps = await hall.read(drafts.all_steps, hall.store, table.id)
            report = await self._coach.run(table, review_jobs.finish, game, steps)
        await hall.write(drafts.finish, hall.store, claim, report)


async def _reviewed(table: Table) -> Reviewed:
    return Reviewed(await asyncio.to_thread(record_of, table, None), table.position)
