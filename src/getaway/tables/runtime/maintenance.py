"""What a process does unasked: it follows others' changes, takes up bot turns, keeps time, and lets old tables go."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from typing import Any, Self

from getaway.tables.domain.errors import Refusal, StorageError
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.lounges import CLUB, EVERYTHING, HERE
from getaway.tables.runtime.room import Room
from getaway.tables.runtime.tasks import cancel_all
from getaway.tables.runtime.timekeeper import keep_time
from getaway.tables.storage.players import codes

IDLE_SECONDS = 60.0
SWEEP_SECONDS = 30.0
PURGE_SECONDS = 3600.0
RETRY_SECONDS = 1.0
OVERDUE = timedelta(seconds=20)
"""A bot that has not moved for so long has no process, though none was seen to die."""

logger = logging.getLogger(__name__)


class Maintenance:
    def __init__(self, hall: Hall, keep: timedelta | None = None) -> None:
        """With `keep`, a table that has not changed for so long is deleted."""
        self._hall, self._keep = hall, keep
        self._touch_lost = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._listening = ExitStack()

    async def __aenter__(self) -> Self:
        peers, call = self._hall.peers, asyncio.get_running_loop().call_soon_threadsafe
        peers.audience = self
        self._listening.enter_context(self._hall.store.database.listening(lambda message: call(peers.hear, message)))
        self._touch_lost.set()
        self._spawn(self._sweep())
        self._spawn(self._drop_expired_codes())
        self._spawn(keep_time(self._hall))
        if self._keep is not None:
            self._spawn(self._purge(self._keep))
        return self

    async def __aexit__(self, *_: object) -> None:
        self._listening.close()
        await asyncio.sleep(0)  # What the listener has passed on starts its tasks now, and not after they are ended.
        await cancel_all(lambda: self._tasks)

    def table_changed(self, table_id: str, version: int, here: bool) -> None:
        room = self._hall.rooms.get(table_id)
        if room and version > room.table.version:
            room.tended = here
            if room.watchers or here:  # Otherwise it can wait until someone asks for it.
                self._spawn(self._catch_up(room, version, here))

    def player_changed(self, key: Key | None) -> None:
        self._hall.doubt(key)

    def presence_changed(self, table_id: str) -> None:
        if room := self._hall.rooms.get(table_id):
            room.elsewhere = self._hall.peers.sockets_at(table_id)
            room.notify()
        elif table_id.startswith(CLUB):
            self._hall.lounges.hear(table_id.removeprefix(CLUB), HERE)

    def club_changed(self, club_id: str | None, topic: str | None) -> None:
        self._hall.lounges.hear(club_id, topic or EVERYTHING)

    def bot_proposed(self, table_id: str, moment: tuple[int, int], move: str) -> None:
        if room := self._hall.rooms.get(table_id):
            room.propose(move, moment)

    def touch_lost(self) -> None:
        self.club_changed(None, None)
        self._touch_lost.set()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _catch_up(self, room: Room, version: int, tend: bool) -> None:
        while self._hall.rooms.get(room.table.id) is room:
            try:
                await self._hall.catch_up(room, version, tend)
                return
            except StorageError:
                await asyncio.sleep(RETRY_SECONDS)
            except Refusal:
                return

    async def _sweep(self) -> None:
        rooms = self._hall.rooms
        while True:
            for table_id, room in list(rooms.items()):
                if not room.in_use and time.monotonic() - room.last_used > IDLE_SECONDS:
                    del rooms[table_id]
            thorough = self._touch_lost.is_set()
            self._touch_lost.clear()
            try:
                await self._take_up_bots(thorough)
            except StorageError:
                await asyncio.sleep(RETRY_SECONDS)
                self._touch_lost.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(SWEEP_SECONDS):
                    await self._touch_lost.wait()

    async def _take_up_bots(self, thorough: bool) -> None:
        """Two processes may then think of one move. Only one can store it, and that one carries on."""
        hall = self._hall
        due = await hall.read(hall.store.tables_with_bots_due, datetime.now(UTC) - OVERDUE * (not thorough))
        for table_id in dict.fromkeys([*due, *(hall.rooms if thorough else ())]):
            try:
                hall.tend(await hall.room(table_id))
            except Refusal as error:
                logger.debug("The bots of table %s cannot go on: %s", table_id, error)
            except Exception:
                logger.exception("The bots of table %s cannot go on.", table_id)

    async def _drop_expired_codes(self) -> None:
        while True:
            await asyncio.sleep(PURGE_SECONDS)
            with suppress(StorageError):
                await self._hall.write(codes.drop_expired, self._hall.store)

    async def _purge(self, keep: timedelta) -> None:
        hall = self._hall
        while True:
            count = 0
            with suppress(StorageError):
                while deleted := await hall.write(hall.store.delete_old, datetime.now(UTC) - keep):
                    count += len(deleted)
                    for table_id in deleted:
                        hall.close_room(table_id)
            if count:
                logger.info("Deleted %d tables that had not changed for %d days.", count, keep.days)
            await asyncio.sleep(PURGE_SECONDS)
