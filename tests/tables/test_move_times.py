"""The time for a move: first on tables that no server runs, then in halls whose clock the test moves."""

from contextlib import closing
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest
from sqlalchemy import update

from getaway.tables.domain import origins, tokens
from getaway.tables.domain.people import lobby, news, seating, talk
from getaway.tables.domain.playing import move_times, play, take_backs
from getaway.tables.domain.records import record_of
from getaway.tables.domain.settings import Settings
from getaway.tables.runtime import timekeeper
from getaway.tables.storage import running_time, schema
from getaway.tables.storage.store import Store
from tests.tables.helpers import KEY, connect, in_loop, new_room, new_table, open_hall, until

GUEST = tokens.key_of("guest")
IDS = map(str, count())
MINUTE = Settings(move_time=60)


class Timed:
    """A table that is changed as the hall would, at a time that the test sets."""

    def __init__(self, *seats, game="safehouse", **settings):
        self.now = 1000
        table = new_table(game, *seats, settings=replace(MINUTE, **settings))
        table = lobby.start(lobby.join(table, GUEST, "Jörg"), KEY) if "open" in seats else table
        self.table = move_times.wound(table, table, self.now)

    def do(self, change, *arguments):
        old, self.table = self.table, move_times.wound(self.table, change(self.table, *arguments), self.now)
        self.news = news.of_change(old, self.table)

    def send(self, *moves, key=KEY):
        for move in moves:
            self.do(play.submit, key, [move], next(IDS))

    def wait(self, seconds):
        self.now += seconds
        self.do(move_times.run_out, self.now)

    def play_bots(self):
        """Each takes a write where it can. Returns their moves."""
        before = len(self.table.log)
        while seats := [seat for seat, proposes in play.bots_to_move(self.table).items() if not proposes]:
            legal = self.table.position.view(seats[0]).legal_moves
            move = next((move for move in legal if "write" in str(move)), legal[0])
            self.do(play.submit_for_bot, seats[0], move, len(self.table.log), "normal")
        return [entry.text for entry in self.table.log[before:] if entry.move.seat]

    @property
    def left(self):
        return {one["seat"]: one["seconds"] for one in move_times.time_left(self.table, self.now)}


def writing():
    game = Timed("human", "open", real_dice=True)
    game.send("1 throw RB", "dice R3 B2", "1 keep")
    return game


def test_a_bot_moves_once_the_time_is_up_and_the_person_keeps_the_seat():
    game = Timed("human", "open", game="jailbreak")
    game.wait(59)
    game.do(talk.say, KEY, "chat", "Moment!")
    assert (game.left, game.play_bots()) == ({1: 1}, [])
    game.wait(1)
    assert play.progress(game.table).bots_due
    assert game.play_bots()
    assert (game.left, game.table.seat(1).played_by_person) == ({2: 60}, True)
    assert take_backs.possible(game.table, KEY) is None
    game.do(seating.abandon, KEY)
    assert set(record_of(game.table, KEY).extra["made_by"].values()) == {"normal"}
    assert move_times.deadline(game.table) is None


def test_those_who_write_at_the_same_time_each_have_their_own_countdown():
    game = writing()
    game.wait(40)
    game.send("1 done")
    assert game.left == {2: 20}
    game.do(take_backs.take_back, KEY, len(game.table.log), "back")
    assert game.left == {1: 60, 2: 20}
    game.wait(20)
    moves = game.play_bots()
    assert (moves[0][:7], moves[-1], game.left) == ("2 write", "2 done", {1: 40})


def test_a_person_who_moves_before_the_bot_does_has_the_full_time_again():
    game = writing()
    game.wait(60)
    game.send(next(str(move) for move in game.table.position.legal_moves if str(move).startswith("1 write")))
    assert (game.left, play.bots_to_move(game.table)) == ({1: 60, 2: 0}, {2: False})


def test_no_time_runs_while_real_dice_are_due_and_the_next_decision_is_the_persons_again():
    game = Timed("human", real_dice=True)
    game.wait(60)
    assert len(game.play_bots()) == 1
    assert (game.left, move_times.deadline(game.table), game.news) == ({}, None, {1: "turn"})
    game.wait(500)
    game.send("dice " + " ".join(f"{colour}3" for colour in game.table.log[0].move.colours))
    assert game.left == {1: 60}
    game.wait(30)
    game.do(take_backs.correct_dice, KEY, 2, "slip")
    assert game.left == {}


def test_the_countdown_of_a_shared_decision_is_the_persons_who_decides_for_the_bot():
    game = Timed("easy", "human", real_dice=True)
    assert (game.left, play.bots_to_move(game.table)) == ({2: 60}, {1: True})
    game.wait(60)
    assert [move[:7] for move in game.play_bots()] == ["1 throw"]


