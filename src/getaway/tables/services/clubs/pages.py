"""Keeps the open pages of clubs up to date.

A page is made of feeds, which are the same for all members. So a change is read and encoded once, however many look.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from getaway.tables.domain import clock
from getaway.tables.domain.clubs import messages
from getaway.tables.domain.clubs.messages import ClubPage, ClubTable, Roster
from getaway.tables.domain.clubs.model import Club, Member
from getaway.tables.domain.errors import Reason, Refusal, StorageError
from getaway.tables.domain.tokens import Key, digest
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.lounges import EVERYTHING, HERE, MEMBERS, RESULTS, TABLES, TODAY, Lounge
from getaway.tables.runtime.room import MAX_SOCKETS_OF_MEMBER, Watcher
from getaway.tables.runtime.tasks import cancel_all
from getaway.tables.storage.clubs import games, members

GATHER_SECONDS = 0.25
"""Changes that follow each other this closely are told together."""
RETRY_SECONDS = 1.0

logger = logging.getLogger(__name__)


class Feed(NamedTuple):
    topics: Collection[str]
    """It is loaded again when one of these has changed."""
    load: Callable[[Club], Awaitable[object]]


@dataclass
class Page:
    """A club as its sockets are to be told it."""

    members: dict[Key, Member] = field(default_factory=dict)
    feeds: dict[str, str] = field(default_factory=dict)
    """Each one's message, as JSON."""


class ClubPages:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self.feeds = {
            "club": Feed({MEMBERS}, self._roster),
            "here": Feed({MEMBERS, HERE}, self._here),
            "tables": Feed({TABLES}, self._tables),
            "results": Feed({RESULTS}, self._results),
            "today": Feed({MEMBERS, TODAY}, self._today),
        }
        self._pages: dict[Lounge, tuple[Page, asyncio.Task[None]]] = {}

    async def describe(self, club: Club, member: Member) -> ClubPage:
        here, tables = await self._here(club), await self._tables(club)
        return {"you": member.id, "club": messages.roster(club), "here": here, "tables": tables}

    @asynccontextmanager
    async def watch(self, club_id: str, key: Key) -> AsyncIterator[tuple[Page, Watcher]]:
        """For a member. The watcher is woken whenever the page has changed, and first when it is known to be fresh."""
        with self._hall.lounges.watch(club_id, key) as (lounge, watcher):
            if sum(other.key == key for other in lounge.watchers) > (most := MAX_SOCKETS_OF_MEMBER):
                raise Refusal(Reason.TOO_MANY, f"a club has room for {most} open pages of one member", max=most)
            if lounge not in self._pages:
                page = Page()
                self._pages[lounge] = page, asyncio.create_task(self._keep_fresh(club_id, lounge, page))
            page, task = self._pages[lounge]
            if key in page.members:
                watcher.changed.set()
            else:
                self._hall.lounges.hear(club_id, MEMBERS)
            try:
                yield page, watcher
            finally:
                if lounge.watchers == {watcher}:
                    task.cancel()
                    del self._pages[lounge]

    async def close(self) -> None:
        await cancel_all(lambda: [task for _, task in self._pages.values()])

    async def _keep_fresh(self, club_id: str, lounge: Lounge, page: Page) -> None:
        club: Club | None = None
        while True:
            await lounge.stirred.wait()
            lounge.stirred.clear()
            topics, lounge.topics, watchers = lounge.topics, set(), set(lounge.watchers)
            try:
                if club is None or topics & {MEMBERS, EVERYTHING}:
                    club = await self._hall.read(members.load, self._hall.store, club_id)
                feeds = page.feeds | await self._load(club, topics)
                page.members, page.feeds = {member.key: member for member in club.members}, feeds
            except Exception as error:
                if not (isinstance(error, Refusal) and error.reason is Reason.NOT_MEMBER):
                    if not isinstance(error, StorageError):
                        logger.exception("The page of club %s cannot be made.", club_id)
                    await asyncio.sleep(RETRY_SECONDS)
                    self._hall.lounges.hear(club_id, EVERYTHING)
                    continue
                club, page.members = None, {}  # It has been deleted.
            # Whoever came meanwhile may have joined after the members were read.
            for watcher in watchers | {other for other in lounge.watchers if other.key in page.members}:
                watcher.changed.set()
            await asyncio.sleep(GATHER_SECONDS)

    async def _load(self, club: Club, topics: set[str]) -> dict[str, str]:
        return {
            name: msgspec.json.encode({"type": name, name: await feed.load(club)}).decode()
            for name, feed in self.feeds.items()
            if EVERYTHING in topics or not topics.isdisjoint(feed.topics)
        }

    async def _roster(self, club: Club) -> Roster:
        return messages.roster(club)

    async def _here(self, club: Club) -> list[str]:
        return club.ids_of(self._hall.lounges.here(club.id))

    async def _tables(self, club: Club) -> list[ClubTable]:
        found = await self._hall.read(games.listed, self._hall.store, club.id, *games.UNENDED)
        return [messages.club_table(table) for table in found]

    async def _results(self, club: Club) -> str:
        """Only says that the standings have changed. They are large, and not every page shows the same."""
        return digest(await self._hall.read(games.tally, self._hall.store, club.id))

    async def _today(self, club: Club) -> list[str]:
        """Whose try has ended. The scores are not for everyone."""
        found = await self._hall.read(games.tries, self._hall.store, club.id, clock.today())
        tries = [(member, status) for game in found.values() for member, (_, status) in game.items()]
        return sorted(member for member, status in tries if status not in games.UNENDED)
