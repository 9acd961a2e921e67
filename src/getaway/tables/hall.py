"""All the tables of one process. A change is stored first, and only then does anyone hear of it."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Self, TypeVar

from getaway.core.protocol import Json
from getaway.tables import seating, tokens, views
from getaway.tables.adviser import Adviser
from getaway.tables.errors import Reason, Refusal
from getaway.tables.model import Table
from getaway.tables.reviews import Reviews
from getaway.tables.room import Room
from getaway.tables.store import Store
from getaway.tables.thinking import Thinker
from getaway.tables.tokens import Key
from getaway.tables.turns import BotTurns, Change
from getaway.tables.writer import Writer

IDLE_SECONDS = 300.0
SWEEP_SECONDS = 30.0
MAX_REPLAYS = 4

T = TypeVar("T")

logger = logging.getLogger(__name__)


class Hall:
    """Memory is only a cache: each write names the version that it follows, and is tried again if that was old."""

    def __init__(self, store: Store, thinker: Thinker) -> None:
        self.rooms: dict[str, Room] = {}
        self.store = store
        self._thinker = thinker
        self._bots = BotTurns(thinker, self.change)
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._readers = ThreadPoolExecutor(store.database.readers, "reader")
        self._writer = Writer(store)
        self._replays = asyncio.Semaphore(MAX_REPLAYS)
        self.adviser = Adviser()
        self.reviews = Reviews(self.adviser, partial(self.read, store.review), self._writer.add_review)

    async def __aenter__(self) -> Self:
        self._keeper = asyncio.create_task(self._keep())
        return self

    async def __aexit__(self, *_: object) -> None:
        while tasks := [task for task in self._tasks() if not task.done()]:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        await self.reviews.close()
        await self.adviser.close()
        await self._thinker.close()
        await self._writer.close()
        self._readers.shutdown()

    async def room(self, table_id: str) -> Room:
        if room := self.rooms.get(table_id):
            room.last_used = time.monotonic()
            return room
        if table_id not in self._loading:
            self._loading[table_id] = asyncio.create_task(self._open(table_id))
        return await asyncio.shield(self._loading[table_id])

    async def known_key(self, token: str | None, room: Room | None = None) -> Key | None:
        """The token's key, if this server gave the token out."""
        if token is None:
            return None
        key = tokens.key_of(token)
        if room and room.table.members(key):
            return key
        known = await self.read(self.store.knows, key)
        return key if known else None

    async def add(self, table: Table) -> None:
        """Store a new table, unless one with its id is there already."""
        if await self._writer.add(table):
            self._enter(table)

    async def add_replayed(self, make: Callable[[], Table]) -> Table:
        """Store a new table that takes a replay to make."""
        if self._replays.locked():
            raise Refusal(Reason.BUSY, "the server is replaying other games; try again in a moment")
        async with self._replays:
            table = await asyncio.to_thread(make)
        await self.add(table)
        return table

    async def change(self, room: Room, change: Change) -> None:
        """Apply a change, which may be called more than once and may refuse."""
        async with room.lock:
            while (changed := change(room.table)) != room.table:
                changed = replace(changed, version=room.table.version + 1, updated=datetime.now(UTC))
                if await self._writer.save(room.table, changed):
                    self._publish(room, changed)
                    return
                self._publish(room, await self._load(room.table.id))

    async def rematch(self, room: Room, key: Key) -> str:
        following = seating.rematch(room.table, key)
        # In this order, a crash between the two writes leaves no link to a table that does not exist.
        await self.add(following)
        await self.change(room, lambda table: replace(table, rematch=following.id))
        return following.id

    async def tables_of(self, key: Key) -> list[Json]:
        return [
            views.listing(heading, progress, key, room.connected if (room := self.rooms.get(heading.id)) else ())
            for heading, progress in await self.read(self.store.tables_of, key)
        ]

    async def _keep(self) -> None:
        """Let idle tables go, and take up those whose bots are due, as after a restart."""
        while True:
            for table_id, room in list(self.rooms.items()):
                if not room.in_use and time.monotonic() - room.last_used > IDLE_SECONDS:
                    del self.rooms[table_id]
            for table_id in await self._due():
                try:
                    await self.room(table_id)
                except Exception as error:
                    logger.warning("The bots of table %s cannot go on: %s", table_id, error)
            await asyncio.sleep(SWEEP_SECONDS)

    async def _due(self) -> list[str]:
        try:
            return await self.read(self.store.tables_with_bots_due)
        except Refusal:
            return []

    async def _open(self, table_id: str) -> Room:
        try:
            return self._enter(await self._load(table_id))
        finally:
            del self._loading[table_id]

    async def _load(self, table_id: str) -> Table:
        table = await self.read(self.store.load, table_id) if table_id.isalnum() else None
        if table is None:
            raise Refusal(Reason.NO_TABLE, "there is no such table on this server")
        return table

    def _enter(self, table: Table) -> Room:
        room = self.rooms.setdefault(table.id, Room(table))
        self._bots.wake(room)
        return room

    def _publish(self, room: Room, table: Table) -> None:
        room.table = table
        self._bots.wake(room)
        room.notify()

    def _tasks(self) -> list[asyncio.Task[object]]:
        bots = [task for room in self.rooms.values() for task in room.bot_tasks.values()]
        return [self._keeper, *self._loading.values(), *bots]

    async def read(self, function: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, function, *arguments)
