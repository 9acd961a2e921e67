"""Where games are played: in this process, or in a pool of processes that never outlives its work."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any, TypeVar

from getaway.core.errors import GetawayError

Result = TypeVar("Result")
_MOST_ON_WINDOWS = 61


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class InProcess(Executor):
    """Runs each task at once, where a debugger can reach it."""

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


@contextmanager
def processes(count: int, *, may_fork: bool) -> Iterator[Executor]:
    """A pool that stops at once on Ctrl-C, on an error, and when this process dies.

    Forked workers share the loaded kernels, which saves most of their memory. That is safe only on Linux, with no
    other thread, and with no foreign library at work.
    """
    fork = may_fork and sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if fork else "spawn")
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    stopped, stop = context.Pipe(duplex=False)
    with stopped, stop, ProcessPoolExecutor(count, context, _start_worker, (stopped,)) as pool:
        try:
            with _interrupts_ignored():
                for _ in range(count):
                    pool.submit(int)  # Starts a worker, which inherits the deafness to Ctrl-C.
            yield pool
        except BaseException as error:
            stop.send_bytes(b"stop")
            if isinstance(error, BrokenProcessPool):
                raise GetawayError("a worker process died: a bot crashed it, or memory ran out") from None
            raise


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _start_worker(stopped: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # The workers already fill the cores.
    parent = multiprocessing.parent_process()
    assert parent is not None

    def exit_when_told() -> None:
        wait([stopped, parent.sentinel])
        os._exit(1)

    threading.Thread(target=exit_when_told, daemon=True).start()
