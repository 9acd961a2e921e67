"""A bounded pool of processes to think in.

Threads would share the interpreter lock with the event loop, and the standard process pool can neither end one
worker that hangs nor make its workers end when the server is killed.
"""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from getaway.tables import worker

T = TypeVar("T")


class WorkerError(Exception):
    """The call raised, ran out of time, or took its process down."""


class Workers:
    """Processes start when they are first needed. Calls are served in the order in which they came."""

    def __init__(self, size: int, niceness: int, time_limit: float) -> None:
        self.waiting = 0
        self._niceness = niceness
        self._time_limit = time_limit
        self._free = asyncio.Semaphore(size)
        self._idle: list[Process] = []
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
            await _stop(self._idle.pop())

    def _finish(self, call: asyncio.Task[tuple[bool, Any]]) -> None:
        self._calls.discard(call)
        self._free.release()

    async def _call(self, call: object) -> tuple[bool, Any]:
        process = None
        try:
            process = await self._take()
            assert process.stdin and process.stdout  # noqa: PT018
            async with asyncio.timeout(self._time_limit):
                process.stdin.write(worker.frame(call))
                (length,) = worker.LENGTH.unpack(await process.stdout.readexactly(worker.LENGTH.size))
                answer: tuple[bool, Any] = pickle.loads(await process.stdout.readexactly(length))
            self._idle.append(process)
            process = None
        except TimeoutError:
            return False, f"no answer within {self._time_limit:g} seconds"
        except (OSError, EOFError) as error:
            return False, f"the worker process failed: {error!r}"
        finally:
            if process:
                await _stop(process)
        return answer

    async def _take(self) -> Process:
        while self._idle:
            process = self._idle.pop()
            if process.returncode is None:
                return process
        # -P keeps the current folder off the import path; a group of its own keeps the terminal's Ctrl-C from it.
        command = (sys.executable, "-P", "-m", worker.__name__, str(self._niceness))
        own_group = getattr(os, "setpgrp", None)  # uvloop has no `process_group`.
        return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, preexec_fn=own_group)


async def _stop(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()
