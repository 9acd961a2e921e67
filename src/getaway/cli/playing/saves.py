"""The record that a game at the prompt is kept in."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from getaway.core.errors import GetawayError
from getaway.core.files import check_writable, write_bytes
from getaway.core.folders import data_folder
from getaway.core.game import Game
from getaway.core.protocol import GameKind
from getaway.library import load


class SaveFile:
    def __init__(self, path: Path, *, new: bool) -> None:
        check_writable(path, advice="keep the game in another file with --save FILE")
        if new and path.exists():
            raise GetawayError(f"{path} exists already; choose another name, or go on with it by --resume")
        if not new and not path.is_file():
            raise GetawayError(f"{path} is no file that a game can be kept in")
        self.path = path
        self._content = self._read()

    def write(self, game: Game) -> None:
        # Two terminals on one file would each throw the same turn's dice.
        if self._read() not in (self._content, None):
            raise GetawayError(f"{self.path} was changed by another program, so this move is not saved; use --resume")
        content = game.dumps().encode()
        write_bytes(self.path, content)
        self._content = content

    def _read(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None


def drop_if_ours(path: Path) -> None:
    """After its game has moved to another file, or `--continue` would offer the same throws again."""
    if path.resolve().parent == _folder().resolve():
        with suppress(OSError):  # A read-only data folder is a reason to move a game.
            path.unlink()


def fresh_path(kind: GameKind) -> Path:
    paths = (_folder() / f"{kind.name}-{datetime.now():%Y%m%d}-{number}.json" for number in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    advice = "keep the game elsewhere with --save FILE, or name another data folder with GETAWAY_DATA"
    check_writable(path, make_folder=True, advice=advice)
    return path


def saved_games(kind: GameKind) -> Iterator[tuple[Path, bool]]:
    """The readable ones in the data folder, the last played first, each with whether it is over."""
    try:
        paths = sorted(_folder().glob(f"{kind.name}-*.json"), key=lambda path: path.lstat().st_mtime_ns, reverse=True)
    except OSError:  # A game that --save keeps elsewhere needs no data folder.
        return
    for path in paths:
        with suppress(GetawayError):
            yield path, load(path).over


def _folder() -> Path:
    return data_folder() / "terminal"
