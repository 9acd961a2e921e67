import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import func, select, update

from getaway.tables.domain import tokens
from getaway.tables.domain.errors import Refusal, StorageError
from getaway.tables.domain.model import Settings, Status
from getaway.tables.domain.people import lobby, seating, talk
from getaway.tables.domain.playing import play, take_backs
from getaway.tables.runtime import bot_turns, maintenance
from getaway.tables.storage import history, schema, store
from tests.tables.helpers import KEY, FirstMove, add_review, in_loop, new_room, new_table, open_hall, until


def sending(move, request="1", after=None):
    return lambda table: play.submit(table, KEY, [move], request, after)


@in_loop
async def test_a_table_comes_back_from_the_database_as_it_was(where):
    guest = tokens.key_of("guest")
    changes = [
        lambda table: lobby.join(table, guest, "Jörg", None, "click"),
        lambda table: lobby.configure(table, KEY, {"difficulty": "hard", "pace": 1.5}),
        lambda table: lobby.start(table, KEY),
        sending("1 throw RB"),
        lambda table: talk.mark(table, guest, 2, ["R"]),
        *(lambda table, n=n: talk.say(table, guest, str(n), "👋") for n in range(talk.CHAT_LINES + 1)),
        lambda table: seating.share(table, guest, tokens.key_of("link")),
        lambda table: seating.forget(table, guest),
    ]
    async with open_hall(where) as hall:
        room = await new_room(hall, "safehouse", "human", "open")
        for version, change in enumerate(changes, 2):
            await hall.change(room, change)
            assert room.table.version == version
            assert hall.store.load(room.table.id) == room.table


@in_loop
async def test_two_halls_on_one_database_lose_and_double_nothing(where):
    async with open_hall(where) as one, open_hall(where) as other:
        here = await new_room(one, "safehouse", "human")
        there = await other.room(here.table.id)
        await one.change(here, sending("1 throw RB"))
        await other.change(there, sending("1 throw RB"))
        assert there.table == here.table
        await other.change(there, sending("1 keep", "2"))
        with pytest.raises(Refusal, match="moved on"):
            await one.change(here, sending("1 keep", "3", after=2))
        assert len(here.table.log) == 3


@in_loop
async def test_changes_that_come_together_share_a_transaction_and_each_gets_its_own_result(where):
    async with open_hall(where) as hall, open_hall(where) as other:
        rooms = [await new_room(hall, "safehouse", "human") for _ in range(5)]
        await other.change(await other.room(rooms[2].table.id), sending("1 throw G", "elsewhere"))
        batches, save = [], hall.store.save
        hall.store.save = lambda changes: batches.append(changes) or save(changes)
        changes = [hall.change(room, sending("1 throw R", after=0)) for room in rooms]
        results = await asyncio.gather(*changes, return_exceptions=True)
        assert [result and result.code for result in results] == [None, None, "stale", None, None]
        assert [hall.store.load(room.table.id) for room in rooms] == [room.table for room in rooms]
        assert [len(batch) for batch in batches] == [5]


@in_loop
async def test_a_bots_move_is_made_once_though_two_halls_think_of_it(where):
    slow, slower = FirstMove(), FirstMove()
    slow.go.clear()
    slower.go.clear()
    async with open_hall(where, slow) as one, open_hall(where, slower) as other:
        here = await new_room(one, "safehouse", "random", "human")
        await one.change(here, sending("1 throw R"))
        await one.change(here, sending("1 keep", "2"))
        there = await other.room(here.table.id)
        slow.go.set()
        slower.go.set()
        await until(lambda: not here.bot_tasks and not there.bot_tasks)
        assert [entry.text for entry in one.store.load(here.table.id).log].count("1 done") == 1


@in_loop
async def test_bots_carry_on_after_a_restart_with_nobody_looking(where):
    bot_runner = FirstMove()
    bot_runner.go.clear()
    async with open_hall(where, bot_runner) as hall:
        table = (await new_room(hall, "safehouse", "random")).table
        resting = (await new_room(hall, "safehouse", "random", "human")).table
    async with open_hall(where) as hall:
        await until(lambda: table.id in hall.rooms and hall.rooms[table.id].table.status is Status.OVER)
        assert resting.id not in hall.rooms


@in_loop
async def test_a_seat_taken_back_while_its_bot_thinks_is_not_moved(where):
    bot_runner = FirstMove()
    bot_runner.go.clear()
    async with open_hall(where, bot_runner) as hall:
        room = await new_room(hall, "jailbreak", "human", "human")
        await hall.change(room, lambda table: seating.hand_over(table, KEY, 1, None, ()))
        await hall.change(room, lambda table: seating.reclaim(table, KEY, 1))
        assert room.bot_tasks
        bot_runner.go.set()
        await until(lambda: not room.bot_tasks)
        assert len(room.table.log) == 2


@in_loop
async def test_idle_tables_leave_memory_and_watched_ones_stay(where, monkeypatch):
    monkeypatch.setattr(maintenance, "IDLE_SECONDS", 0.05)
    monkeypatch.setattr(maintenance, "SWEEP_SECONDS", 0.01)
    async with open_hall(where) as hall:
        watched = await new_room(hall, "safehouse", "human")
        with watched.watch(None):
            idle = await new_room(hall, "jailbreak", "human", "human")
            await until(lambda: idle.table.id not in hall.rooms)
            assert list(hall.rooms) == [watched.table.id]
        first, second = await asyncio.gather(hall.room(idle.table.id), hall.room(idle.table.id))
        assert first is second
        assert first.table == idle.table


