"""The other end of `workers`: a process that runs pickled calls from its parent until the pipe closes."""

import os
import pickle
import signal
import struct
import sys
import threading
import time
import traceback
from contextlib import suppress
from typing import IO

LENGTH = struct.Struct("!I")


def frame(message: object) -> bytes:
    data = pickle.dumps(message)
    return LENGTH.pack(len(data)) + data


def read_frame(pipe: IO[bytes]) -> bytes:
    if len(header := pipe.read(LENGTH.size)) == LENGTH.size:
        (length,) = LENGTH.unpack(header)
        if len(data := pipe.read(length)) == length:
            return data
    raise EOFError("the other process has ended")


def main(niceness: int) -> None:
    parent = os.getppid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server stops its workers itself.
    if sys.platform != "win32":
        os.nice(niceness)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not get into the answers.
    if sys.platform != "win32":  # There, a worker ends when its call does.
        threading.Thread(target=_end_with_parent, args=(parent,), daemon=True).start()
    with suppress(BrokenPipeError, EOFError), answers:
        while True:
            call = read_frame(sys.stdin.buffer)
            try:
                function, arguments = pickle.loads(call)
                answer = frame((True, function(*arguments)))
            except Exception:
                answer = frame((False, traceback.format_exc()))
            answers.write(answer)
            answers.flush()


def _end_with_parent(parent: int) -> None:
    """A killed server must leave no call running."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
