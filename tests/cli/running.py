import io
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

import pytest

from getaway.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class _Output(io.StringIO):
    encoding = "utf-8"


def run(*arguments):
    """Run `getaway` in this process, which is quick."""
    out, err = _Output(), _Output()
    with (
        mock.patch.object(sys, "argv", ["getaway", *map(str, arguments)]),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return Ran(ended.value.code or 0, out.getvalue(), err.getvalue())


def complaint(*arguments):
    """The one line with which the command refuses."""
    status, out, err = run(*arguments)
    assert (status, out, len(err.splitlines())) == (2, "", 1), err
    return err


@contextmanager
def joined(host, *options, cwd=None, code=""):
    """A process of `getaway join` that has taken a seat at the host's table, and is connected."""
    command = [sys.executable, "-m", "getaway", "join", f"{host.server.url}/#/t/{host.table}/{code}", *options]
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            host.wait(lambda view: any(seat["bot"] == "remote" and seat["connected"] for seat in view["seats"]))
            yield process
        finally:
            process.kill()
