"""A bounded pool of processes, for plain code and for asyncio.

Each worker has pipes of its own. The standard pool and Pebble share one channel among theirs, so the death of one
worker can break the whole pool, and neither makes a busy worker end when its parent is killed.
"""

import asyncio
import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from getaway.workers.process import ForkedWorker, SpawnedWorker, Worker, WorkerError, WorkerLost

T = TypeVar("T")
P = ParamSpec("P")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerPool(Executor):
    """Serves calls in the order in which they came. Workers start when they are needed, and never outlive the parent.

    A call that takes more than `time_limit` seconds loses its worker, and no other call is disturbed.

    `background` gives the lowest priority, and is only for work that nobody waits for: beside a busy program, it gets
    next to no processor time.

    With `may_fork`, all workers start at once as copies of this process, where the system makes that safe. The caller
    vouches that no foreign library is at work.
    """

    def __init__(
        self, size: int, *, time_limit: float | None = None, background: bool = False, may_fork: bool = False
    ) -> None:
        self._size, self._time_limit, self._background = size, time_limit, background
        fork = may_fork and not background and ForkedWorker.is_safe()
        self._idle: list[Worker] = [ForkedWorker() for _ in range(size)] if fork else []
        self._busy: set[Worker] = set()
        self._ending = False
        self._lock = threading.Lock()
        self._threads = ThreadPoolExecutor(size, "worker")

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._threads.submit(self._call, partial(fn, *args, **kwargs))

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        """Every failure is a `WorkerError`.

        Cancelling drops a call that still waits. One that has begun runs on, and keeps what it compiled.
        """
        try:
            return await asyncio.wrap_future(self.submit(function, *arguments))
        except WorkerError:
            raise
        except Exception as error:
            raise WorkerError(error.__cause__ or repr(error)) from None

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Ends every worker at once, a busy one too, and drops the calls that wait. Leaving a `with` does the same."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._ending = True
            for worker in self._busy:
                worker.kill()
        self._threads.shutdown()
        while self._idle:
            self._idle.pop().close()

    async def close(self) -> None:
        await asyncio.to_thread(self.shutdown)

    def _call(self, function: Callable[[], T]) -> T:
        worker = self._take()
        try:
            return worker.call(function, self._time_limit)
        finally:
            with self._lock:
                self._busy.remove(worker)
                self._idle.append(worker)
                self._drop_dead()

    def _take(self) -> Worker:
        """The one that was used last, which has most likely loaded what the call needs."""
        with self._lock:
            if self._ending:
                raise WorkerLost("the pool is closed")
            self._drop_dead()
            worker = self._idle.pop() if self._idle else SpawnedWorker(self._background)
            self._busy.add(worker)
            return worker

    def _drop_dead(self) -> None:
        for worker in [worker for worker in self._idle if not worker.usable]:
            self._idle.remove(worker)
            worker.close()
