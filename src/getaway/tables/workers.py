"""A bounded pool of processes to think in.

Threads would share the interpreter lock with the event loop, and the standard process pool can neither end one
worker that hangs nor make its workers end when the server is killed.
"""

import asyncio
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen
from typing import Any, TypeVar

from getaway.tables import worker

T = TypeVar("T")


class WorkerError(Exception):
    """The call raised, ran out of time, or took its process down."""


class _Process:
    """Its methods block. It is not started by uvloop, which would fork the whole server and pause all tables."""

    def __init__(self, niceness: int) -> None:
        # -P keeps the current folder off the import path; a group of its own keeps the terminal's Ctrl-C from it.
        command = (sys.executable, "-P", "-m", worker.__name__, str(niceness))
        self.child = Popen(command, stdin=PIPE, stdout=PIPE, process_group=None if sys.platform == "win32" else 0)

    def ask(self, call: object) -> tuple[bool, Any]:
        assert self.child.stdin and self.child.stdout  # noqa: PT018
        self.child.stdin.write(worker.frame(call))
        self.child.stdin.flush()
        answer: tuple[bool, Any] = pickle.loads(worker.read_frame(self.child.stdout))
        return answer

    def end(self) -> None:
        self.child.kill()
        with suppress(OSError), self.child:  # Closes the pipes, and waits.
            pass


class Workers:
    """Processes start when they are first needed. Calls are served in the order in which they came."""

    def __init__(self, size: int, niceness: int, time_limit: float) -> None:
        self.waiting = 0
        self._niceness = niceness
        self._time_limit = time_limit
        self._free = asyncio.Semaphore(size)
        self._threads = ThreadPoolExecutor(size, "worker")
        self._idle: list[_Process] = []
        self._calls: set[asyncio.Task[tuple[bool, Any]]] = set()

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        """Cancelling drops a call that still waits. One that has begun runs on, and keeps what it compiled."""
        self.waiting += 1
        try:
            await self._free.acquire()
        finally:
            self.waiting -= 1
        call = asyncio.create_task(self._call((function, arguments)))
        self._calls.add(call)
        call.add_done_callback(self._finish)
        succeeded, value = await asyncio.shield(call)
        if not succeeded:
            raise WorkerError(value)
        result: T = value
        return result

    async def close(self) -> None:
        for call in self._calls:
            call.cancel()
        await asyncio.gather(*self._calls, return_exceptions=True)
        while self._idle:
            await asyncio.to_thread(self._idle.pop().end)
        self._threads.shutdown(wait=False)

    def _finish(self, call: asyncio.Task[tuple[bool, Any]]) -> None:
        self._calls.discard(call)
        self._free.release()

    async def _call(self, call: object) -> tuple[bool, Any]:
        process = None
        try:
            process = self._take()
            async with asyncio.timeout(self._time_limit):
                answer = await asyncio.wrap_future(self._threads.submit(process.ask, call))
            self._idle.append(process)
            process = None
        except TimeoutError:
            return False, f"no answer within {self._time_limit:g} seconds"
        except (OSError, EOFError) as error:
            return False, f"the worker process failed: {error!r}"
        finally:
            if process:
                await asyncio.to_thread(process.end)
        return answer

    def _take(self) -> _Process:
        while self._idle:
            process = self._idle.pop()
            if process.child.poll() is None:
                return process
            process.end()
        return _Process(self._niceness)
