"""The bounds on the coach's work, and bots at a table whose dice are taken back."""

import asyncio
from dataclasses import replace

import pytest

from getaway.tables import advice, adviser, play, reviews, seating, take_backs
from getaway.tables.errors import Refusal
from getaway.tables.model import Settings
from getaway.workers.process import WorkerError
from tests.tables.helpers import KEY, FirstMove, in_loop, new_room, new_table, open_hall, until


class HeldWorkers:
    """In place of the processes. Hints and reviews wait for `go`."""

    def __init__(self, *_, **__):
        self.go, self.calls, self.broken = asyncio.Event(), [], False

    async def run(self, function, *arguments):
        if function is advice.warm_up:
            return None
        self.calls.append(function)
        await self.go.wait()
        if self.broken:
            raise WorkerError("broken")
        return {advice.hint: [], advice.review_steps: ([{}], 2), advice.review_report: {"steps": []}}[function]

    async def close(self):
        pass


@pytest.fixture
def workers(monkeypatch):
    held = HeldWorkers()
    monkeypatch.setattr(adviser, "WorkerPool", lambda *_, **__: held)
    return held


async def ended(hall):
    room = await new_room(hall, "safehouse", "human")
    await hall.change(room, lambda table: seating.abandon(table, KEY))
    return room.table


@in_loop
async def test_like_questions_share_an_answer_and_too_many_others_are_refused(tmp_path, workers):
    async with open_hall(tmp_path / "getaway.db") as hall:
        table = new_table("safehouse", "human")
        assert await hall.adviser.hint(table, 1) is None
        await hall.adviser.warm_up("safehouse")
        turns = [*range(1, adviser.MAX_WAITING + 2), 1]
        tables = [replace(table, state=replace(table.state, turn=turn)) for turn in turns]
        asking = asyncio.gather(*(hall.adviser.hint(other, 1) for other in tables), return_exceptions=True)
        await until(lambda: len(workers.calls) == adviser.MAX_WAITING)
        workers.go.set()
        *first, refused, repeated = await asking
        assert (first, refused.code, repeated) == ([[]] * adviser.MAX_WAITING, "busy", [])
        assert len(workers.calls) == adviser.MAX_WAITING


@in_loop
async def test_reviews_take_turns_on_one_worker_and_are_limited(tmp_path, workers):
    async with open_hall(tmp_path / "getaway.db") as hall:
        *tables, late = [await ended(hall) for _ in range(reviews.MAX_REVIEWS + 1)]
        for table in tables * 2:
            assert not (await hall.reviews.of(table))["done"]
        with pytest.raises(Refusal, match="reviewing other games"):
            await hall.reviews.of(late)
        await until(lambda: workers.calls)
        assert len(workers.calls) == 1
        workers.go.set()
        await until(lambda: all(hall.store.review(table.id, 0) for table in tables))
        assert not (await hall.reviews.of(late))["done"]
        assert (await hall.reviews.of(tables[0]))["done"]
        assert hall.store.review(tables[0].id, 1) is None


@in_loop
async def test_a_failed_review_says_so_and_can_be_started_again(tmp_path, workers):
    async with open_hall(tmp_path / "getaway.db") as hall:
        table, workers.broken = await ended(hall), True
        workers.go.set()

        async def finish():
            while not (await hall.reviews.of(table))["done"]:
                await asyncio.sleep(0.01)

        with pytest.raises(Refusal, match="gave no answer"):
            await finish()
        workers.broken = False
        await finish()


@in_loop
async def test_a_correction_is_stored_and_a_bot_forgets_the_dice_that_were_taken_back(tmp_path):
    thinker = FirstMove()
    thinker.go.clear()
    async with open_hall(tmp_path / "getaway.db", thinker) as hall:
        room = await new_room(hall, "safehouse", "human", "easy", settings=Settings(real_dice=True))
        await hall.change(room, lambda table: play.submit(table, KEY, ["1 throw RW", "dice R1 W1", "1 keep"], "a"))
        await asyncio.sleep(0)
        thought = str(room.table.position.view(2).legal_moves[0])
        await hall.change(room, lambda table: take_backs.correct_dice(table, KEY, 3, "b"))
        assert hall.store.load(room.table.id) == room.table
        seen = []
        thinker.choose = lambda table, *_: seen.append(table) or asyncio.Event().wait()
        await hall.change(room, lambda table: play.submit(table, KEY, ["dice R5 W1", "1 keep"], "c"))
        room.table.position.play(thought)
        thinker.go.set()
        await until(lambda: seen)
        assert [entry.text for entry in seen[0].log] == ["1 throw RW", "dice R5 W1", "1 keep"]
