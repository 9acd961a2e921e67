"""Backups. One is an SQLite database, whatever it was taken from, and can be restored to either kind."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, MetaData, delete, func, insert, select
from sqlalchemy.exc import IntegrityError

from getaway.core.errors import GetawayError
from getaway.core.files import check_writable, replacing
from getaway.tables.domain.errors import StorageError
from getaway.tables.storage import places, schema
from getaway.tables.storage.database import migrate, one_line
from getaway.tables.storage.places import Place
from getaway.tables.storage.rows import in_utc
from getaway.tables.storage.sqlite import Damaged, SQLite

ROWS_AT_ONCE = 2000


def back_up(place: Place, file: Path, replace: bool = False) -> int:
    """Write all that was stored at one moment, while servers go on. Returns the number of tables."""
    if isinstance(place, Path):
        live = place / places.DATABASE
        if not live.is_file():
            raise GetawayError(f"there are no games in {place}; name the server's folder with --data")
        if os.path.realpath(file) in (os.path.realpath(live) + ending for ending in ("", "-wal", "-shm")):
            raise GetawayError(f"{file} is the database itself; choose another name")
    check_writable(file)
    if file.exists() and not file.is_file():
        raise GetawayError(f"{file} is a pipe or a device; give the backup a file name")
    if file.exists() and not replace:
        raise GetawayError(f"{file} is there already; choose another name, or add --replace")
    # Not upgraded, since the server that runs on it may be of an older release.
    with (
        closing(places.open_database(place, upgrade=False)) as source,
        replacing(file, private=True) as draft,
        _explained("the backup failed"),
        source.reading() as reading,
    ):
        source.take_time(reading)
        if (revision := source.revision(reading)) is None:
            raise GetawayError(f"there are no games in {source.name}")
        with closing(SQLite(draft, upgrade=False)) as target, target.writing() as writing:
            migrate(writing, revision)
            count = _copy(reading, writing)
    return count


def restore(file: Path, place: Place, replace: bool = False) -> int:
    """Put a backup's content into a database, all or nothing. Returns the number of tables."""
    with (
        _opened_copy(file) as source,
        _for_writing(place),
        closing(places.open_database(place)) as target,
        _explained("nothing was restored"),
        source.reading() as reading,
        target.writing() as writing,
    ):
        target.exclude_servers(writing)
        target.take_time(writing)
        if (present := _count_tables(writing)) and not replace:
            raise GetawayError(f"{target.name} has games already ({present}); add --replace to delete them")
        return _copy(reading, writing)


@contextmanager
def _for_writing(place: Place) -> Iterator[None]:
    with places.exclusive(place):
        if isinstance(place, Path):
            check_writable(place / places.DATABASE)
        yield


def _copy(source: Connection, target: Connection) -> int:
    """Both have the same version of the schema."""
    present = MetaData()
    present.reflect(target)
    parts = [part for part in present.sorted_tables if part.name != "alembic_version"]
    for part in reversed(parts):
        target.execute(delete(part))
    originals = MetaData()
    originals.reflect(source)
    for part in parts:
        found = source.execute(select(originals.tables[part.name]).execution_options(yield_per=ROWS_AT_ONCE))
        for rows in found.mappings().partitions():
            target.execute(insert(part), [{name: _portable(value) for name, value in row.items()} for row in rows])
    return _count_tables(target)


def _portable(value: object) -> object:
    """SQLite keeps times without their zone, and PostgreSQL gives and takes them in its own."""
    return in_utc(value) if isinstance(value, datetime) else value


def _count_tables(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(schema.tables)).scalar_one()


@contextmanager
def _opened_copy(file: Path) -> Iterator[SQLite]:
    """An older backup must be upgraded, and is itself left as it is."""
    with tempfile.TemporaryDirectory(prefix="getaway-") as folder:
        copy = Path(shutil.copyfile(file, Path(folder) / "backup"))
        # The copy of a data folder that was not closed cleanly has its last moves in the journal.
        if (journal := Path(f"{file.resolve()}-wal")).is_file():
            shutil.copyfile(journal, Path(folder) / "backup-wal")
        if not copy.stat().st_size:
            raise GetawayError(f"{file} is empty")
        try:
            database = SQLite(copy)
        except Damaged as error:
            raise GetawayError(f"{file} is damaged, or no backup of Getaway ({error.cause})") from None
        except GetawayError as error:
            raise GetawayError(str(error).replace(str(copy), str(file))) from None
        with closing(database):
            yield database


@contextmanager
def _explained(outcome: str) -> Iterator[None]:
    try:
        yield
    except (StorageError, IntegrityError) as error:
        cause = error.__cause__ if isinstance(error, StorageError) else error
        raise GetawayError(f"{outcome}: {one_line(getattr(cause, 'orig', cause))}") from None
