"""Ends the countdowns whose time is up. Every process tries, and only one can store it; that one plays the bot."""

import asyncio
import logging
from contextlib import suppress

from getaway.tables.domain.errors import Refusal, StorageError
from getaway.tables.domain.playing import move_times
from getaway.tables.runtime.hall import Hall

LOOK_SECONDS = 1.0

logger = logging.getLogger(__name__)


async def keep_time(hall: Hall) -> None:
    while True:
        with suppress(StorageError):
            await _look(hall)
        await asyncio.sleep(LOOK_SECONDS)


async def _look(hall: Hall) -> None:
    clock = hall.store.running_time
    deadline = await hall.read(clock.next_deadline)
    if deadline is None:  # An idle server writes nothing.
        return
    if clock.needs_tick:
        await hall.write(clock.tick)
    if deadline <= clock.now():
        await asyncio.gather(*(_run_out(hall, table_id) for table_id in await hall.read(clock.overdue)))


async def _run_out(hall: Hall, table_id: str) -> None:
    try:
        room = await hall.room(table_id)
        await hall.change(room, lambda table: move_times.run_out(table, hall.store.running_time.now()))
    except Refusal as error:
        logger.debug("The time at table %s cannot run out: %s", table_id, error)
    except Exception:
        logger.exception("The time at table %s cannot run out.", table_id)
