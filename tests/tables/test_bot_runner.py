import asyncio
from dataclasses import replace
from functools import partial

import pytest

from getaway.tables.domain.model import Status
from getaway.tables.domain.people import seating, talk
from getaway.tables.domain.records import record_of
from getaway.tables.runtime import bot_jobs, bot_runner
from getaway.tables.runtime.bot_runner import BotRunner
from getaway.workers.process import WorkerError
from getaway.workers.shared_pool import SharedPool
from tests.tables.helpers import KEY, FirstMove, in_loop, new_room, new_table, open_hall, until


@pytest.fixture
def bots(monkeypatch):
    """Pools that run nothing: each level does what a test puts here, or else plays as `random` does."""

    class Bots(dict):
        asked, warm_ups, compiled = [], [], asyncio.Event()

    stand_ins = Bots()

    async def get_ready(pool):
        stand_ins.warm_ups.append(pool._warm_up.args[0])
        await stand_ins.compiled.wait()

    async def run(_, owner, function, game, level, *arguments):
        stand_ins.asked.append(level)
        if isinstance(stand_ins.get(level), Exception):
            raise stand_ins[level]
        return stand_ins.get(level) or function(game, "random", *arguments)

    monkeypatch.setattr(SharedPool, "run", run)
    monkeypatch.setattr(SharedPool, "get_ready", get_ready)
    monkeypatch.setattr(SharedPool, "ready", property(lambda _: stand_ins.compiled.is_set()))
    return stand_ins


@in_loop
async def test_when_a_bot_fails_the_next_one_down_moves(bots, caplog):
    table = new_table("jailbreak", "expert", "human")
    bots.compiled.set()
    bots.update(expert=WorkerError("out of memory"), normal="1 lay 14-25-36 9,9")
    runner = BotRunner()
    move, bot = await runner.choose(table, 1, "expert")
    assert move in table.position.legal_moves
    assert (bots.asked, bot) == (["expert", "normal", "steady"], "steady")

    bots.update(dict.fromkeys(["steady", "easy", "learner", "rookie"], "nonsense"), random=WorkerError("no process"))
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


@in_loop
async def test_a_level_with_the_experts_network_gets_the_expert_ready(bots):
    bots.compiled.set()
    _, bot = await BotRunner().choose(new_table("jailbreak", "sharp", "human"), 1, "sharp")
    assert (bot, bots.warm_ups) == ("sharp", ["jailbreak"])


@pytest.mark.parametrize(("game", "least"), [("safehouse", 4), ("jailbreak", 1)])
def test_warming_up_tries_each_kind_of_decision_once(game, least, monkeypatch):
    decisions = []
    monkeypatch.setattr("getaway.core.bots.RandomBot.choose", lambda _, view, rng: decisions.append(view))
    bot_jobs.warm_up(game, "random", new_table(game, "human", "human").chosen_set, 2)
    assert least <= len(decisions) <= 5


@pytest.mark.parametrize("ending", ["abandoned", "deleted", "reclaimed"])
@in_loop
async def test_a_bot_stops_thinking_when_its_move_is_no_longer_wanted(tmp_path, ending):
    runner, thoughts = FirstMove(), []

    async def choose(*_):
        thoughts.append(asyncio.current_task())
        await asyncio.Event().wait()

    runner.choose = choose
    async with open_hall(tmp_path / "getaway.db", runner) as hall:
        room = await new_room(hall, "jailbreak", "human", "human")
        await hall.change(room, lambda table: table.with_seat(1, replace(table.seat(1), bot="normal")))
        await until(lambda: thoughts)
        await hall.change(room, lambda table: talk.say(table, KEY, "1", "Well?"))
        assert not thoughts[0].cancelling()
        if ending == "deleted":
            hall.close_room(room.table.id)
        else:
            change = seating.abandon if ending == "abandoned" else partial(seating.reclaim, number=1)
            await hall.change(room, lambda table: change(table, KEY))
        await until(lambda: not room.bot_tasks)
        assert [thought.cancelled() for thought in thoughts] == [True]
