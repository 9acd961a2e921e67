"""Where the compiled kernels are kept. This loads no Numba, so the server can ask at its start."""

import hashlib
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

from getaway.core.folders import cache_folder


@cache
def folder_for(source_folder: Path) -> Path:
    """Each state of a kernel's whole folder has its own, since Numba notices a change only in a function's own file."""
    return cache_folder() / "kernels" / _digest(*(file.read_bytes() for file in sorted(source_folder.glob("*.py"))))


def stamp(game: str) -> Path:
    """A file that says that a game's kernel has been compiled as it is now."""
    kernel = folder_for(Path(__file__).parents[1] / game / "bots" / "kernel")
    return kernel / f"{game}-{_digest(sys.version.encode(), version('numba').encode())}.compiled"


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]
