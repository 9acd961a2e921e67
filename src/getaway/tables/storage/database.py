"""What the store needs of a database, and all that SQLite and PostgreSQL have in common."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, Insert, Table, inspect
from sqlalchemy.exc import DBAPIError, IntegrityError

from getaway.core.errors import GetawayError
from getaway.tables.domain.errors import StorageError
from getaway.tables.storage.outage import Outage

LOCK_PATIENCE = 2.0


class Database(ABC):
    """One connection that writes and a few that read, so that a blocked write holds up no read."""

    readers = 2
    shared = False
    """Whether other processes may write to it too."""

    def __init__(self, name: str, reader: Engine, writer: Engine, upgrade: bool) -> None:
        self.name = name
        """Where it is, without any password."""
        self.reader, self.writer = reader, writer
        self._outage = Outage()
        try:
            self._open(upgrade)
        except BaseException:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one moment."""
        return self._transaction(self.reader)

    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction that is on the disk when it ends."""
        return self._transaction(self.writer)

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()

    def revision(self, connection: Connection) -> str | None:
        """The schema's version, or None if the database is empty. One that this release does not know is refused."""
        revision = MigrationContext.configure(connection).get_current_revision()
        if revision is None and inspect(connection).get_table_names():
            raise GetawayError(f"{self.name} is another program's database; Getaway needs one of its own")
        if revision not in (None, *revisions()):
            raise GetawayError(f"{self.name} was written by a newer Getaway and is left as it is; update Getaway")
        return revision

    def announce(self, connection: Connection, messages: Sequence[str]) -> None:  # noqa: B027
        """Tell every process that listens, if and when the transaction commits."""

    def listening(self, hear: Callable[[str | None], object]) -> AbstractContextManager[None]:
        """Has `hear` called, on any thread, with each message, and with None after some may have been missed."""
        return nullcontext()

    def exclude_servers(self, connection: Connection) -> None:  # noqa: B027
        """Refuse while a server runs on it, unless a lock on its folder sees to that."""

    def take_time(self, connection: Connection) -> None:  # noqa: B027
        """Lift the time limits from this transaction."""

    @abstractmethod
    def insert_if_new(self, table: Table) -> Insert:
        """An insert that leaves a row with the same key alone."""

    @abstractmethod
    def _open(self, upgrade: bool) -> None:
        """Refuse it untouched, or else bring it up to date if asked to."""

    def _cause_for_players(self, error: DBAPIError) -> str:
        return str(error.orig)

    @contextmanager
    def _transaction(self, engine: Engine) -> Iterator[Connection]:
        use, began = "read" if engine is self.reader else "written", time.monotonic()
        try:
            with engine.begin() as connection:
                yield connection
        except IntegrityError:
            raise
        except DBAPIError as error:
            self._outage.failed(use, began, one_line(error.orig))
            raise StorageError(self._cause_for_players(error)) from error
        self._outage.worked(use)


def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def migrate(connection: Connection, revision: str = "head") -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def one_line(cause: object) -> str:
    return " ".join(str(cause).split())


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config
