"""The bounds on the coach's work, and bots at a table whose dice are taken back."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from getaway.tables.domain.errors import Refusal
from getaway.tables.domain.model import Settings
from getaway.tables.domain.people import seating
from getaway.tables.domain.playing import play, take_backs
from getaway.tables.services import coach, review_jobs, reviews
from getaway.tables.storage import drafts
from getaway.web.http.json_responses import to_json
from getaway.workers.process import WorkerLost
from tests.tables.helpers import KEY, FirstMove, in_loop, new_room, new_table, open_hall, open_services, until

STEPS = 4


class HeldWorkers:
    """In place of the processes. Each call waits for `go`, and a piece of a review has one step."""

    def __init__(self):
        self.go, self.calls, self.broken, self.ready = asyncio.Event(), [], False, False
        self.pieces, self.dropped, self.stop_at = [], 0, None

    async def get_ready(self):
        self.ready = True

    async def run(self, owner, function, *arguments):
        self.calls.append(function)
        if function is review_jobs.piece and arguments[1].steps == self.stop_at:
            self.go.clear()
        try:
            await self.go.wait()
        except asyncio.CancelledError:
            self.dropped += 1
            raise
        if self.broken:
            raise WorkerLost("broken")
        if function is review_jobs.piece:
            self.pieces.append(done := arguments[1].steps)
            return [(str(done), "[]")], arguments[1]._replace(steps=done + 1), STEPS
        return (
            {"steps": [int(step) for step, _ in arguments[1]], "summaries": []}
            if function is review_jobs.finish
            else []
        )

    async def close(self):
        pass


@pytest.fixture
def workers(monkeypatch):
    held = HeldWorkers()
    monkeypatch.setattr(coach, "SharedPool", lambda *_, **__: held)
    return held


async def finished(services, table):
    while not (review := await services.reviews.of(table))["done"]:
        await asyncio.sleep(0.01)
    return review


async def held_halfway(services, table, workers):
    workers.go.set()
    workers.stop_at = STEPS // 2
    await services.reviews.of(table)
    await until(lambda: not workers.go.is_set())
    workers.stop_at = None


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
async def test_reviews_take_turns_on_one_worker_and_are_limited(tmp_path, workers, monkeypatch):
    monkeypatch.setattr(reviews, "MAX_REVIEWS", 4)
    async with open_services(tmp_path / "getaway.db") as services:
        hall = services.hall
        *tables, late = [await ended(hall) for _ in range(reviews.MAX_REVIEWS + 1)]
        for table in tables * 2:
            assert not (await services.reviews.of(table))["done"]
        with pytest.raises(Refusal, match="reviewing other games"):
            await services.reviews.of(late)
        await until(lambda: workers.calls and services.reviews._turns.waiting == len(tables) - 1)
        assert len(workers.calls) == 1
        workers.go.set()
        await until(lambda: all(hall.store.review(table.id, 0) for table in tables))
        assert workers.pieces[: len(tables)] == [0] * len(tables)
        await until(lambda: any(job.task.done() for job in services.reviews._jobs.values()))
        assert not (await services.reviews.of(late))["done"]
        assert (await services.reviews.of(tables[0]))["done"]
        assert hall.store.review(tables[0].id, 1) is None


@in_loop
async def test_a_failed_review_says_so_and_can_be_started_again(tmp_path, workers):
    async with open_services(tmp_path / "getaway.db") as services:
        hall = services.hall
        table, workers.broken = await ended(hall), True
        workers.go.set()
        with pytest.raises(Refusal, match="gave no answer"):
            await finished(services, table)
        workers.broken = False
        await finished(services, table)


@in_loop
async def test_a_hint_is_dropped_when_the_last_who_asked_has_gone(tmp_path, workers):
    async with open_services(tmp_path / "getaway.db") as services:
        table = new_table("safehouse", "human")
        await services.coach.warm_up("safehouse")
        asking = [asyncio.create_task(services.coach.hint(table, 1)) for _ in range(2)]
        await until(lambda: workers.calls)
        for task, dropped in zip(asking, (0, 1), strict=True):
            task.cancel()
            await asyncio.wait([task])
            await asyncio.sleep(0)
            assert workers.dropped == dropped
        workers.go.set()
        assert await services.coach.hint(table, 1) == []


@in_loop
async def test_without_a_worker_the_coach_says_so_at_once_unless_the_same_question_killed_it_before(tmp_path, workers):
    async def hint_while_the_worker_dies():
        await services.coach.warm_up("safehouse")
        workers.calls.clear()
        asking = asyncio.create_task(services.coach.hint(table, 1))
        await until(lambda: workers.calls)
        workers.ready = False
        if workers.broken:
            workers.go.set()
            workers.go.clear()
        return await asking

    async with open_services(tmp_path / "getaway.db") as services:
        table = new_table("safehouse", "human")
        await services.coach.warm_up("safehouse")
        workers.ready = False
        assert (await services.coach.hint(table, 1), workers.calls) == (None, [])
        assert await hint_while_the_worker_dies() is None
        workers.broken = True
        assert await hint_while_the_worker_dies() is None
        with pytest.raises(Refusal, match="gave no answer"):
            await hint_while_the_worker_dies()


@pytest.mark.parametrize("why", ["deleted", "taken back", "not asked for"])
@in_loop
async def test_a_review_that_nobody_waits_for_stops_after_its_piece(tmp_path, workers, monkeypatch, why):
    async with open_services(tmp_path / "getaway.db") as services:
        hall = services.hall
        table = await ended(hall)
        await held_halfway(services, table, workers)
        if why == "not asked for":
            monkeypatch.setattr(reviews, "UNASKED_SECONDS", -1)
        else:
            changed = seating.forget(table, KEY) if why == "deleted" else replace(table, corrections=1)
            await hall.change(await hall.room(table.id), lambda _: changed)
        workers.go.set()
        await asyncio.gather(*(job.task for job in services.reviews._jobs.values()))
        assert (workers.pieces, hall.store.review(table.id, 0)) == ([0, 1, 2], None)
        if why == "not asked for":
            monkeypatch.setattr(reviews, "UNASKED_SECONDS", 600)
            assert (await finished(services, table))["steps"] == workers.pieces == [0, 1, 2, 3]


@pytest.mark.parametrize("first_process", ["goes on", "dies", "freezes"])
@in_loop
async def test_each_step_is_made_once_whichever_process_is_asked(postgres, workers, monkeypatch, first_process):
    async with open_services(postgres) as one, open_services(postgres) as other:
        table = await ended(one.hall)
        monkeypatch.setattr(other.hall.peers, "lives", lambda _: True)
        await held_halfway(one, table, workers)
        review = await other.reviews.of(table, steps_from=1)
        assert (review["share"], to_json(review["steps"]), other.reviews._jobs) == (0.5, "[1]", {})
        assert drafts.claim(other.hall.store, table, other.hall.peers.lives) is None
        if first_process == "dies":
            monkeypatch.setattr(drafts, "release", lambda *_: None)
            await one.reviews.close()
            monkeypatch.setattr(other.hall.peers, "lives", lambda _: False)
        elif first_process == "freezes":
            monkeypatch.setattr(drafts, "CLAIM_TIME", timedelta(0))
            await other.reviews.of(table)
            await until(lambda: len(workers.calls) == 4)
        workers.go.set()
        assert (await finished(other, table))["steps"] == [0, 1, 2, 3]
        assert workers.pieces == ([0, 1, 2, 2, 3] if first_process == "freezes" else [0, 1, 2, 3])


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
