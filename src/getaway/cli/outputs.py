"""Checks the files that a command will write, before it does its work."""

import os
from collections.abc import Iterable
from pathlib import Path

from getaway.core.errors import GetawayError
from getaway.core.files import check_writable


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None], *, make_folder: bool = False) -> None:
    """Each must be writable, and be neither another output nor an input. None is an option that was not given."""
    taken = {os.path.realpath(path) for path in inputs if path}
    for path in filter(None, outputs):
        if os.path.realpath(path) in taken:
            raise GetawayError(f"{path} is named twice, and would be overwritten")
        taken.add(os.path.realpath(path))
        check_writable(path, make_folder=make_folder)
