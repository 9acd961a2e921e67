"""All writes to the store, on one thread."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from getaway.tables.domain.model import Table
from getaway.tables.storage.store import Store

GATHER_SECONDS = 0.025
CROWD = 30
"""So many tables in a second make it worth a write's while to wait for others. Fewer, larger writes cost less."""

T = TypeVar("T")


class Writer:
    """Changes that arrive during a write share the next transaction, and so one wait for the disk or for a lock."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "writer")
        self._queue: list[tuple[Table, Table, asyncio.Future[bool]]] = []
        self._saving: asyncio.Task[None] | None = None
        self._latest: deque[tuple[float, str]] = deque(maxlen=2 * CROWD)
        """When the last changes came, and from which tables."""

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self.start(function, *arguments))

    def start(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        return self._thread.submit(function, *arguments)

    async def save(self, old: Table, new: Table) -> bool:
        saved: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._queue.append((old, new, saved))
        self._latest.append((time.monotonic(), new.id))
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._save_queue())
        return await saved

    async def close(self) -> None:
        if self._saving:
            await self._saving
        self._thread.shutdown()

    async def _save_queue(self) -> None:
        while self._queue:
            if self._is_crowded():
                await asyncio.sleep(GATHER_SECONDS)
            # In one order everywhere, so that processes on one database cannot deadlock.
            batch, self._queue = sorted(self._queue, key=lambda change: change[0].id), []
            try:
                changes = [(old, new) for old, new, _ in batch]
                results = await self.run(self._store.save, changes)
            except Exception as error:
                for *_, saved in batch:
                    if not saved.cancelled():
                        saved.set_exception(error)
            else:
                for (*_, saved), result in zip(batch, results, strict=True):
                    if not saved.cancelled():
                        saved.set_result(result)

    def _is_crowded(self) -> bool:
        since = time.monotonic() - 1
        return len({table_id for moment, table_id in self._latest if moment > since}) >= CROWD
