"""A database in one file, for one process."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, Insert, Table, create_engine, event
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from getaway.core.errors import GetawayError
from getaway.tables.storage.database import LOCK_PATIENCE, Database, migrate, one_line, revisions

LARGEST_CHECKED_FILE = 50_000_000


class SQLite(Database):
    def __init__(self, path: Path, upgrade: bool = True) -> None:
        self._path = path
        try:
            super().__init__(
                str(path), _engine(path, "BEGIN", self.readers), _engine(path, "BEGIN IMMEDIATE", 1), upgrade
            )
        except (DBAPIError, sqlite3.Error) as error:
            cause = getattr(error, "orig", error)
            if getattr(cause, "sqlite_errorcode", None) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise Damaged(path, cause) from error
            raise GetawayError(f"cannot use {path}: {cause}") from error

    def insert_if_new(self, table: Table) -> Insert:
        return insert(table).on_conflict_do_nothing()

    def _open(self, upgrade: bool) -> None:
        with self.reader.begin() as connection:
            revision = self.revision(connection)
            if self._path.stat().st_size <= LARGEST_CHECKED_FILE:
                verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
                if verdict != "ok":
                    raise Damaged(self._path, verdict)
        if not upgrade:
            return
        with self.writer.connect() as connection:
            # Past SQLAlchemy, since it cannot be set inside a transaction.
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL").close()
        if revision != revisions()[0]:
            with self.writer.begin() as connection:
                migrate(connection)


class Damaged(GetawayError):
    def __init__(self, path: Path, cause: object) -> None:
        self.cause = one_line(cause)
        super().__init__(f"{path} is damaged ({self.cause}); move it away, then restore a backup or start afresh")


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
        connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync leaves the data in the drive's cache.
        connection.execute("PRAGMA secure_delete = FAST")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        # Left to itself, the driver would run reads and migrations outside any transaction.
        connection.exec_driver_sql(begin)

    return engine
