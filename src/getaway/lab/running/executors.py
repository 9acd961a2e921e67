"""Where games are played: in this process, or in a pool of processes that never outlives its work."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from getaway.core.errors import GetawayError
from getaway.workers.pool import WorkerPool
from getaway.workers.process import WorkerLost

Result = TypeVar("Result")


class InProcess(Executor):
    """Runs each task at once, where a debugger can reach it."""

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


@contextmanager
def processes(count: int, *, may_fork: bool) -> Iterator[Executor]:
    """A pool that stops at once on Ctrl-C, on an error, and when this process dies."""
    try:
        with WorkerPool(count, may_fork=may_fork) as pool:
            yield pool
    except WorkerLost:
        raise GetawayError("a worker process died: a bot crashed it, or memory ran out") from None
