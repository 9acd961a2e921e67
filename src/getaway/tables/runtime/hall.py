"""All the tables of one process. A change is stored first, and only then does anyone hear of it."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Self, TypeVar

from getaway.tables.domain import views
from getaway.tables.domain.errors import Reason, Refusal, StorageError, no_table
from getaway.tables.domain.messages import Listing
from getaway.tables.domain.model import Table
from getaway.tables.domain.people import news, seating
from getaway.tables.domain.people.news import News
from getaway.tables.domain.playing import move_times
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.bot_runner import BotRunner
from getaway.tables.runtime.bot_turns import BotTurns, Change
from getaway.tables.runtime.identities import Identities
from getaway.tables.runtime.lounges import Lounges
from getaway.tables.runtime.peers import Peers
from getaway.tables.runtime.room import Room, Watcher
from getaway.tables.runtime.tasks import cancel_all
from getaway.tables.storage.players import devices
from getaway.tables.storage.store import Store
from getaway.tables.storage.writer import Writer

MAX_REPLAYS = 4

T = TypeVar("T")


class Hall:
    """Loads, changes and stores tables.

    Memory is only a cache: each write names the version that it follows, and is tried again if that was old.
    """

    def __init__(self, store: Store, bot_runner: BotRunner) -> None:
        self.rooms: dict[str, Room] = {}
        self.store = store
        self._bot_runner = bot_runner
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._readers = ThreadPoolExecutor(store.database.readers, "reader")
        self._replayer = ThreadPoolExecutor(1, "replayer")
        self._writer = Writer(store)
        self._replays = asyncio.Semaphore(MAX_REPLAYS)
        self._talking: list[asyncio.Task[None]] = []
        self.peers = Peers(store.process, partial(self.write, store.announce))
        self.lounges = Lounges(self.peers)
        self.identities = Identities(partial(self.read, devices.identify, store), store.database.shared)
        self._bots = BotTurns(bot_runner, self.change, self.peers.propose)
        self.tell: Callable[[Table, dict[int, News]], None] = lambda table, by_member: None
        """Is given the news of each change that this process has stored."""

    async def __aenter__(self) -> Self:
        if self.store.database.shared:
            self._talking.append(asyncio.create_task(self.peers.run()))
        return self

    async def __aexit__(self, *_: object) -> None:
        await cancel_all(self._tasks)
        await self._bot_runner.close()
        await cancel_all(lambda: self._talking)  # Last, since its goodbye makes the others take over.
        await self._writer.close()
        self._readers.shutdown()
        self._replayer.shutdown()

    async def room(self, table_id: str) -> Room:
        """With every change that any process had stored when it was asked for."""
        if room := self.rooms.get(table_id):
            room.last_used = time.monotonic()
            await self.refresh(room)
            return room
        if joined := table_id in self._loading:
            loading = self._loading[table_id]
        else:
            loading = self._loading[table_id] = asyncio.create_task(self._open(table_id))
        room = await asyncio.shield(loading)
        if joined:
            await self.refresh(room)
        return room

    async def refresh(self, room: Room) -> None:
        if self.store.database.shared:
            with suppress(StorageError):  # While the database is away, tables can still be looked at.
                if not await self.read(self.store.is_current, room.table):
                    await self.catch_up(room)

    async def catch_up(self, room: Room, version: int | None = None, tend: bool = False) -> None:
        """Read what has been stored since, unless the room has that version by the time its turn comes."""
        async with room.lock:
            if version is None or version > room.table.version:
                await self._reload(room)
        if tend:
            self.tend(room)

    def tend(self, room: Room) -> None:
        """Make this process the one that plays the table's bots."""
        room.tended = True
        self._bots.wake(room)

    def close_room(self, table_id: str) -> None:
        """Its table has been deleted."""
        if room := self.rooms.pop(table_id, None):
            room.close()
            self._bots.wake(room)

    @contextmanager
    def watch(self, room: Room, key: Key | None) -> Iterator[Watcher]:
        with room.watch(key) as watcher:
            self.peers.count_socket(room.table.id, key, 1)
            self.lounges.count(room.table.club, key, 1)
            try:
                yield watcher
            finally:
                self.set_looking(room, watcher, True)
                self.peers.count_socket(room.table.id, watcher.key, -1)
                self.lounges.count(room.table.club, watcher.key, -1)

    def set_looking(self, room: Room, watcher: Watcher, looking: bool) -> None:
        if looking != watcher.looking:
            watcher.looking = looking
            self.peers.count_hidden(room.table.id, watcher.key, -1 if looking else 1)

    def looking_at(self, table: Table) -> set[int]:
        """The members who have it on a screen, through any process."""
        watchers = room.watchers if (room := self.rooms.get(table.id)) else ()
        keys = {*(watcher.key for watcher in watchers if watcher.looking), *self.peers.looking_at(table.id)}
        return {grant.member for grant in table.grants if grant.key in keys}

    def doubt(self, key: Key | None) -> None:
        """The tokens that went by this key, or with None all, must be looked up again, also those of open sockets."""
        self.identities.forget(key)
        self.lounges.doubt(key)
        for room in self.rooms.values():
            for watcher in room.watchers:
                if watcher.key and key in (None, watcher.key):
                    watcher.in_doubt = True
                    watcher.changed.set()

    def rename_watcher(self, room: Room, watcher: Watcher, key: Key | None) -> None:
        if key != watcher.key:
            looking = watcher.looking
            self.set_looking(room, watcher, True)
            self.peers.count_socket(room.table.id, watcher.key, -1)
            self.peers.count_socket(room.table.id, key, 1)
            self.lounges.count(room.table.club, watcher.key, -1)
            self.lounges.count(room.table.club, key, 1)
            watcher.key = key
            self.set_looking(room, watcher, looking)
            room.notify()

    async def reload(self, table_ids: Iterable[str]) -> None:
        """Follow a change that was made to these tables in the database itself."""
        for table_id in table_ids:
            if table_id in self.rooms or table_id in self._loading:
                with suppress(Refusal):  # It has been deleted, or else its next change reloads it.
                    await self.catch_up(await self.room(table_id), tend=True)

    async def add(self, table: Table, follows: str | None = None) -> bool:
        """Store a new table; False if one with its id is there already."""
        table = move_times.wound(table, table, self.store.running_time.now())
        if table.id not in self.rooms:
            self._bot_runner.require_time_for(table)
        if added := await self.write(self.store.add, table, follows):
            if (deleted := self.rooms.get(table.id)) and deleted.table.created != table.created:
                self.close_room(table.id)
            self._enter(table)
            self.lounges.table_changed(None, table)
        return added

    def adopt(self, tables: Iterable[Table]) -> None:
        """Open the rooms of new tables that this process has stored in a transaction of its own."""
        for table in tables:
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
        """Apply a change, which may be called more than once and may refuse. A table that nobody keeps is deleted."""
        async with room.lock:
            while (changed := change(room.table)) != room.table:
                old = room.table
                changed = move_times.wound(old, changed, self.store.running_time.now())
                changed = changed.but(version=old.version + 1, updated=datetime.now(UTC))
                if await self._writer.save(old, changed):
                    room.tended = bool(changed.grants)
                    self._publish(room, changed)
                    self.lounges.table_changed(old, changed)
                    if by_member := news.of_change(old, changed):
                        self.tell(changed, by_member)
                    if not changed.kept:
                        self.close_room(changed.id)
                    return
                await self._reload(room)

    async def change_if_there(self, table_id: str, change: Change) -> None:
        try:
            await self.change(await self.room(table_id), change)
        except Refusal as refusal:
            if refusal.reason is not Reason.NO_TABLE:
                raise

    async def rematch(self, room: Room, key: Key, make: Callable[[Table, Key], Table] = seating.rematch) -> str:
        following = make(room.table, key)
        # In this order, a crash between the two writes leaves no link to a table that does not exist.
        if await self.add(following, room.table.id) and following.state:
            aware = following.members(key) | self.looking_at(room.table)
            self.tell(following, {member: News.START for _, member in following.grants if member not in aware})
        await self.change(room, lambda table: replace(table, rematch=following.id))
        return following.id

    async def claim(self, room: Room, link: Key, key: Key) -> str:
        """Give a token a private link's seats, also in the rematches since. Returns the last of those tables."""
        await self.change(room, lambda table: seating.share(table, link, key))
        members = room.table.members(link)
        with suppress(Refusal):  # A rematch may have been deleted.
            while room.table.rematch:
                following = await self.room(room.table.rematch)
                await self.change(following, lambda table: seating.admit(table, key, members))
                if not following.table.members(key):
                    break
                room = following
        return room.table.id

    async def tables_of(self, key: Key) -> list[Listing]:
        found = await self.read(self.store.tables_of, key)
        for heading, _ in found:
            if heading.id not in self.rooms and self.peers.sockets_at(heading.id):
                with suppress(Refusal):
                    await self.room(heading.id)  # Only a room can tell whose sockets those are.
        now = self.store.running_time.now()
        return [
            views.listing(heading, progress, key, room.connected if (room := self.rooms.get(heading.id)) else (), now)
            for heading, progress in found
        ]

    async def load(self, table_id: str, known: Table | None = None) -> Table | None:
        """A table from the database, without a room. Several long ones take turns, a step at a time."""
        if (loading := await self.read(self.store.begin_loading, table_id, known)) is None:
            return None
        while not loading.done:
            await self.replay(loading.step)
        if loading.unstored:
            # Nobody waits for it. If it fails, the next to open the table tries again.
            self._writer.start(self.store.add_checkpoints, loading.table, loading.unstored)
        return loading.table

    async def read(self, function: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, function, *arguments)

    async def replay(self, function: Callable[..., T], *arguments: object) -> T:
        """For a short stretch of playing moves again. All share one thread, so they take turns and hold up no read."""
        return await asyncio.get_running_loop().run_in_executor(self._replayer, function, *arguments)

    async def write(self, function: Callable[..., T], *arguments: object) -> T:
        return await self._writer.run(function, *arguments)

    async def _open(self, table_id: str) -> Room:
        try:
            table = await self.load(table_id) if table_id.isalnum() else None
            if table is None:
                raise no_table()
            return self._enter(table)
        finally:
            del self._loading[table_id]

    async def _reload(self, room: Room) -> None:
        table = await self.load(room.table.id, room.table)
        if table is None:
            if self.rooms.get(room.table.id) is room:
                self.close_room(room.table.id)
            raise no_table()
        if table is not room.table:
            room.tended = False  # Whoever made the last change plays the bots.
            self._publish(room, table)

    def _enter(self, table: Table) -> Room:
        room = self.rooms.setdefault(table.id, Room(table, self.store.running_time.now))
        room.elsewhere = self.peers.sockets_at(table.id)
        self.tend(room)
        return room

    def _publish(self, room: Room, table: Table) -> None:
        room.table = table
        self._bots.wake(room)
        room.notify()

    def _tasks(self) -> list[asyncio.Task[object]]:
        return [*self._loading.values(), *self._bots.tasks]
