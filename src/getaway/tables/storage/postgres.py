"""A PostgreSQL database, which any number of processes share. They hear of each other through LISTEN and NOTIFY."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Engine, Insert, Table, create_engine, text
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import DBAPIError

from getaway.core.errors import GetawayError
from getaway.tables.storage.database import LOCK_PATIENCE, Database, migrate, one_line, revisions

CHANNEL = "getaway"
MIGRATING, SERVING = 0x6765_7461_0001, 0x6765_7461_0002
"""Keys of advisory locks."""
LISTEN_SECONDS = 0.25
RECONNECT_SECONDS = 0.5
# A database that has vanished from the network is given up within seconds. The URL can override each.
CONNECTION = {
    "application_name": "getaway",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}

_NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', message) FROM unnest(CAST(:messages AS text[])) AS message")


class Postgres(Database):
    readers = 4
    shared = True

    def __init__(self, url: str, upgrade: bool = True) -> None:
        try:
            given = conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):  # Its message would repeat the password.
            raise GetawayError(
                "the database's URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME, "
                "with a password's special characters written as %XX"
            ) from None
        self._settings: dict[str, Any] = {**CONNECTION, **given, "client_encoding": "UTF8"}
        name = f"PostgreSQL's database {given.get('dbname', 'of this user')} on {given.get('host', 'this machine')}"
        reader, writer = self._engine("REPEATABLE READ", self.readers), self._engine("READ COMMITTED", 1)
        try:
            super().__init__(name, reader, writer, upgrade)
        except DBAPIError as error:
            raise GetawayError(f"cannot use {name}: {one_line(error.orig)}") from None

    def insert_if_new(self, table: Table) -> Insert:
        return insert(table).on_conflict_do_nothing()

    def announce(self, connection: Connection, messages: Sequence[str]) -> None:
        if messages:
            connection.execute(_NOTIFY, {"messages": list(messages)})

    @contextmanager
    def listening(self, hear: Callable[[str | None], object]) -> Iterator[None]:
        stop = threading.Event()
        thread = threading.Thread(target=self._listen, args=(hear, stop), name="listener", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join(2 * LISTEN_SECONDS)

    def exclude_servers(self, connection: Connection) -> None:
        if not connection.scalar(text(f"SELECT pg_try_advisory_xact_lock({SERVING})")):
            raise GetawayError(f"a server is running on {self.name}; stop it first")

    def take_time(self, connection: Connection) -> None:
        for limit in ("lock_timeout", "statement_timeout", "idle_in_transaction_session_timeout"):
            connection.execute(text(f"SET LOCAL {limit} = 0"))

    def _open(self, upgrade: bool) -> None:
        with self.writer.begin() as connection:
            if connection.scalar(text("SHOW server_encoding")) != "UTF8":
                raise GetawayError(f"{self.name} cannot hold all names; make it with createdb -E UTF8 -T template0")
            self.take_time(connection)
            connection.execute(text(f"SELECT pg_advisory_xact_lock({MIGRATING})"))
            if self.revision(connection) != revisions()[0] and upgrade:
                migrate(connection)

    def _cause_for_players(self, error: DBAPIError) -> str:
        """The driver's own words name hosts and users."""
        if isinstance(error.orig, psycopg.errors.DiskFull):
            return "its disk is full"
        return "it is locked" if isinstance(error.orig, psycopg.errors.LockNotAvailable) else "it does not answer"

    def _engine(self, isolation: str, connections: int) -> Engine:
        return create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            isolation_level=isolation,
            pool_size=connections,
            max_overflow=0,
            hide_parameters=True,
        )

    def _connect(self) -> psycopg.Connection:
        connection = psycopg.connect(**self._settings)
        # A process that freezes in a transaction must not keep a table from the others.
        connection.execute(
            f"SET lock_timeout = {LOCK_PATIENCE * 1000:.0f}; SET statement_timeout = '10s'; "
            "SET idle_in_transaction_session_timeout = '10s'"
        )
        connection.commit()
        return connection

    def _listen(self, hear: Callable[[str | None], object], stop: threading.Event) -> None:
        lost = False
        while not stop.is_set():
            try:
                with psycopg.connect(**self._settings, autocommit=True) as connection:
                    connection.execute(f"SELECT pg_advisory_lock_shared({SERVING}); LISTEN {CHANNEL}")
                    if lost:
                        self.close()  # The pools' connections have most likely died as well.
                        self._outage.reconnected()
                    lost = False
                    hear(None)
                    while not stop.is_set():
                        for notification in connection.notifies(timeout=LISTEN_SECONDS):
                            hear(notification.payload)
            except psycopg.Error as error:
                self._outage.failed("listened to", time.monotonic(), one_line(error))
                lost = True
                stop.wait(RECONNECT_SECONDS)
