"""A table while it is in this process's memory, with all about it that is not stored."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from getaway.tables.model import Table
from getaway.tables.tokens import Key


@dataclass(eq=False)
class Watcher:
    """One open connection. It is only told that something changed, so a slow one has no queue and holds nobody up."""

    key: Key | None
    changed: asyncio.Event = field(default_factory=asyncio.Event)


def _moment(table: Table) -> tuple[int, int]:
    return table.corrections, len(table.log)


class Room:
    def __init__(self, table: Table) -> None:
        self.table = table
        """Always a version that is in the database."""
        self.lock = asyncio.Lock()
        self.watchers: set[Watcher] = set()
        self.bot_tasks: dict[int, asyncio.Task[None]] = {}
        self.warming_up = False
        self.last_used = time.monotonic()
        self.as_of = time.time_ns() // 1000
        self._proposal: tuple[tuple[int, int], str] | None = None

    @property
    def proposal(self) -> str | None:
        return self._proposal[1] if self._proposal and self._proposal[0] == _moment(self.table) else None

    def propose(self, move: str, seen: Table) -> None:
        self._proposal = (_moment(seen), move)
        self.notify()

    @property
    def connected(self) -> frozenset[int]:
        """The members with an open connection."""
        keys = {watcher.key for watcher in self.watchers}
        return frozenset(grant.member for grant in self.table.grants if grant.key in keys)

    @property
    def spectators(self) -> int:
        keys = {grant.key for grant in self.table.grants}
        return sum(watcher.key not in keys for watcher in self.watchers)

    @property
    def in_use(self) -> bool:
        return bool(self.watchers or self.bot_tasks or self.lock.locked())

    def notify(self) -> None:
        self.last_used = time.monotonic()
        self.as_of = max(self.as_of + 1, time.time_ns() // 1000)
        for watcher in self.watchers:
            watcher.changed.set()

    @contextmanager
    def watch(self, key: Key | None) -> Iterator[Watcher]:
        watcher = Watcher(key)
        self.watchers.add(watcher)
        self.notify()
        try:
            yield watcher
        finally:
            self.watchers.remove(watcher)
            self.notify()
