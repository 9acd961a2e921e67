"""The bots' turns: one task for each seat whose bot must move or propose."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from getaway.core.protocol import Move
from getaway.tables.domain.errors import StorageError
from getaway.tables.domain.model import STAND_IN, Table
from getaway.tables.domain.playing import play
from getaway.tables.runtime.bot_runner import BotRunner
from getaway.tables.runtime.room import Room, moment_of

RETRY_SECONDS = 2.0
GIVING_WAY = 0.1
"""Seconds a move for bots who play each other, while people play. With no pause they would fill the server's core."""
PEOPLE_PLAY_ON = 5.0
"""Seconds for which people count as playing after a change at their table."""

Change = Callable[[Table], Table]

logger = logging.getLogger(__name__)


class BotTurns:
    def __init__(
        self,
        bot_runner: BotRunner,
        apply: Callable[[Room, Change], Awaitable[None]],
        tell_proposal: Callable[[str, tuple[int, int], str], None],
    ) -> None:
        self._bot_runner = bot_runner
        self._apply = apply
        self._tell_proposal = tell_proposal
        self.tasks: set[asyncio.Task[None]] = set()
        self._thoughts: dict[tuple[Room, int], tuple[Table, asyncio.Task[tuple[Move, str]]]] = {}
        self._people_play_until = 0.0

    def wake(self, room: Room) -> None:
        """Start whatever the table now needs of its bots, and stop what it does not. Calling it again does no harm."""
        if not _is_bots_alone(room.table):
            self._people_play_until = time.monotonic() + PEOPLE_PLAY_ON
        for seat in room.bot_tasks:
            table, thought = self._thoughts.get((room, seat), (None, None))
            if table and thought and not _still_wanted(room, seat, table):
                thought.cancel()
        if not room.tended:
            return
        if not room.warming_up and (warm_up := self._bot_runner.warm_up(room.table)):
            room.warming_up = True
            room.notify()
            warm_up.add_done_callback(lambda _: _warmed_up(room))
        for seat in play.bots_to_move(room.table):
            if seat not in room.bot_tasks and _is_due(room, seat):
                task = room.bot_tasks[seat] = asyncio.create_task(self._run(room, seat))
                self.tasks.add(task)
                task.add_done_callback(self.tasks.discard)

    async def _run(self, room: Room, seat: int) -> None:
        try:
            while _is_due(room, seat):
                try:
                    await self._take_turn(room, seat)
                except StorageError:
                    await asyncio.sleep(RETRY_SECONDS)
                except Exception:
                    if room.closed:
                        return
                    logger.exception("Seat %d's bot could not move at table %s.", seat, room.table.id)
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            del room.bot_tasks[seat]

    async def _take_turn(self, room: Room, seat: int) -> None:
        table, started = room.table, time.monotonic()
        if not (chosen := await self._think(room, seat)):
            return
        (move, bot), seen = chosen, len(table.log)
        if play.bots_to_move(table)[seat]:
            room.propose(str(move), moment_of(table))
            self._tell_proposal(table.id, moment_of(table), str(move))
            return
        share = share_of_pace(table, seat)
        least = GIVING_WAY if _is_bots_alone(table) and started < self._people_play_until else 0
        while (left := started + max(share * room.table.settings.pace, least) - time.monotonic()) > 0:
            await asyncio.sleep(min(left, 0.5))  # In steps, so that a new pace holds at once.

        def submit(now: Table) -> Table:
            return play.submit_for_bot(now, seat, move, seen, bot) if now.corrections == table.corrections else now

        await self._apply(room, submit)

    async def _think(self, room: Room, seat: int) -> tuple[Move, str] | None:
        """None if the move is no longer wanted before it is found."""
        table = room.table
        thought = asyncio.create_task(self._bot_runner.choose(table, seat, table.seat(seat).bot or STAND_IN))
        self._thoughts[room, seat] = (table, thought)
        try:
            await asyncio.wait([thought])
        finally:
            del self._thoughts[room, seat]
            thought.cancel()
        return None if thought.cancelled() else thought.result()


def share_of_pace(table: Table, seat: int) -> float:
    """How much of the table's pace a bot's move takes, thinking included: less within a run of moves."""
    in_a_run = len(table.position.to_move) > 1 or bool(table.log and table.log[-1].move.seat == seat)
    return 1 / 3 if in_a_run else 1


def _is_bots_alone(table: Table) -> bool:
    return all(seat.member is None for seat in table.seats)


def _is_due(room: Room, seat: int) -> bool:
    proposes = play.bots_to_move(room.table).get(seat)
    return room.tended and proposes is not None and not (proposes and room.proposal)


def _still_wanted(room: Room, seat: int, asked: Table) -> bool:
    return _is_due(room, seat) and room.table.corrections == asked.corrections


def _warmed_up(room: Room) -> None:
    room.warming_up = False
    room.notify()
