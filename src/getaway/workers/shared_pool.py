"""Workers that a server's tables share. They take fair turns, and work that nobody waits for is dropped."""

import asyncio
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from getaway.workers.process import SpawnedWorker, Worker, WorkerError, WorkerLost
from getaway.workers.turns import Turns

T = TypeVar("T")

LEAST_GRACE, MOST_GRACE = 2.0, 10.0
"""Seconds for an abandoned call to end by itself, before its worker is killed: as long as a new one takes to start."""
WARM_UP_LIMIT = 900.0


class SharedPool:
    """Starts a worker whenever a call has to wait, up to `size`. Each first runs `warm_up`, which may compile.

    A call never waits for a particular worker to get ready, but takes the first that is free.
    """

    def __init__(self, size: int, *, time_limit: float, warm_up: Callable[[], object] | None = None) -> None:
        self._size, self._time_limit, self._warm_up = size, time_limit, warm_up
        self._turns = Turns[Worker]()
        self._workers: set[Worker] = set()
        self._warm: set[Worker] = set()
        self._starting: asyncio.Task[WorkerError | None] | None = None
        self._threads = ThreadPoolExecutor(2 * size, "worker")
        self._start_seconds = 0.0
        self._closed = False

    @property
    def waiting(self) -> int:
        """How many calls have no worker yet."""
        return self._turns.waiting

    @property
    def ready(self) -> bool:
        return any(worker.usable for worker in self._warm)

    async def get_ready(self) -> None:
        """Raises what went wrong in the warm-up. A worker that has lived through that serves all the same."""
        if not self.ready and (starting := self._grow()) and (error := await asyncio.shield(starting)):
            raise error

    async def run(self, owner: Hashable, function: Callable[..., T], *arguments: object) -> T:
        """The time that it takes counts against `owner`. Every failure is a `WorkerError`."""
        worker = await self._take(owner)
        call = self._call(worker, partial(function, *arguments), self._time_limit)
        try:
            return await asyncio.shield(call)
        finally:
            if call.done():
                self._release(worker)
            else:
                self._abandon(worker, call)

    async def close(self) -> None:
        """Ends every worker at once, a busy one too."""
        self._closed, workers = True, list(self._workers)
        self._turns.refuse_all(WorkerLost("the pool is closed"))
        for worker in workers:
            worker.kill()
        if self._starting:
            await self._starting
        await asyncio.to_thread(self._threads.shutdown)
        for worker in workers:
            worker.close()

    async def _take(self, owner: Hashable) -> Worker:
        while not self._closed:
            if not (self.ready and self._turns.any_free):
                self._grow()
            worker = await self._turns.take(owner)
            if worker.usable:
                return worker
            self._release(worker)
        raise WorkerLost("the pool is closed")

    def _call(self, worker: Worker, function: Callable[[], T], time_limit: float) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._threads, _in_worker, worker, function, time_limit)

    def _abandon(self, worker: Worker, call: asyncio.Future[T]) -> None:
        killing = asyncio.get_running_loop().call_later(
            min(max(self._start_seconds, LEAST_GRACE), MOST_GRACE), worker.kill
        )

        def ended(_: object) -> None:
            call.exception()  # Nobody is left to tell.
            killing.cancel()
            self._release(worker)

        call.add_done_callback(ended)

    def _release(self, worker: Worker) -> None:
        if worker.usable:
            self._turns.give(worker)
            return
        self._turns.drop(worker)
        self._bury(worker)
        if self.waiting:
            self._grow()

    def _bury(self, worker: Worker) -> None:
        if not self._closed:
            self._workers.discard(worker)
            self._warm.discard(worker)
            self._threads.submit(worker.close)

    def _grow(self) -> asyncio.Task[WorkerError | None] | None:
        """One at a time, so that a kernel is compiled once."""
        if not (self._starting or self._closed) and sum(worker.usable for worker in self._workers) < self._size:
            self._starting = asyncio.create_task(self._start())
        return self._starting

    async def _start(self) -> WorkerError | None:
        worker, failure, began = None, None, time.monotonic()
        try:
            if not self._closed:
                self._workers.add(worker := SpawnedWorker(background=False))
            if worker and self._warm_up:
                await self._call(worker, self._warm_up, WARM_UP_LIMIT)
        except (OSError, WorkerError) as error:
            failure = error if isinstance(error, WorkerError) else WorkerLost(f"no process could be started: {error}")
        self._starting, self._start_seconds = None, time.monotonic() - began
        if worker and worker.usable:
            self._warm.add(worker)
            self._release(worker)
            if self.waiting:
                self._grow()
            return failure
        if worker:
            self._bury(worker)
        failure = failure or WorkerLost("the worker process ended at its start")
        if not self.ready:
            self._turns.refuse_all(failure)
        return failure


def _in_worker(worker: Worker, function: Callable[[], T], time_limit: float) -> T:
    try:
        return worker.call(function, time_limit)
    except WorkerError:
        raise
    except Exception as error:
        raise WorkerError(error.__cause__ or repr(error)) from None
