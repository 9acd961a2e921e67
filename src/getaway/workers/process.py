"""One worker process, as its parent sees it. Every method blocks."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TypeVar

from getaway.workers import child

T = TypeVar("T")


class WorkerError(Exception):
    """A call raised, ran out of time, or took its process down."""


class WorkerLost(WorkerError):
    """The process died, or was ended because its call ran out of time."""


class Worker(ABC):
    def __init__(self, calls: IO[bytes], answers: IO[bytes]) -> None:
        self._calls, self._answers = calls, answers
        self._killed = False

    @property
    def usable(self) -> bool:
        return not self._killed and self._alive()

    def call(self, function: Callable[[], T], time_limit: float | None) -> T:
        """Raises what the function raised, with the worker's traceback as its cause."""
        answer: T | child.Failure = pickle.loads(self._exchange(pickle.dumps(function), time_limit))
        if isinstance(answer, child.Failure):
            if answer.error is None:
                raise WorkerError(answer.traceback)
            raise answer.error from WorkerError(answer.traceback)
        return answer

    def kill(self) -> None:
        """Safe from another thread, whose call then fails."""
        self._killed = True
        self._kill()

    def close(self) -> None:
        self.kill()
        self._wait()
        for pipe in (self._calls, self._answers):
            with suppress(OSError):
                pipe.close()

    def _exchange(self, call: bytes, time_limit: float | None) -> bytes:
        timer = threading.Timer(time_limit or 0, self.kill)
        if time_limit:
            timer.start()
        try:
            child.send(self._calls, call)
            return child.receive(self._answers)
        except (OSError, EOFError) as error:
            timed_out = self._killed and time_limit
            self.kill()
            raise WorkerLost(
                f"no answer within {time_limit:g} seconds" if timed_out else f"the worker process failed: {error!r}"
            ) from None
        finally:
            if time_limit:
                timer.cancel()
                timer.join()

    @abstractmethod
    def _alive(self) -> bool: ...

    @abstractmethod
    def _kill(self) -> None: ...

    @abstractmethod
    def _wait(self) -> None: ...


class SpawnedWorker(Worker):
    """A new interpreter. uvloop would fork the whole server to start it, and `multiprocessing` run the main script."""

    def __init__(self, background: bool) -> None:
        # -P keeps the current folder off the import path; a group of its own keeps the terminal's Ctrl-C from it.
        command = (sys.executable, "-P", "-c", f"from {child.__name__} import main; main({background})")
        pipe, errors = subprocess.PIPE, None if sys.__stderr__ else subprocess.DEVNULL
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, creationflags=flags)
        else:
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, process_group=0)
        assert self._process.stdin and self._process.stdout  # noqa: PT018
        super().__init__(self._process.stdin, self._process.stdout)

    def _alive(self) -> bool:
        return self._process.poll() is None

    def _kill(self) -> None:
        self._process.kill()

    def _wait(self) -> None:
        self._process.wait()


class ForkedWorker(Worker):
    """A copy of this process, which shares the kernels that it has loaded and so saves most of their memory."""

    def __init__(self) -> None:
        calls, answers = os.pipe(), os.pipe()
        super().__init__(os.fdopen(calls[1], "wb"), os.fdopen(answers[0], "rb"))
        self._process = multiprocessing.get_context("fork").Process(target=self._serve, args=(calls[0], answers[1]))
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})  # The copy stays deaf to Ctrl-C.
        try:
            self._process.start()
        finally:
            os.close(calls[0])
            os.close(answers[1])
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)

    @staticmethod
    def is_safe() -> bool:
        return sys.platform == "linux" and threading.active_count() == 1

    def _serve(self, calls: int, answers: int) -> None:
        # It still holds the pipes of earlier workers. So when the parent dies, they end one by one, the last first.
        self._calls.close()
        self._answers.close()
        child.serve(os.fdopen(calls, "rb"), os.fdopen(answers, "wb"))

    def _alive(self) -> bool:
        return self._process.is_alive()

    def _kill(self) -> None:
        self._process.kill()

    def _wait(self) -> None:
        self._process.join()
