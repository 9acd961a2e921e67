"""Where the games are kept: in a data folder, or in PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from getaway.core.errors import GetawayError
from getaway.lab.extras import require
from getaway.tables.storage.database import Database
from getaway.tables.storage.sqlite import SQLite

DATABASE = "getaway.db"
LOCK = "server.lock"
SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")

Place = Path | str
"""A folder, or a URL."""


class FolderInUse(GetawayError):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"a server is running with the games in {folder}; stop it first")


def open_database(place: Place, upgrade: bool = True) -> Database:
    if isinstance(place, Path):
        return SQLite(place / DATABASE, upgrade)
    scheme, separator, rest = place.partition("://")
    if not separator or scheme.lower() not in SCHEMES:
        raise GetawayError("the database's URL must begin with postgresql://; for SQLite, give a folder with --data")
    require("psycopg", "postgres")
    from getaway.tables.storage.postgres import Postgres

    return Postgres(f"postgresql://{rest}", upgrade)


@contextmanager
def exclusive(place: Place) -> Iterator[None]:
    """Keeps other processes from a folder's database. The system lifts the lock however the process ends."""
    if not isinstance(place, Path):
        yield
        return
    try:
        place.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock((place / DATABASE).resolve().with_name(LOCK))  # The file may be a link into another folder.
        lock.acquire(timeout=0)
    except Timeout:
        raise FolderInUse(place) from None
    except OSError as error:
        reason = "it is a file" if place.is_file() else error.strerror
        raise GetawayError(f"cannot keep games in {place}: {reason}; choose another folder with --data") from None
    try:
        yield
    finally:
        lock.release()
