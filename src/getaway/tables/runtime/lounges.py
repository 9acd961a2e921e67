"""The clubs in this process's memory: who is there, and word of what has changed, which reaches every process."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from getaway.tables.domain.clubs import rated
from getaway.tables.domain.model import Table
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.peers import Peers
from getaway.tables.runtime.room import Watcher

MEMBERS, TABLES, RESULTS, HERE, TODAY = "members", "tables", "results", "here", "today"
"""What can change in a club. A feature may add topics of its own."""
EVERYTHING = "everything"
CLUB = "club "
"""Before a club's id, it names the count of the sockets at its page and its tables."""
PAGE = "page "
"""Likewise, that of its pages that are on a screen."""


@dataclass(eq=False)
class Lounge:
    """A club while this process has one of its pages open."""

    watchers: set[Watcher] = field(default_factory=set)
    topics: set[str] = field(default_factory=lambda: {EVERYTHING})
    """What has changed since the pages were last told."""
    stirred: asyncio.Event = field(default_factory=asyncio.Event)


class Lounges:
    def __init__(self, peers: Peers) -> None:
        self._peers = peers
        self.open: dict[str, Lounge] = {}

    def changed(self, club_id: str | None, topic: str) -> None:
        """Call it once the change is stored."""
        self.hear(club_id, topic)
        self._peers.stir_club(club_id, topic)

    def hear(self, club_id: str | None, topic: str) -> None:
        """Of one club, or with None of all."""
        for known in self.open if club_id is None else self.open.keys() & {club_id}:
            self.open[known].topics.add(topic)
            self.open[known].stirred.set()

    def table_changed(self, old: Table | None, new: Table) -> None:
        """A move is no news to the club."""
        if new.day and new.ended and old and not old.ended:
            self.changed(None, TODAY)  # Only the database knows its player's clubs.
        if new.club and (old is None or _as_listed(old) != _as_listed(new)):
            self.changed(new.club, TABLES)
            if new.ended or (old and old.ended):
                self.changed(new.club, RESULTS)

    def doubt(self, key: Key | None) -> None:
        """The pages that go by this key, or with None all, must look their token up again."""
        for lounge in self.open.values():
            for watcher in lounge.watchers:
                if key in (None, watcher.key):
                    watcher.in_doubt = True
                    lounge.stirred.set()

    def here(self, club_id: str) -> set[Key]:
        """Who has the club's page or one of its tables open, through any process."""
        return set(filter(None, self._peers.everyone_at(CLUB + club_id)))

    def is_looking(self, club_id: str, key: Key) -> bool:
        return key in self._peers.everyone_at(PAGE + club_id)

    def set_looking(self, club_id: str, watcher: Watcher, looking: bool) -> None:
        if looking != watcher.looking:
            watcher.looking = looking
            self._peers.count_socket(PAGE + club_id, watcher.key, 1 if looking else -1)

    def count(self, club_id: str | None, key: Key | None, change: int) -> None:
        """A socket has opened or closed."""
        if club_id and key:
            self._peers.count_socket(CLUB + club_id, key, change)
            self.hear(club_id, HERE)

    @contextmanager
    def watch(self, club_id: str, key: Key) -> Iterator[tuple[Lounge, Watcher]]:
        lounge, watcher = self.open.setdefault(club_id, Lounge()), Watcher(key, looking=False)
        lounge.watchers.add(watcher)
        self.count(club_id, key, 1)
        try:
            yield lounge, watcher
        finally:
            lounge.watchers.remove(watcher)
            self.set_looking(club_id, watcher, False)
            self.count(club_id, key, -1)
            if not lounge.watchers:
                del self.open[club_id]


def _as_listed(table: Table) -> object:
    seats = [(seat.member, seat.bot, seat.name, seat.club_member) for seat in table.seats]
    return table.status, table.resting, table.settings.difficulty, seats, table.kept, rated.why_not(table)