@in_loop
async def test_a_damaged_game_harms_no_other(where):
    async with open_hall(where) as hall:
        damaged, whole = [(await new_room(hall, "jailbreak", "human", "human")).table for _ in range(2)]
        with hall.store.database.writing() as connection:
            connection.execute(update(schema.moves).filter_by(table_id=damaged.id).values(notation="nonsense"))
    async with open_hall(where) as hall:
        with pytest.raises(StorageError, match="damaged"):
            await hall.room(damaged.id)
        assert (await hall.room(whole.id)).table == whole
        assert len(await hall.tables_of(KEY)) == 2


@in_loop
async def test_a_set_with_odd_characters_in_its_name_spoils_no_query(where):
    table = replace(new_table("safehouse", "human"), set_name="\0 \ud83d")
    async with open_hall(where) as hall:
        await hall.add(table)
        assert hall.store.load(table.id) == table
        assert len(await hall.tables_of(KEY)) == 1
        assert history.parts(hall.store, KEY) == {}


def rows_left(hall):
    parts = (schema.tables, schema.sets, schema.moves, schema.chat, schema.grants, schema.reviews)
    with hall.store.database.reading() as connection:
        return sum(connection.scalar(select(func.count()).select_from(part)) for part in parts)


@in_loop
async def test_a_table_is_deleted_whole_when_its_last_player_gives_it_up(where):
    guest = tokens.key_of("guest")
    async with open_hall(where) as hall:
        room = await new_room(hall, "jailbreak", "human", "open")
        await hall.change(room, lambda table: lobby.start(lobby.join(table, guest, "Jörg", None, "click"), KEY))
        await hall.change(
            room, lambda table: talk.say(seating.share(table, KEY, tokens.key_of("link")), KEY, "1", "Hi")
        )
        await hall.write(add_review, hall.store, room.table, {})
        await hall.change(room, lambda table: seating.forget(table, KEY))
        assert [len(await hall.tables_of(key)) for key in (KEY, tokens.key_of("link"), guest)] == [0, 0, 1]
        await hall.change(room, lambda table: seating.forget(table, guest))
        assert rows_left(hall) == 0
        with pytest.raises(Refusal, match="no such table"):
            await hall.room(room.table.id)


@in_loop
async def test_old_tables_are_deleted_only_when_that_is_asked_for(where, monkeypatch):
    monkeypatch.setattr(store, "DELETED_AT_ONCE", 2)
    now = datetime.now(UTC)
    tables = [replace(new_table("safehouse", "human"), updated=now - timedelta(age)) for age in (29.9, 30.1, 31, 400)]
    async with open_hall(where) as hall:
        for table in tables:
            await hall.add(table)
    async with open_hall(where) as hall:
        assert len(await hall.tables_of(KEY)) == 4
    async with open_hall(where, keep=timedelta(30)) as hall:
        await until(lambda: len(hall.store.tables_of(KEY)) == 1)
        assert (await hall.room(tables[0].id)).table == tables[0]


@in_loop
async def test_reading_only_what_is_new_gives_the_same_table(where):
    steps = [sending(move, move) for move in ("1 throw R", "dice R3", "1 keep")]
    steps += [
        lambda table: take_backs.correct_dice(table, KEY, 3, "oops"),
        sending("dice R5", "2"),
        sending("1 keep", "3"),
    ]
    async with open_hall(where) as hall:
        room = await new_room(hall, "safehouse", "human", settings=Settings(real_dice=True))
        versions = [room.table]
        for step in steps:
            await hall.change(room, step)
            versions.append(room.table)
            assert all(hall.store.load(known.id, known) == room.table for known in versions)


@in_loop
async def test_a_bot_takes_the_tables_pace_over_its_move(where):
    async with open_hall(where) as hall:
        room = await new_room(hall, "jailbreak", "random", "human", settings=Settings(pace=0.3))
        await until(lambda: len(room.table.log) > 2)
        assert (room.table.updated - room.table.created).total_seconds() >= 0.3


@in_loop
async def test_bots_alone_give_way_while_people_play(where, monkeypatch):
    monkeypatch.setattr(bot_turns, "GIVING_WAY", 3600)
    monkeypatch.setattr(bot_turns, "PEOPLE_PLAY_ON", 3600)
    async with open_hall(where) as hall:
        before = await new_room(hall, "safehouse", "random", "random")
        await until(lambda: before.table.ended)
        await new_room(hall, "safehouse", "human")
        bots = await new_room(hall, "jailbreak", "random", "random")
        people = await new_room(hall, "jailbreak", "random", "human")
        await until(lambda: len(people.table.log) > 2)
        await hall.change(people, lambda table: talk.say(table, KEY, "1", "Hi"))
        assert bots.table.version == 1


def test_a_run_of_moves_takes_a_third_of_the_pace_each():
    table = new_table("safehouse", "human", "human")
    shares = []
    for number, move in enumerate(["1 throw R", "1 keep", "2 done", "1 done"]):
        table = sending(move, str(number))(table)
        shares.append(bot_turns.share_of_pace(table, 1))
    assert shares == [1, 1 / 3, 1, 1 / 3]


def test_a_bot_makes_a_shared_decision_itself_only_if_it_is_forced_or_nobody_else_can():
    table = new_table("safehouse", "random", "human")
    assert play.bots_to_move(table) == {1: True}
    assert play.bots_to_move(seating.hand_over(table, KEY, 2, None, ())) == {1: False}
    state = table.position
    for move in ("1 throw RRGGBBYY", "dice R1 R1 G1 G1 B1 B1 Y1 Y1", "1 keep", "1 done", "2 done"):
        state = state.play(move)
    assert play.bots_to_move(replace(table, state=state)) == {1: False}
    assert play.waiting_for(replace(table, state=state)) == (1,)
