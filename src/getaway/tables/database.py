"""Opening the database: connections, checks and migrations. All that is particular to SQLite is here."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError, IntegrityError

from getaway.core.errors import GetawayError
from getaway.tables.errors import StorageError

LOCK_PATIENCE = 2.0
LARGEST_CHECKED_FILE = 50_000_000

logger = logging.getLogger(__name__)


class Database:
    """One connection that writes and a few that read, so that a blocked write holds up no read."""

    readers = 2

    def __init__(self, path: Path) -> None:
        self.writer = _engine(path, "BEGIN IMMEDIATE", 1)
        self.reader = _engine(path, "BEGIN", self.readers)
        try:
            self._prepare(path)
        except (DBAPIError, sqlite3.Error) as error:
            self.close()
            raise _unusable(path, getattr(error, "orig", error)) from error
        except GetawayError:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one moment."""
        return _transaction(self.reader)

    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction that is on the disk when it ends."""
        return _transaction(self.writer)

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()

    def _prepare(self, path: Path) -> None:
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        revisions = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
        with self.reader.begin() as connection:
            revision = MigrationContext.configure(connection).get_current_revision()
            if revision is None and inspect(connection).get_table_names():
                raise GetawayError(f"{path} is another program's database; choose another folder with --data")
            if revision not in (None, *revisions):
                raise GetawayError(f"{path} was written by a newer Getaway and is left as it is; update Getaway")
            if path.stat().st_size <= LARGEST_CHECKED_FILE:
                verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
                if verdict != "ok":
                    raise _damaged(path, " ".join(str(verdict).split()))
        with self.writer.connect() as connection:
            # Past SQLAlchemy, since it cannot be set inside a transaction.
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL").close()
        if revision != revisions[0]:
            with self.writer.begin() as connection:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")


def _engine(path: Path, begin: str, connections: int) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": LOCK_PATIENCE, "isolation_level": None},
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        # Left to itself, the driver would run reads and migrations outside any transaction.
        connection.exec_driver_sql(begin)

    return engine


@contextmanager
def _transaction(engine: Engine) -> Iterator[Connection]:
    try:
        with engine.begin() as connection:
            yield connection
    except IntegrityError:
        raise
    except DBAPIError as error:
        logger.error("The database failed: %s", error.orig)
        raise StorageError(error.orig) from error


def _unusable(path: Path, cause: object) -> GetawayError:
    if getattr(cause, "sqlite_errorcode", None) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return _damaged(path, cause)
    return GetawayError(f"cannot use {path}: {cause}")


def _damaged(path: Path, cause: object) -> GetawayError:
    return GetawayError(f"{path} is damaged ({cause}); put a backup in its place, or move it away to start afresh")
