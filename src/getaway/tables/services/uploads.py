"""Records become tables. A long one is replayed in another process: in a thread, it would slow every move meanwhile."""

from functools import partial

from getaway.core.protocol import Json
from getaway.tables.domain import origins, tokens
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import Table
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.workers.process import WorkerLost
from getaway.workers.shared_pool import SharedPool

LONG_RECORD = 16 * 1024
"""Bytes. The record of a usual game is shorter, and is replayed sooner than a process has started."""
MOST_LONG_RECORDS = 4
TIME_LIMIT = 300


class Uploads:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._workers = SharedPool(1, time_limit=TIME_LIMIT)

    async def add(self, key: Key, content: bytes) -> Table:
        if len(content) < LONG_RECORD:
            return await self._hall.add_replayed(partial(origins.upload, tokens.table_id(), key, content))
        if self._workers.waiting + 1 >= MOST_LONG_RECORDS:
            raise Refusal(Reason.BUSY, "the server is replaying other games; try again in a moment")
        try:
            found = await self._workers.run(key, _table_or_refusal, tokens.table_id(), key, content)
        except WorkerLost as error:
            raise Refusal(Reason.BUSY, f"the record could not be replayed ({error}); try again") from None
        if not isinstance(found, Table):
            reason, message, facts = found
            raise Refusal(reason, message, **facts)
        await self._hall.add(found)
        return found

    async def close(self) -> None:
        await self._workers.close()


def _table_or_refusal(table_id: str, key: Key, content: bytes) -> Table | tuple[Reason, str, Json]:
    try:
        return origins.upload(table_id, key, content)
    except Refusal as refusal:
        return refusal.reason, str(refusal), dict(refusal.facts)