def test_the_time_stands_still_while_a_game_rests_and_a_stand_in_has_none():
    game = Timed("human", "open", game="jailbreak")
    game.do(seating.rest, GUEST)
    game.wait(45)
    game.do(seating.rest, KEY)
    game.wait(10_000)
    assert (game.left, move_times.deadline(game.table)) == ({1: 15}, None)
    game.do(seating.come_back, KEY)
    assert move_times.deadline(game.table) == game.now + 15
    game.do(seating.hand_over, KEY, 1, None, ())
    assert game.left == {}


def test_a_rematch_keeps_the_time_for_a_move_and_a_second_try_has_none():
    game = Timed("human")
    game.wait(50)
    game.do(seating.abandon, KEY)
    following = seating.rematch(game.table, KEY)
    assert move_times.deadline(move_times.wound(following, following, 2000)) == 2060
    assert origins.retry(game.table, "again", KEY, 0, None).settings.move_time is None


@pytest.fixture
def wall(monkeypatch):
    """The machine's clock."""
    clock = SimpleNamespace(now=1e9)
    monkeypatch.setattr(running_time, "time", SimpleNamespace(time=lambda: clock.now))
    monkeypatch.setattr(timekeeper, "LOOK_SECONDS", 0.005)
    return clock


async def run_for(seconds, wall, *halls):
    await until(lambda: not any(hall.store.running_time.needs_tick for hall in halls))
    for _ in range(seconds // 4):
        wall.now += 4
        await until(lambda: not any(hall.store.running_time.needs_tick for hall in halls))


def left_at(room):
    return room.view(KEY)["time_left"]


@in_loop
async def test_the_time_survives_a_restart_without_the_outage_and_runs_out_with_nobody_looking(where, wall):
    async with open_hall(where) as hall:
        room = await new_room(hall, "jailbreak", "human", "human", settings=MINUTE)
        await run_for(40, wall, hall)
        assert left_at(room) == [{"seat": 1, "seconds": 20}]
    wall.now += 86_400  # Nothing is stored at a stop, so a kill is no different.
    async with open_hall(where) as hall:
        ((_, progress),) = hall.store.tables_of(KEY)
        assert (await hall.tables_of(KEY))[0]["time_left"] == [{"seat": 1, "seconds": 20 - running_time.LONGEST_TICK}]
        await run_for(16, wall, hall)
        await until(lambda: hall.store.tables_of(KEY)[0][1].waiting_for != progress.waiting_for)
        view = (await hall.room(room.table.id)).view(KEY)
    assert [entry.get("stand_in") for entry in view["log"][:3]] == [None, None, 1]


@in_loop
async def test_time_goes_on_while_any_process_runs_and_the_bot_moves_once(postgres, wall):
    async with open_hall(postgres) as one:
        async with open_hall(postgres) as gone:
            room = await new_room(gone, "safehouse", "human", settings=replace(MINUTE, real_dice=True))
            await run_for(20, wall, one, gone)
        await run_for(20, wall, one)
        async with open_hall(postgres) as back:
            here, there = await one.room(room.table.id), await back.room(room.table.id)
            assert left_at(here) == left_at(there) == [{"seat": 1, "seconds": 20}]
            await run_for(20, wall, one, back)
            await until(lambda: one.store.load(room.table.id).log)
            await until(lambda: not here.bot_tasks and not there.bot_tasks)
            stored = one.store.load(room.table.id)
    assert ([entry.maker for entry in stored.log], stored.version) == (["normal"], 3)


@in_loop
async def test_a_damaged_table_neither_fills_the_log_nor_holds_up_the_others(tmp_path, wall, caplog):
    async with open_hall(tmp_path / "db") as hall:
        damaged = await new_room(hall, "jailbreak", "human", "human", settings=MINUTE)
        sound = await new_room(hall, "safehouse", "human", settings=Settings(move_time=72))
        await run_for(4, wall, hall)
        with hall.store.database.writing() as connection:
            connection.execute(update(schema.moves).values(notation="nonsense"))
        del hall.rooms[damaged.table.id]
        await run_for(76, wall, hall)
        await until(lambda: sound.table.log)
    assert caplog.text.count("does not replay") == 1


def test_the_running_time_goes_on_when_the_machines_clock_is_put_back(tmp_path, wall):
    with closing(connect(tmp_path / "db")) as database:
        clock = Store(database).running_time
        clock.tick()
        before = clock.now()
        wall.now -= 3600
        assert clock.needs_tick
        clock.tick()
        wall.now += 2
        assert clock.now() == before + 2
