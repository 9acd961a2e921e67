"""Runs the clubs' evenings. All that matters is stored, so any process can carry one on, also after a restart."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from getaway.tables.domain.clubs.model import Club, Member
from getaway.tables.domain.errors import StorageError
from getaway.tables.domain.evenings import messages, model, rounds
from getaway.tables.domain.evenings.messages import EveningBoard, EveningRound
from getaway.tables.domain.evenings.model import Evening, Plan
from getaway.tables.domain.model import Table
from getaway.tables.domain.people import seating
from getaway.tables.domain.people.news import News
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.lounges import HERE, MEMBERS, RESULTS, TABLES
from getaway.tables.runtime.tasks import cancel_all
from getaway.tables.services.clubs.pages import ClubPages, Feed
from getaway.tables.storage import evenings as stored
from getaway.tables.storage.evenings import Snapshot

EVENING = "evening"
"""The topic of a change to one, and the name of its feed."""
LOOK_SECONDS = 1.0
ARRIVAL_SECONDS = 2.0
"""Whoever has not opened their table so long after a round's start is notified."""

logger = logging.getLogger(__name__)


class Evenings:
    def __init__(self, hall: Hall, pages: ClubPages) -> None:
        self._hall = hall
        self._tasks: set[asyncio.Task[None]] = set()
        self._round_due = asyncio.Event()
        self._in_step = asyncio.Event()
        """Clear between the stored end of a round and this process's rooms having followed it."""
        self._in_step.set()
        pages.feeds[EVENING] = Feed({EVENING, MEMBERS, HERE, RESULTS}, self._latest_board)
        self._spawn(self._end_rounds())

    async def close(self) -> None:
        await cancel_all(lambda: self._tasks)

    async def board(self, club: Club, number: int) -> EveningBoard:
        return self._board(club, await self._require(club, number))

    async def round(self, club: Club, number: int, round_number: int) -> EveningRound:
        evening, running = await self._require(club, number)
        return {"tables": messages.tables(evening, round_number, running)}

    async def open(self, club: Club, plan: Plan, length: int, player: Member | None, request: str | None) -> int:
        """Returns the evening's number. `player` is its organiser, if they play too."""
        rounds.first_position(plan)

        def following(latest: Evening | None, club: Club) -> Evening:
            evening = model.following(latest, club, plan, length, request)
            return model.attend(evening, player, True) if player and evening is not latest else evening

        evening = await self._hall.write(stored.open_next, self._hall.store, club.id, following)
        self._hall.lounges.changed(club.id, EVENING)
        return evening.number

    async def set_length(self, club: Club, number: int, length: int) -> None:
        await self._change(club, number, partial(model.set_length, length=length))

    async def attend(self, club: Club, number: int, member: Member, playing: bool) -> None:
        """A bot finishes the running game of someone who leaves."""
        await self._change(club, number, partial(model.attend, member=member, playing=playing))
        if not playing:
            evening, running = await self._require(club, number)
            for sitting in evening.rounds[-1] if evening.playing else ():
                if member.id in sitting.party and sitting.table in running:
                    await self._hall.change_if_there(sitting.table, partial(seating.leave, key=member.key))

    async def start_round(self, club: Club, number: int, round_number: int) -> None:
        hall, here = self._hall, self._hall.lounges.here(club.id)
        if tables := await hall.write(stored.start_round, hall.store, club.id, number, round_number, here):
            hall.adopt(tables)
            hall.lounges.changed(club.id, EVENING)
            self._spawn(self._call_absentees(tables))

    async def call_time(self, club: Club, number: int, round_number: int) -> None:
        """Have bots finish the round's running games."""
        evening, running = await self._require(club, number)
        unended = running.intersection(sitting.table for sitting in evening.round(round_number))
        await asyncio.gather(*(self._hall.change_if_there(table_id, rounds.call_time) for table_id in unended))

    async def _latest_board(self, club: Club) -> EveningBoard | None:
        found = await self._load(club.id)
        return found and self._board(club, found)

    def _board(self, club: Club, found: Snapshot) -> EveningBoard:
        if found.evening.playing and not found.running:
            self._round_due.set()
        here = set(club.ids_of(self._hall.lounges.here(club.id)))
        return messages.board(found.evening, club, here, found.running)

    async def _load(self, club_id: str, number: int | None = None) -> Snapshot | None:
        found = await self._hall.read(stored.load, self._hall.store, club_id, number)
        await self._in_step.wait()  # Whoever is told that a round has ended can look at its tables.
        return found

    async def _require(self, club: Club, number: int) -> Snapshot:
        if (found := await self._load(club.id, number)) is None:
            raise model.no_evening()
        return found

    async def _change(self, club: Club, number: int, change: Callable[[Evening], Evening]) -> None:
        await self._hall.write(stored.change, self._hall.store, club.id, number, change)
        self._hall.lounges.changed(club.id, EVENING)

    async def _call_absentees(self, tables: Sequence[Table]) -> None:
        await asyncio.sleep(ARRIVAL_SECONDS)
        for table in tables:
            self._hall.tell(table, {grant.member: News.START for grant in table.grants})

    async def _end_rounds(self) -> None:
        """Every process tries, and only one can store it."""
        failing: set[str] = set()
        while True:
            self._round_due.clear()
            with suppress(StorageError):
                due = await self._hall.read(stored.clubs_with_round_to_end, self._hall.store)
                failing.intersection_update(due)
                for club_id in due:
                    try:
                        await self._end_round(club_id)
                    except Exception as error:
                        if club_id not in failing and not isinstance(error, StorageError):
                            logger.exception("The round of club %s cannot end.", club_id)
                        failing.add(club_id)
            if failing:
                await asyncio.sleep(LOOK_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    await self._round_due.wait()

    async def _end_round(self, club_id: str) -> None:
        hall = self._hall
        evening, running = await self._load(club_id) or (None, ())
        if running:  # Another process has ended it, and the next has begun.
            return
        sittings = evening.rounds[-1] if evening and evening.playing else ()
        known = {table_id: room.table for table_id, room in hall.rooms.items() if room.table.sealed}
        found = [await hall.load(sitting.table, known.get(sitting.table)) for sitting in sittings]
        ended = {table.id: table for table in found if table}
        self._in_step.clear()
        try:
            await hall.reload(await hall.write(stored.end_round, hall.store, club_id, evening, ended))
        finally:
            self._in_step.set()
        for topic in (EVENING, RESULTS, TABLES):
            hall.lounges.changed(club_id, topic)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
