"""The bounds on the coach's work, and bots at a table whose dice are taken back."""

import asyncio
from dataclasses import replace

import pytest

from getaway.tables.domain.errors import Refusal
from getaway.tables.domain.model import Settings
from getaway.tables.domain.people import seating
from getaway.tables.domain.playing import play, take_backs
from getaway.tables.services import coach, coach_jobs, reviews
from getaway.workers.process import WorkerError
from tests.tables.helpers import KEY, FirstMove, in_loop, new_room, new_table, open_hall, open_services, until


class HeldWorkers:
    """In place of the processes. Hints and reviews wait for `go`."""

    def __init__(self, *_, **__):
        self.go, self.calls, self.broken = asyncio.Event(), [], False

    async def run(self, function, *arguments):
        if function is coach_jobs.warm_up:
            return None
        self.calls.append(function)
        await self.go.wait()
        if self.broken:
            raise WorkerError("broken")
        return {
            coach_jobs.hint: [],
            coach_jobs.review_steps: ([{}], 2),
            coach_jobs.review_report: {"steps": [], "summaries": []},
        }[function]

    async def close(self):
        pass


@pytest.fixture
def workers(monkeypatch):
    held = HeldWorkers()
    monkeypatch.setattr(coach, "WorkerPool", lambda *_, **__: held)
    return held


async def ended(hall):
    room = await new_room(hall, "safehouse", "human")
    await hall.change(room, lambda table: seating.abandon(table, KEY))
    return room.table


@in_loop
async def test_like_questions_share_an_answer_and_too_many_others_are_refused(tmp_path, workers):
    async with open_services(tmp_path / "getaway.db") as services:
        table = new_table("safehouse", "human")
        assert await services.coach.hint(table, 1) is None
        await services.coach.warm_up("safehouse")
        turns = [*range(1, coach.MAX_WAITING + 2), 1]
        tables = [replace(table, state=replace(table.state, turn=turn)) for turn in turns]
        asking = asyncio.gather(*(services.coach.hint(other, 1) for other in tables), return_exceptions=True)
        await until(lambda: len(workers.calls) == coach.MAX_WAITING)
        workers.go.set()
        *first, refused, repeated = await asking
        assert (first, refused.code, repeated) == ([[]] * coach.MAX_WAITING, "busy", [])
        assert len(workers.calls) == coach.MAX_WAITING


@in_loop
async def test_reviews_take_turns_on_one_worker_and_are_limited(tmp_path, workers):
    async with open_services(tmp_path / "getaway.db") as services:
        hall = services.hall
        *tables, late = [await ended(hall) for _ in range(reviews.MAX_REVIEWS + 1)]
        for table in tables * 2:
            assert not (await services.reviews.of(table))["done"]
        with pytest.raises(Refusal, match="reviewing other games"):
            await services.reviews.of(late)
        await until(lambda: workers.calls)
        assert len(workers.calls) == 1
        workers.go.set()
        await until(lambda: all(hall.store.review(table.id, 0) for table in tables))
        assert not (await services.reviews.of(late))["done"]
        assert (await services.reviews.of(tables[0]))["done"]
        assert hall.store.review(tables[0].id, 1) is None


@in_loop
async def test_a_failed_review_says_so_and_can_be_started_again(tmp_path, workers):
    async with open_services(tmp_path / "getaway.db") as services:
        hall = services.hall
        table, workers.broken = await ended(hall), True
        workers.go.set()

        async def finish():
            while not (await services.reviews.of(table))["done"]:
                await asyncio.sleep(0.01)

        with pytest.raises(Refusal, match="gave no answer"):
            await finish()
        workers.broken = False
        await finish()


@in_loop
async def test_a_correction_is_stored_and_a_bot_forgets_the_dice_that_were_taken_back(tmp_path):
    bot_runner = FirstMove()
    bot_runner.go.clear()
    async with open_hall(tmp_path / "getaway.db", bot_runner) as hall:
        room = await new_room(hall, "safehouse", "human", "easy", settings=Settings(real_dice=True))
        await hall.change(room, lambda table: play.submit(table, KEY, ["1 throw RW", "dice R1 W1", "1 keep"], "a"))
        await asyncio.sleep(0)
        thought = str(room.table.position.view(2).legal_moves[0])
        await hall.change(room, lambda table: take_backs.correct_dice(table, KEY, 3, "b"))
        assert hall.store.load(room.table.id) == room.table
        seen = []
        bot_runner.choose = lambda table, *_: seen.append(table) or asyncio.Event().wait()
        await hall.change(room, lambda table: play.submit(table, KEY, ["dice R5 W1", "1 keep"], "c"))
        room.table.position.play(thought)
        bot_runner.go.set()
        await until(lambda: seen)
        assert [entry.text for entry in seen[0].log] == ["1 throw RW", "dice R5 W1", "1 keep"]
