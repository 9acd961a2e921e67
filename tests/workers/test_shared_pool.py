"""Fair turns, and what becomes of calls that are abandoned or lose their worker."""

import asyncio
import operator
import os
import time
from functools import partial

import psutil
import pytest

from getaway.workers import shared_pool
from getaway.workers.process import WorkerError, WorkerLost
from getaway.workers.shared_pool import SharedPool
from getaway.workers.turns import HALF_LIFE, Turns
from tests.tables.helpers import in_loop, until


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@in_loop
async def test_whoever_has_had_least_goes_next_and_nobody_starves():
    clock, order = Clock(), []
    turns = Turns("worker", clock=clock)

    async def work(owner, seconds, times):
        for _ in range(times):
            async with turns.turn(owner):
                order.append(owner)
                await asyncio.sleep(0)
                clock.now += seconds

    await asyncio.gather(work("L", 3.5, 2), work("M", 3.5, 2), work("s", 1, 3))
    assert "".join(order) == "LMsssLM"

    await work("L", 10 * HALF_LIFE, 1)
    order.clear()
    await asyncio.gather(work("s", HALF_LIFE, 9), work("L", 1, 1))
    assert 0 < order.index("L") < 9


@in_loop
async def test_a_turn_that_is_cancelled_as_it_comes_passes_to_the_next():
    turns = Turns("worker")
    first, second = (asyncio.create_task(turns.take(owner)) for owner in "ab")
    while not turns._taken:
        await asyncio.sleep(0)
    assert first.cancel()
    assert (await second, turns.waiting) == ("worker", 0)


@in_loop
async def test_an_abandoned_call_is_dropped_let_end_or_killed(tmp_path, monkeypatch):
    pool = SharedPool(1, time_limit=600)
    first = await pool.run("a", os.getpid)

    async def abandon(name):
        """A call that runs until its file is removed, and one that waits behind it."""
        file = tmp_path / name
        program = (
            f"import os, time\nopen({str(file)!r}, 'w').close()\nwhile os.path.exists({str(file)!r}): time.sleep(0.01)"
        )
        running = asyncio.create_task(pool.run("a", exec, program))
        await until(file.exists)
        waiting = asyncio.create_task(pool.run("a", os.mkdir, tmp_path / "never"))
        await until(lambda: pool.waiting)
        for task in (running, waiting):
            task.cancel()
        await asyncio.wait([running, waiting])
        return file

    for bound in ("LEAST_GRACE", "MOST_GRACE"):
        monkeypatch.setattr(shared_pool, bound, 600)
    (await abandon("short")).unlink()
    assert await pool.run("b", os.getpid) == first

    monkeypatch.setattr(shared_pool, "MOST_GRACE", 0)
    await abandon("endless")
    last = await pool.run("b", os.getpid)
    await pool.close()
    assert last != first
    assert not any(map(psutil.pid_exists, (first, last)))
    assert not (tmp_path / "never").exists()


@in_loop
async def test_a_killed_worker_is_missed_at_once_and_its_successor_is_warmed_up_first():
    pool = SharedPool(1, time_limit=600, warm_up=partial(exec, "import os; os.environ['WARM'] = 'yes'"))
    assert not pool.ready
    await pool.get_ready()
    assert pool.ready
    psutil.Process(await pool.run("a", os.getpid)).kill()
    await until(lambda: not pool.ready)
    assert await pool.run("a", os.getenv, "WARM") == "yes"
    dying, behind = await asyncio.gather(
        pool.run("a", os._exit, 1), pool.run("a", operator.neg, 1), return_exceptions=True
    )
    assert (type(dying), behind) == (WorkerLost, -1)
    await pool.close()


@in_loop
async def test_no_call_waits_for_a_second_worker_that_is_still_warming_up():
    pool = SharedPool(2, time_limit=600)
    first = await pool.run("a", os.getpid)
    pool._warm_up = partial(time.sleep, 600)
    assert await asyncio.gather(*(pool.run(owner, os.getpid) for owner in "abc")) == [first] * 3
    assert len(pool._workers) == 2
    await pool.close()


@in_loop
async def test_a_failed_warm_up_is_told_and_leaves_no_call_waiting():
    raising, dying = (SharedPool(1, time_limit=600, warm_up=how) for how in (partial(int, "x"), partial(os._exit, 1)))
    with pytest.raises(WorkerError, match="ValueError"):
        await raising.get_ready()
    assert await raising.run("a", operator.neg, 1) == -1
    with pytest.raises(WorkerLost):
        await dying.run("a", operator.neg, 1)
    await asyncio.gather(raising.close(), dying.close())
