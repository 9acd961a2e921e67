"""Hints and odds, and the processes in which all of the coach's work is done."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from getaway.coach.messages import Suggestion
from getaway.core import kernel_cache
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import Table
from getaway.tables.runtime.tasks import cancel_all
from getaway.tables.services import coach_jobs
from getaway.workers.process import WorkerError, WorkerLost
from getaway.workers.shared_pool import SharedPool

T = TypeVar("T")

WORKERS_A_GAME = 2
"""Reviews take turns on one, so the other is always there for hints."""
TIME_LIMIT = 120
MAX_WAITING = 32
REMEMBERED = 256
LOOK_SECONDS = 0.25
"""How often a question that waits looks whether any worker is left to answer it."""

logger = logging.getLogger(__name__)


class CoachService:
    """Answers questions to the coach.

    It has processes of its own, so that no bot's move waits in line behind anyone's advice.
    """

    def __init__(self) -> None:
        self._pools: dict[str, SharedPool] = {}
        self._warm_ups: dict[str, asyncio.Task[None]] = {}
        self._answers: dict[object, asyncio.Task[Any]] = {}
        self._askers = Counter[asyncio.Task[Any]]()
        self._fatal: deque[object] = deque(maxlen=MAX_WAITING)
        """The last questions over which a worker died. Each gets one more try, since it may not have been the cause."""

    async def hint(self, table: Table, seat: int) -> list[Suggestion] | None:
        """None while the expert is getting ready."""
        return await self._ask(coach_jobs.hint, table, seat)

    async def odds(self, table: Table, seat: int | None) -> float | None:
        return await self._ask(coach_jobs.odds, table, seat)

    async def ask(self, table: Table, question: object, function: Callable[..., T], *arguments: object) -> T | None:
        """All who ask the same question share one answer, which is dropped when the last of them stops waiting.

        None while the expert is getting ready, also after its process has died.
        """
        game = table.kind.name
        if not self.warm_up(game).done():
            return None
        if question not in self._answers:
            self._make_room()
            self._answers[question] = asyncio.create_task(self.run(table, function, *arguments))
        answer: asyncio.Task[T] = self._answers[question]
        self._askers[answer] += 1
        try:
            while not answer.done() and self._pools[game].ready:
                await asyncio.wait([answer], timeout=LOOK_SECONDS)
        finally:
            self._stop_asking(question, answer)
        if answer.done() and _lost_its_worker(answer) and question not in self._fatal:
            self._fatal.append(question)
        elif answer.done():
            return answer.result()
        self.warm_up(game)
        return None

    def warm_up(self, game: str) -> asyncio.Task[None]:
        """Get a game's coach ready, unless it is. A failure is told once, and then it is tried again."""
        pool, task = self._pool(game), self._warm_ups.get(game)
        if task and task.done() and task.exception():
            self._warm_ups.pop(game).result()
        if task is None or (task.done() and not pool.ready):
            task = self._warm_ups[game] = asyncio.create_task(_or_refusal(game, pool.get_ready))
        return task

    def is_compiling(self, game: str) -> bool:
        """Whether the coach is getting ready for the first time. Loading what has been compiled takes only seconds."""
        warm_up = self._warm_ups.get(game)
        return warm_up is not None and not warm_up.done() and not kernel_cache.stamp(game).exists()

    async def run(self, table: Table, function: Callable[..., T], *arguments: object) -> T:
        """In the table's turn."""
        game = table.kind.name
        return await _or_refusal(game, partial(self._pool(game).run, table.id, function, *arguments))

    async def close(self) -> None:
        await cancel_all(lambda: [*self._warm_ups.values(), *self._answers.values()])
        await asyncio.gather(*(pool.close() for pool in self._pools.values()))

    def _pool(self, game: str) -> SharedPool:
        if game not in self._pools:
            warm_up = partial(coach_jobs.warm_up, game)
            self._pools[game] = SharedPool(WORKERS_A_GAME, time_limit=TIME_LIMIT, warm_up=warm_up)
        return self._pools[game]

    async def _ask(self, function: Callable[..., T], table: Table, seat: int | None) -> T | None:
        state = table.position
        return await self.ask(table, (function, state.view(seat)), function, table.kind.name, state, seat)

    def _stop_asking(self, question: object, answer: asyncio.Task[Any]) -> None:
        self._askers[answer] -= 1
        if not self._askers[answer]:
            del self._askers[answer]
            if answer.cancel() or answer.cancelled() or answer.exception():
                self._answers.pop(question, None)

    def _make_room(self) -> None:
        answered = [question for question, task in self._answers.items() if task.done()]
        if len(self._answers) - len(answered) >= MAX_WAITING:
            raise Refusal(Reason.BUSY, "the coach has too much to do; try again in a moment")
        for question in answered[:-REMEMBERED]:
            del self._answers[question]


def _lost_its_worker(answer: asyncio.Task[Any]) -> bool:
    return (error := answer.exception()) is not None and isinstance(error.__cause__, WorkerLost)


async def _or_refusal(game: str, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
    try:
        return await work()
    except WorkerError as error:
        logger.warning("The coach of %s gave no answer: %s", game, error)
        raise Refusal(Reason.COACH_FAILED, "the coach gave no answer; the server's log says why") from error
