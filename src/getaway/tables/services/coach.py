"""Hints and odds, and the processes in which all of the coach's work is done."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, TypeVar

from getaway.coach.messages import Suggestion
from getaway.core import kernel_cache
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import Table
from getaway.tables.runtime.tasks import cancel_all
from getaway.tables.services import coach_jobs
from getaway.workers.pool import WorkerPool
from getaway.workers.process import WorkerError

T = TypeVar("T")

WORKERS_A_GAME = 2
"""Reviews take turns on one, so the other is always there for hints."""
MAX_WAITING = 32
REMEMBERED = 256

logger = logging.getLogger(__name__)


class CoachService:
    """Answers questions to the coach.

    It has processes of its own, so that no bot's move waits in line behind anyone's advice.
    """

    def __init__(self) -> None:
        self._pools: dict[str, WorkerPool] = {}
        self._warm_ups: dict[str, asyncio.Task[None]] = {}
        self._answers: dict[object, asyncio.Task[Any]] = {}

    async def hint(self, table: Table, seat: int) -> list[Suggestion] | None:
        """None while the expert is getting ready."""
        return await self._ask(coach_jobs.hint, table, seat)

    async def odds(self, table: Table, seat: int | None) -> float | None:
        return await self._ask(coach_jobs.odds, table, seat)

    async def ask(self, game: str, question: object, function: Callable[..., T], *arguments: object) -> T | None:
        """All who ask the same question share one answer. None while the expert is getting ready."""
        if not self.warm_up(game).done():
            return None
        if question not in self._answers:
            self._make_room()
            self._answers[question] = asyncio.create_task(self.run(game, function, *arguments))
        try:
            answer: T = await asyncio.shield(self._answers[question])
        except Refusal:
            self._answers.pop(question, None)
            raise
        return answer

    def warm_up(self, game: str) -> asyncio.Task[None]:
        """Get a game's coach ready, unless it is. A failure is told once, and then it is tried again."""
        if game not in self._warm_ups:
            self._warm_ups[game] = asyncio.create_task(self.run(game, coach_jobs.warm_up, game))
        task = self._warm_ups[game]
        if task.done() and task.exception():
            self._warm_ups.pop(game).result()
        return task

    def is_compiling(self, game: str) -> bool:
        """Whether the coach is getting ready for the first time. Loading what has been compiled takes only seconds."""
        warm_up = self._warm_ups.get(game)
        return warm_up is not None and not warm_up.done() and not kernel_cache.stamp(game).exists()

    async def run(self, game: str, function: Callable[..., T], *arguments: object) -> T:
        if game not in self._pools:
            self._pools[game] = WorkerPool(WORKERS_A_GAME, time_limit=900)
        try:
            return await self._pools[game].run(function, *arguments)
        except WorkerError as error:
            logger.warning("The coach of %s gave no answer: %s", game, error)
            raise Refusal(Reason.COACH_FAILED, "the coach gave no answer; the server's log says why") from None

    async def close(self) -> None:
        await cancel_all(lambda: [*self._warm_ups.values(), *self._answers.values()])
        await asyncio.gather(*(pool.close() for pool in self._pools.values()))

    async def _ask(self, function: Callable[..., T], table: Table, seat: int | None) -> T | None:
        game, state = table.kind.name, table.position
        return await self.ask(game, (function, state.view(seat)), function, game, state, seat)

    def _make_room(self) -> None:
        answered = [question for question, task in self._answers.items() if task.done()]
        if len(self._answers) - len(answered) >= MAX_WAITING:
            raise Refusal(Reason.BUSY, "the coach has too much to do; try again in a moment")
        for question in answered[:-REMEMBERED]:
            del self._answers[question]
