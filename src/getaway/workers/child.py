"""What a worker process runs: pickled calls from its parent, until their pipe closes."""

import ctypes
import os
import pickle
import struct
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, NamedTuple, NoReturn

_LENGTH = struct.Struct("!I")
LOWEST_PRIORITY = 19


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(_LENGTH.pack(len(message)) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    if len(header := pipe.read(_LENGTH.size)) == _LENGTH.size:
        (length,) = _LENGTH.unpack(header)
        if len(message := pipe.read(length)) == length:
            return message
    raise EOFError("the other process has ended")


class Failure(NamedTuple):
    """The answer to a call that raised."""

    traceback: str
    error: Exception | None
    """None if it cannot be pickled."""


def serve(calls: IO[bytes], answers: IO[bytes]) -> NoReturn:
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # The workers already fill the cores.
    received: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls, received), daemon=True).start()
    try:
        while True:
            send(answers, _answer(received.get()))
    finally:
        os._exit(1)  # An orderly exit would wait for the listening thread's hold on the pipe.


def main(background: bool) -> None:
    """Serve on the standard streams, which are first put out of reach of a stray `input` or `print`."""
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # On Windows, loading a library would also hang while another thread reads the standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if background:
        _lower_priority()
    serve(calls, answers)


def _lower_priority() -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, subprocess.IDLE_PRIORITY_CLASS)
    else:
        os.nice(LOWEST_PRIORITY)


def _listen(calls: IO[bytes], received: SimpleQueue[bytes]) -> None:
    """However the parent ends, the system closes its pipe. The worker then ends too, even in the middle of a call."""
    with suppress(EOFError, OSError):
        while True:
            received.put(receive(calls))
    os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        return pickle.dumps(pickle.loads(call)())
    except Exception as error:
        trace = traceback.format_exc()
        with suppress(Exception):
            pickle.loads(answer := pickle.dumps(Failure(trace, error)))
            return answer
        return pickle.dumps(Failure(trace, None))
