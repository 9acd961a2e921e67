import asyncio
import operator
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from getaway.workers.pool import WorkerPool
from getaway.workers.process import WorkerError, WorkerLost
from getaway.workers.shared_pool import SharedPool
from tests.tables.helpers import in_loop, until


@in_loop
async def test_a_pool_outlives_calls_that_raise_print_read_die_or_hang():
    pool = WorkerPool(1, time_limit=30)
    first = await pool.run(os.getpid)
    with pytest.raises(WorkerError, match=r"(?s)Traceback.*ZeroDivisionError"):
        await pool.run(operator.truediv, 1, 0)
    with pytest.raises(WorkerError, match="cannot be pickled"):
        await pool.run(exec, "raise ValueError('cannot be pickled', lambda: 0)")
    with pytest.raises(WorkerError, match="EOFError"):
        await pool.run(input)
    assert await pool.run(os.write, 1, b"noise") == 5
    assert await pool.run(os.getpid) == first != os.getpid()

    pool._time_limit = 0.05
    with pytest.raises(WorkerError, match="no answer"):
        await pool.run(time.sleep, 600)
    assert not psutil.pid_exists(first)

    pool._time_limit = 30
    with pytest.raises(WorkerError, match="process failed"):
        await pool.run(os._exit, 1)
    last = await pool.run(os.getpid)
    await pool.close()
    assert not psutil.pid_exists(last)


@in_loop
async def test_a_worker_that_was_killed_while_idle_is_replaced():
    with WorkerPool(1) as pool:
        first = psutil.Process(await pool.run(os.getpid))
        first.kill()
        await until(lambda: first.status() == psutil.STATUS_ZOMBIE and first.num_threads() == 1)
        assert await pool.run(os.getpid) != first.pid


@in_loop
async def test_a_cancelled_call_does_not_mix_up_the_answers():
    with WorkerPool(1) as pool:
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(pool.run(time.sleep, 0.1), 0.01)
        assert await asyncio.gather(*(pool.run(operator.neg, number) for number in range(3))) == [0, -1, -2]


def test_as_an_executor_it_raises_the_calls_own_error_and_waits_for_no_call_at_the_end():
    with WorkerPool(1) as pool:
        with pytest.raises(ZeroDivisionError):
            pool.submit(operator.truediv, 1, 0).result()
        running, waiting = pool.submit(time.sleep, 600), pool.submit(time.sleep, 600)
        while not running.running():
            time.sleep(0.01)
    assert isinstance(running.exception(), WorkerLost)
    assert waiting.cancelled()


@in_loop
async def test_only_background_work_has_a_low_priority():
    shared = SharedPool(1, time_limit=60)
    assert await shared.run("anyone", os.nice, 0) == os.nice(0)
    await shared.close()
    with WorkerPool(1, background=True) as pool:
        assert await pool.run(os.nice, 0) == 19


@pytest.mark.parametrize("may_fork", [False, True])
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_busy_workers_end_with_their_parent(ending, may_fork):
    program = f"""
from getaway.workers.pool import WorkerPool
with WorkerPool(2, may_fork={may_fork}) as pool:
    list(pool.map(exec, 2 * ["import os, time; os.write(2, b'busy'); time.sleep(90)"]))
"""
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.read(8) == b"busybusy"
        parent.send_signal(ending)
        parent.communicate(timeout=30)  # The workers share this pipe, so it closes only when all have ended.


def test_workers_need_no_standard_streams():
    program = "from getaway.workers.pool import WorkerPool as P; p = P(1); p.submit(print).result(); p.shutdown()"
    assert subprocess.run(["sh", "-c", '"$0" -c "$1" <&- >&- 2>&-', sys.executable, program]).returncode == 0
