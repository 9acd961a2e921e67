"""Ends the countdowns whose time is up. Every process tries, and only one can store it; that one plays the bot."""

import asyncio
import logging
from contextlib import suppress

from getaway.tables.domain.errors import Refusal, StorageError
from getaway.tables.domain.playing import move_times
from getaway.tables.runtime.hall import Hall

LOOK_SECONDS = 1.0
RETRY_SECONDS = 30.0
"""A table that cannot be loaded is left alone for so long, since each try replays it and is logged."""

logger = logging.getLogger(__name__)


async def keep_time(hall: Hall) -> None:
    clock = hall.store.running_time
    failed: dict[str, float] = {}
    while True:
        with suppress(StorageError):
            deadline = await hall.read(clock.next_deadline)
            if deadline is not None and clock.needs_tick:  # An idle server writes nothing.
                await hall.write(clock.tick)
            if deadline is not None and deadline <= (now := clock.now()):
                failed = {table_id: when for table_id, when in failed.items() if now - when < RETRY_SECONDS}
                due = [table_id for table_id in await hall.read(clock.overdue) if table_id not in failed]
                done = await asyncio.gather(*(_run_out(hall, table_id) for table_id in due))
                failed |= {table_id: now for table_id, worked in zip(due, done, strict=True) if not worked}
        await asyncio.sleep(LOOK_SECONDS)


async def _run_out(hall: Hall, table_id: str) -> bool:
    try:
        room = await hall.room(table_id)
        await hall.change(room, lambda table: move_times.run_out(table, hall.store.running_time.now()))
    except Refusal as error:
        logger.debug("The time at table %s cannot run out: %s", table_id, error)
    except Exception:
        logger.exception("The time at table %s cannot run out.", table_id)
    else:
        return True
    return False
