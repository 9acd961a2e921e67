import asyncio
import operator
import os
import subprocess
import sys
import time

import pytest

from getaway.tables import choices, thinking
from getaway.tables.thinking import Thinker
from getaway.tables.workers import WorkerError, Workers
from tests.tables.helpers import in_loop, new_room, new_table, open_hall, until


@in_loop
async def test_a_pool_outlives_calls_that_raise_print_die_or_hang():
    pool = Workers(1, niceness=3, time_limit=30)
    first = await pool.run(os.getpid)
    assert await pool.run(os.nice, 0) == min(os.nice(0) + 3, 19)
    with pytest.raises(WorkerError, match="ZeroDivisionError"):
        await pool.run(operator.truediv, 1, 0)
    assert await pool.run(print, "noise") is None
    assert await pool.run(os.getpid) == first != os.getpid()

    pool._time_limit = 0.05
    with pytest.raises(WorkerError, match="no answer"):
        await pool.run(time.sleep, 600)
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)

    pool._time_limit = 30
    with pytest.raises(WorkerError, match="process failed"):
        await pool.run(os._exit, 1)
    last = await pool.run(os.getpid)
    await pool.close()
    with pytest.raises(ProcessLookupError):
        os.kill(last, 0)


@in_loop
async def test_a_cancelled_call_does_not_mix_up_the_answers():
    pool = Workers(1, niceness=0, time_limit=30)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(pool.run(time.sleep, 0.1), 0.01)
    assert await asyncio.gather(*(pool.run(operator.neg, number) for number in range(3))) == [0, -1, -2]
    await pool.close()


def test_a_busy_worker_ends_when_its_server_is_killed():
    program = """
import asyncio
from getaway.tables.workers import Workers
asyncio.run(Workers(1, 0, 90).run(exec, "import time; print('busy', flush=True); time.sleep(90)"))
"""
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as server:
        assert server.stderr.readline() == b"busy\n"
        server.kill()
        server.communicate(timeout=30)  # The worker shares this pipe, so it closes only when both have ended.


@pytest.fixture
def bots(monkeypatch):
    """Pools that run nothing: each level does what a test puts here, or else plays as `random` does."""

    class Bots(dict):
        asked, warm_ups, compiled = [], [], asyncio.Event()

    stand_ins = Bots()

    async def run(_, function, game, level, *arguments):
        if function is choices.warm_up:
            stand_ins.warm_ups.append(game)
            return await stand_ins.compiled.wait()
        stand_ins.asked.append(level)
        if isinstance(stand_ins.get(level), Exception):
            raise stand_ins[level]
        return stand_ins.get(level) or function(game, "random", *arguments)

    monkeypatch.setattr(Workers, "run", run)
    return stand_ins


@in_loop
async def test_when_a_bot_fails_the_next_one_down_moves(bots, caplog):
    table = new_table("jailbreak", "expert", "human")
    bots.compiled.set()
    bots.update(expert=WorkerError("out of memory"), normal="1 lay 14-25-36 9,9")
    thinker = Thinker()
    assert await thinker.choose(table, 1, "expert") in table.position.legal_moves
    assert bots.asked == ["expert", "normal", "easy"]

    bots.update(easy="nonsense", random=WorkerError("no process"))
    assert await thinker.choose(table, 1, "expert") in table.position.legal_moves
    assert caplog.text.count("out of memory") == 1


@in_loop
async def test_a_compiling_expert_freezes_no_table(bots, tmp_path, monkeypatch):
    monkeypatch.setattr(thinking, "EXPERT_PATIENCE", 0.1)
    async with open_hall(tmp_path / "getaway.db", Thinker()) as hall:
        other = await new_room(hall, "jailbreak", "easy", "human")
        await until(lambda: other.table.position.to_move == (2,))
        assert bots.warm_ups == []

        room = await new_room(hall, "jailbreak", "expert", "human")
        await until(lambda: room.table.position.to_move == (2,))
        assert (room.warming_up, bots.warm_ups) == (True, ["jailbreak"])
        assert set(bots.asked) == {"easy", "normal"}

        bots.compiled.set()
        await until(lambda: not room.warming_up)
        await new_room(hall, "jailbreak", "expert", "human")
        await until(lambda: "expert" in bots.asked)
        assert bots.warm_ups == ["jailbreak"]


@pytest.mark.parametrize(("game", "least"), [("safehouse", 4), ("jailbreak", 1)])
def test_warming_up_tries_each_kind_of_decision_once(game, least, monkeypatch):
    decisions = []
    monkeypatch.setattr("getaway.core.bots.RandomBot.choose", lambda _, view, rng: decisions.append(view))
    choices.warm_up(game, "random", new_table(game, "human", "human").chosen_set, 2)
    assert least <= len(decisions) <= 5
