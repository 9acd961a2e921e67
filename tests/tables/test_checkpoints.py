"""Long games, with a checkpoint every few moves so that they need not be long."""

import asyncio
from itertools import accumulate
from random import Random

import pytest
from sqlalchemy import delete, func, select, update

from getaway.registry import GAMES
from getaway.tables.domain import model
from getaway.tables.domain.model import Settings, first_position, rewound
from getaway.tables.domain.playing import play
from getaway.tables.storage import checkpoints, loading, store
from getaway.tables.storage.schema import checkpoints as stored
from tests.tables.helpers import KEY, in_loop, new_table, open_hall

EVERY = 8
BETWEEN_DEALS = 20
"""No game here has more moves from one throw or deal to the next."""


@pytest.fixture(autouse=True)
def often(monkeypatch):
    monkeypatch.setattr(model, "CHECKPOINT_EVERY", EVERY)
    monkeypatch.setattr(store, "CHECKPOINT_EVERY", EVERY)
    monkeypatch.setattr(play, "_CHANCE", Random(0))


@pytest.fixture
def replayed(monkeypatch):
    """The moves whose events have been worked out."""
    moves, log_entry = [], model.log_entry
    monkeypatch.setattr(model, "log_entry", lambda *arguments: moves.append(arguments[2]) or log_entry(*arguments))
    return moves


def one_more(table):
    legal = table.position.legal_moves
    move = Random(len(table.log)).choice(
        [move for move in legal if len(str(move)) < 11 or " write " in str(move)] or legal
    )
    return play.submit(table, KEY, [str(move)], str(len(table.log)))


def played(game, moves, **settings):
    table = new_table(game, "human", "human", settings=Settings(**settings))
    while len(table.log) < moves and not table.ended:
        table = one_more(table)
    return table


def count_stored(hall):
    with hall.store.database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(stored))


@pytest.mark.parametrize("game", GAMES)
def test_each_checkpoint_reads_back_and_each_position_is_reached_from_the_nearest(game, monkeypatch):
    table = played(game, 150)
    states = list(accumulate(table.log, lambda state, entry: state.play(entry.move), initial=first_position(table)))
    rows = list(checkpoints.rows_after(table, 0))
    assert rows or len(table.log) < EVERY + BETWEEN_DEALS
    for row in rows:
        state, _ = checkpoints.read(row["content"], states[0])
        assert (state, hash(state)) == (states[row["number"]], hash(states[row["number"]]))
        # Equal is not enough: a list of numbers equals a named tuple of them, and a text a member of an enum.
        assert table.kind.scene(state, [1, 2]) == table.kind.scene(states[row["number"]], [1, 2])
        assert repr(state.view(1).legal_moves) == repr(states[row["number"]].view(1).legal_moves)

    steps, kind = [], type(states[0])
    unchecked = kind.play_unchecked
    monkeypatch.setattr(kind, "play_unchecked", lambda state, move: steps.append(move) or unchecked(state, move))
    for at, state in enumerate(states):
        steps.clear()
        assert rewound(table, at).position == state
        assert len(steps) < EVERY + BETWEEN_DEALS


@in_loop
async def test_opening_a_long_match_replays_only_its_end(where, replayed):
    async with open_hall(where) as hall:
        table = played("jailbreak", 100, rounds=60)
        await hall.add(table)
        room = await hall.room(table.id)
        while len(room.table.log) < 140:
            await hall.change(room, one_more)
        replayed.clear()
        assert await hall.load(table.id) == room.table
        assert len(replayed) < EVERY + BETWEEN_DEALS


@in_loop
async def test_checkpoints_that_are_missing_old_or_damaged_are_made_again(where, replayed):
    table = played("jailbreak", 100, rounds=60)
    third = [row["number"] for row in checkpoints.rows_after(table, 0)][2]
    async with open_hall(where) as hall:
        await hall.add(table)
        whole = count_stored(hall)
        for mishap in (
            delete(stored),
            delete(stored).filter_by(number=third),
            update(stored).values(edition="other rules"),
            update(stored).filter_by(number=third).values(content=b"nonsense"),
        ):
            with hall.store.database.writing() as connection:
                connection.execute(mishap)
            for is_long in (True, False):
                replayed.clear()
                assert await hall.load(table.id) == table
                assert (len(replayed) > EVERY + BETWEEN_DEALS) == is_long
                assert await hall.write(count_stored, hall) == whole


@in_loop
async def test_long_replays_take_turns_with_a_short_one_and_leave_the_readers_free(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "STEP_SECONDS", 0)
    monkeypatch.setattr(loading, "REPLAYED_AT_ONCE", 1)
    long, short = [played("jailbreak", 200, rounds=60) for _ in range(3)], played("jailbreak", 5)
    async with open_hall(tmp_path / "games.db") as hall:
        for table in (*long, short):
            hall.store.add(table)
        with hall.store.database.writing() as connection:
            connection.execute(delete(stored))
        opening = [asyncio.create_task(hall.room(table.id)) for table in long]
        await asyncio.sleep(0)
        assert (await hall.room(short.id)).table == short
        await hall.read(hall.store.check)
        assert not any(task.done() for task in opening)
        assert [room.table for room in await asyncio.gather(*opening)] == long
