"""Today's game as the days go by."""

import asyncio
from datetime import date, timedelta

from getaway.registry import find_game
from getaway.tables.domain import clock, tokens
from getaway.tables.domain.people import seating
from getaway.tables.domain.playing import play
from getaway.tables.services import daily
from getaway.workers.process import WorkerError
from getaway.workers.shared_pool import SharedPool
from tests.tables.helpers import KEY, in_loop, open_services

SAFEHOUSE = find_game("safehouse")
DAY = date(2027, 1, 1)
LATE = tokens.key_of("late")


async def throw_everything(hall, table_id, key, moves=1000):
    """Plays on without writing anything, and gives each turn's ten dice."""
    room = await hall.room(table_id)
    while not room.table.ended and len(room.table.log) < moves:
        legal = set(map(str, room.table.position.legal_moves))
        (move,) = legal & {"1 throw RRGGBBYYWW", "1 keep", "1 done", "1 recall"}
        await hall.change(room, lambda table, move=move: play.submit(table, key, [move], str(len(table.log))))
    return [entry.text for entry in room.table.log if entry.move.seat is None]


@in_loop
async def test_a_new_day_brings_a_new_game_and_lets_the_old_one_be_finished(tmp_path, monkeypatch):
    monkeypatch.setattr(clock, "today", lambda: DAY)
    async with open_services(tmp_path / "games.db") as services:
        hall = services.hall
        early, late = [await daily.begin(hall, services.coach, SAFEHOUSE, key, None, 0) for key in (KEY, LATE)]
        dice = await throw_everything(hall, early, KEY)
        await throw_everything(hall, late, LATE, moves=2)

    monkeypatch.setattr(clock, "today", lambda: DAY + timedelta(days=1))
    async with open_services(tmp_path / "games.db") as services:
        hall = services.hall
        today = await daily.describe(hall, SAFEHOUSE, KEY)
        assert (today["day"], today["table"], today["streak"]) == (date(2027, 1, 2), None, 1)
        assert today["ends"].replace(tzinfo=None).isoformat() == "2027-01-03T00:00:00"
        assert await throw_everything(hall, late, LATE) == dice
        assert seating.forget((await hall.room(late)).table, LATE).grants == frozenset()
        following = await daily.begin(hall, services.coach, SAFEHOUSE, KEY, None, 0)
        assert (await throw_everything(hall, following, KEY))[:2] != dice[:2]
        assert (await daily.describe(hall, SAFEHOUSE, KEY))["streak"] == 2


@in_loop
async def test_a_failing_coach_keeps_nobody_from_playing(tmp_path, monkeypatch):
    async def fail(*_):
        raise WorkerError("no answer")

    async with open_services(tmp_path / "games.db") as services:
        hall = services.hall
        monkeypatch.setattr(SharedPool, "get_ready", fail)
        await asyncio.wait([services.coach.warm_up("safehouse")])
        table_id = await daily.begin(hall, services.coach, SAFEHOUSE, KEY, None, 0)
        assert await throw_everything(hall, table_id, KEY)
