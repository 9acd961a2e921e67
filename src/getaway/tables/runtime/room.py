"""A table while it is in this process's memory, with all about it that is not stored."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from getaway.tables.domain import views
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.messages import View
from getaway.tables.domain.model import Table
from getaway.tables.domain.playing import move_times
from getaway.tables.domain.tokens import Key

MAX_SOCKETS_OF_MEMBER = 20
MAX_SPECTATORS = 100


@dataclass(eq=False)
class Watcher:
    """One open connection. It is only told that something changed, so a slow one has no queue and holds nobody up."""

    key: Key | None
    looking: bool = True
    """False for a tab that is hidden."""
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    in_doubt: bool = False
    """Its token may stand for someone else by now, or for nobody."""


def moment_of(table: Table) -> tuple[int, int]:
    return table.corrections, len(table.log)


class Room:
    def __init__(self, table: Table, running_time: Callable[[], float] = lambda: 0) -> None:
        self._running_time = running_time
        self.table = table
        """Always a version that is in the database."""
        self.lock = asyncio.Lock()
        self.watchers: set[Watcher] = set()
        self.elsewhere: Counter[Key | None] = Counter()
        """The sockets that other processes hold."""
        self.tended = True
        """Whether this process plays its bots."""
        self.closed = False
        self._views: dict[tuple[Key | None, bool], View] = {}
        """Since the last change. One serves a mover's answer and sockets, and one all spectators."""
        self._public: tuple[views.Presence, View] | None = None
        self.bot_tasks: dict[int, asyncio.Task[None]] = {}
        self.warming_up = False
        self.last_used = time.monotonic()
        self.as_of = time.time_ns() // 1000
        self._proposal: tuple[tuple[int, int], str] | None = None

    @property
    def proposal(self) -> str | None:
        return self._proposal[1] if self._proposal and self._proposal[0] == moment_of(self.table) else None

    def propose(self, move: str, moment: tuple[int, int]) -> None:
        if self._proposal is None or moment > self._proposal[0]:
            self._proposal = (moment, move)
            self.notify()

    @property
    def connected(self) -> frozenset[int]:
        """The members with an open connection."""
        keys = {*(watcher.key for watcher in self.watchers), *self.elsewhere}
        return frozenset(grant.member for grant in self.table.grants if grant.key in keys)

    @property
    def spectators(self) -> int:
        keys = {grant.key for grant in self.table.grants}
        here = sum(watcher.key not in keys for watcher in self.watchers)
        return here + sum(count for key, count in self.elsewhere.items() if key not in keys)

    @property
    def presence(self) -> views.Presence:
        return views.Presence(
            self.connected, self.spectators, self.as_of, self.warming_up, self.proposal, self._running_time()
        )

    def view(self, key: Key | None, log_from: int = 0, lean: bool = False) -> View:
        return views.with_history(self.current(key, lean), self.table, self.table.visible_seats(key), log_from)

    def current(self, key: Key | None, lean: bool) -> View:
        """The view without its history. Others may get the same object."""
        if not self.table.members(key) and all(request.key != key for request in self.table.seat_requests):
            key = None
        if (view := self._views.get((key, lean))) is None:
            presence, public = self._public = self._public or self._public_now()
            view = self._views[key, lean] = views.current(self.table, key, presence, lean, public)
        if self.table.countdowns:
            return {**view, "time_left": move_times.time_left(self.table, self._running_time())}
        return view

    def _public_now(self) -> tuple[views.Presence, View]:
        return (presence := self.presence), views.public_now(self.table, presence)

    @property
    def in_use(self) -> bool:
        return bool(self.watchers or self.bot_tasks or self.lock.locked())

    def notify(self) -> None:
        self._views.clear()
        self._public = None
        self.last_used = time.monotonic()
        self.as_of = max(self.as_of + 1, time.time_ns() // 1000)
        for watcher in self.watchers:
            watcher.changed.set()

    def close(self) -> None:
        self.closed, self.tended = True, False
        self.notify()

    @contextmanager
    def watch(self, key: Key | None) -> Iterator[Watcher]:
        members = self.table.members(key)
        if sum(self.table.members(other.key) == members for other in self.watchers) >= (
            most := MAX_SOCKETS_OF_MEMBER if members else MAX_SPECTATORS
        ):
            what = "open pages of one player" if members else "spectators"
            raise Refusal(Reason.TOO_MANY, f"a table has room for {most} {what}", max=most)
        watcher = Watcher(key)
        self.watchers.add(watcher)
        self.notify()
        try:
            yield watcher
        finally:
            self.watchers.remove(watcher)
            self.notify()
