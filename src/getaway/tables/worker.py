"""The other end of `workers`: a process that runs pickled calls from its parent until the pipe closes."""

import os
import pickle
import signal
import struct
import sys
import traceback
from contextlib import suppress

LENGTH = struct.Struct("!I")


def frame(message: object) -> bytes:
    data = pickle.dumps(message)
    return LENGTH.pack(len(data)) + data


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server stops its workers itself.
    if sys.platform != "win32":
        os.nice(niceness)
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not get into the answers.
    with suppress(BrokenPipeError), answers:
        while header := calls.read(LENGTH.size):
            call = calls.read(LENGTH.unpack(header)[0])
            try:
                function, arguments = pickle.loads(call)
                answer = frame((True, function(*arguments)))
            except Exception:
                answer = frame((False, traceback.format_exc()))
            answers.write(answer)
            answers.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
