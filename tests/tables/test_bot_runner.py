import asyncio
from dataclasses import replace

import pytest

from getaway.tables.domain.model import Status
from getaway.tables.domain.records import record_of
from getaway.tables.runtime import bot_jobs, bot_runner
from getaway.tables.runtime.bot_runner import BotRunner
from getaway.workers.pool import WorkerPool
from getaway.workers.process import WorkerError
from tests.tables.helpers import in_loop, new_room, new_table, open_hall, until


@pytest.fixture
def bots(monkeypatch):
    """Pools that run nothing: each level does what a test puts here, or else plays as `random` does."""

    class Bots(dict):
        asked, warm_ups, compiled = [], [], asyncio.Event()

    stand_ins = Bots()

    async def run(_, function, game, level, *arguments):
        if function is bot_jobs.warm_up:
            stand_ins.warm_ups.append(game)
            return await stand_ins.compiled.wait()
        stand_ins.asked.append(level)
        if isinstance(stand_ins.get(level), Exception):
            raise stand_ins[level]
        return stand_ins.get(level) or function(game, "random", *arguments)

    monkeypatch.setattr(WorkerPool, "run", run)
    return stand_ins


@in_loop
async def test_when_a_bot_fails_the_next_one_down_moves(bots, caplog):
    table = new_table("jailbreak", "expert", "human")
    bots.compiled.set()
    bots.update(expert=WorkerError("out of memory"), normal="1 lay 14-25-36 9,9")
    runner = BotRunner()
    move, bot = await runner.choose(table, 1, "expert")
    assert move in table.position.legal_moves
    assert (bots.asked, bot) == (["expert", "normal", "easy"], "easy")

    bots.update(easy="nonsense", random=WorkerError("no process"))
    assert (await runner.choose(table, 1, "expert"))[0] in table.position.legal_moves
    assert caplog.text.count("out of memory") == 1


@in_loop
async def test_a_compiling_expert_freezes_no_table(bots, tmp_path, monkeypatch):
    monkeypatch.setattr(bot_runner, "EXPERT_PATIENCE", 0.1)
    async with open_hall(tmp_path / "getaway.db", BotRunner()) as hall:
        other = await new_room(hall, "jailbreak", "easy", "human")
        await until(lambda: other.table.position.to_move == (2,))
        assert bots.warm_ups == []

        room = await new_room(hall, "jailbreak", "expert", "human")
        await until(lambda: room.table.position.to_move == (2,))
        assert (room.warming_up, bots.warm_ups) == (True, ["jailbreak"])
        assert set(bots.asked) == {"easy", "normal"}
        assert (
            record_of(replace(hall.store.load(room.table.id), status=Status.ABANDONED), None).extra["made_by"]["3"]
            == "normal"
        )

        bots.compiled.set()
        await until(lambda: not room.warming_up)
        await new_room(hall, "jailbreak", "expert", "human")
        await until(lambda: "expert" in bots.asked)
        assert bots.warm_ups == ["jailbreak"]


@pytest.mark.parametrize(("game", "least"), [("safehouse", 4), ("jailbreak", 1)])
def test_warming_up_tries_each_kind_of_decision_once(game, least, monkeypatch):
    decisions = []
    monkeypatch.setattr("getaway.core.bots.RandomBot.choose", lambda _, view, rng: decisions.append(view))
    bot_jobs.warm_up(game, "random", new_table(game, "human", "human").chosen_set, 2)
    assert least <= len(decisions) <= 5
