"""My results, read from a store that was filled without a server."""

from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta

import pytest
from sqlalchemy import event

from getaway.registry import find_game
from getaway.tables.domain import tokens
from getaway.tables.domain.model import Grant, Origin, Progress, Seat, Settings, Status
from getaway.tables.services import daily, results
from getaway.tables.storage import history
from getaway.tables.storage.store import LISTED_TABLES, Store
from tests.tables.helpers import KEY, add_review, connect, new_table
from tests.web.client import checked

SAFEHOUSE = find_game("safehouse")
OTHER = tokens.key_of("someone else")


@pytest.fixture
def store(tmp_path):
    with closing(connect(tmp_path / "games.db")) as database:
        yield Store(database)


@pytest.fixture
def finish(store, monkeypatch):
    """Stores a table as over, with these winners. Results never replay a game, so it needs no moves."""

    def add(table, *winners, **changes):
        table = replace(table, **{"status": Status.OVER, **changes})
        with monkeypatch.context() as patch:
            patch.setattr("getaway.tables.domain.playing.play.progress", lambda _: Progress(winners=winners))
            store.add(table)
        return table

    return add


def results_of(store, game, key=KEY):
    found = results.of(store, key)
    checked(results.Results, found)
    return found["games"][game]


def rows(groups):
    return [(group["name"], group["games"], group["won"], group["drawn"]) for group in groups]


def step(seat, cost, **more):
    return {"first": 1, "seat": seat, "cost": cost, "mistake": bool(cost and cost > 0.05), "hinted": False, **more}


def test_wins_are_counted_by_difficulty_and_partner(store, finish):
    own_set = SAFEHOUSE.standard_set().to_data() | {"goal": 39}
    finish(new_table("safehouse", "human", settings=Settings("hard")))
    finish(new_table("safehouse", "human"), 1)
    finish(daily.new_table("today", KEY, SAFEHOUSE, date(2027, 1, 1), "secret"), 1)
    finish(new_table("safehouse", "expert", "human", "easy", settings=Settings("relaxed")), 1, 2, 3)
    finish(new_table("safehouse", "human", "human", set_data=own_set, settings=Settings("hard")))
    found = results_of(store, "safehouse")
    assert (found["games"], found["won"], found["drawn"], found["left_out"]) == (5, 3, 0, 0)
    assert rows(found["by_difficulty"]) == [
        ("relaxed", 1, 1, 0),
        ("standard", 2, 2, 0),
        ("hard", 1, 0, 0),
        ("own_set", 1, 0, 0),
    ]
    assert rows(found["by_company"]) == [("alone", 3, 2, 0), ("expert", 1, 1, 0), ("people", 1, 0, 0)]
    assert [game["result"] for game in found["recent"]] == ["lost", "won", "won", "won"]
    assert results_of(store, "jailbreak")["games"] == 0
    assert results_of(store, "safehouse", OTHER)["games"] == results_of(store, "safehouse", None)["games"] == 0


def test_a_match_counts_under_its_strongest_opponent(store, finish):
    finish(new_table("jailbreak", "human", "easy"), 1, 2)
    finish(new_table("jailbreak", "human", "easy", "expert", "random"), 1, 3)
    finish(new_table("jailbreak", "normal", "human", "easy"), 1)
    finish(new_table("jailbreak", "human", "easy").with_seat(2, Seat(2, bot="normal")), 1)
    found = results_of(store, "jailbreak")
    assert rows(found["by_company"]) == [("easy", 2, 1, 1), ("normal", 1, 0, 0), ("people", 1, 1, 0)]
    assert rows(found["by_difficulty"]) == [("standard", 4, 2, 1)]


def test_a_guests_own_bot_is_an_opponent_of_its_own_kind_and_has_no_results(store, finish):
    table = new_table("jailbreak", "human", "easy").with_seat(2, Seat(2, remote=True))
    finish(table, 1, grants=table.grants | {Grant(OTHER, 2)})
    assert rows(results_of(store, "jailbreak")["by_company"]) == [("remote", 1, 1, 0)]
    assert [results_of(store, "jailbreak", OTHER)[key] for key in ("games", "left_out")] == [0, 1]


def test_games_that_are_not_my_own_doing_are_left_out(store, finish):
    for origin in (Origin.RETRY, Origin.UPLOAD):
        finish(new_table("jailbreak", "human", "easy"), 1, origin=origin)
    finish(new_table("jailbreak", "human", "human"), 1)
    finish(new_table("jailbreak", "easy", "easy"), 1)
    finish(new_table("jailbreak", "human", "easy").with_seat(1, Seat(1, bot="expert")), 1)
    for status in (Status.PLAYING, Status.ABANDONED):
        finish(new_table("jailbreak", "human", "easy"), status=status)
    found = results_of(store, "jailbreak")
    assert (found["games"], found["left_out"], found["recent"]) == (0, 5, [])


def test_errors_are_those_of_my_own_decisions_without_a_hint(store, finish):
    table = finish(new_table("safehouse", "normal", "human"), corrections=1)
    add_review(store, replace(table, corrections=0), {"steps": [step(2, 0.9)]})
    assert results_of(store, "safehouse")["recent"][0]["review"] is None
    steps = [step(None, None), step(1, 0.5), step(2, 0.25), step(2, 0.01), step(2, 0.0), step(2, 0.3, hinted=True)]
    add_review(store, table, {"steps": steps})
    errors = results_of(store, "safehouse")["recent"][0]["review"]
    assert (errors["decisions"], errors["cost"], errors["mistakes"]) == (3, 0.26, 1)


def test_what_i_decided_for_a_bot_roller_counts_and_what_a_stand_in_did_does_not(store, finish):
    steps = [
        step(1, 0.2, maker=2, principle="white", first=1),
        step(1, 0.9, maker="normal", principle="finish", first=4),
        step(2, 0.3, maker=2, principle="finish", first=6),
        step(1, 0.2, maker=2, principle="white", first=9),
        step(2, 0.5, maker=2, principle=None, first=12),
        step(2, 0.8, maker="expert", principle="help", first=15),
    ]
    add_review(store, finish(new_table("safehouse", "normal", "human")), {"steps": steps})
    errors = results_of(store, "safehouse")["recent"][0]["review"]
    assert (errors["decisions"], errors["cost"]) == (4, 1.2)
    assert [tuple(entry.values()) for entry in errors["principles"]] == [("white", 2, 0.4), ("finish", 1, 0.3)]
    assert [mistake["move"] for mistake in errors["worst"]] == [12, 6, 1]


def test_only_the_last_games_are_listed_and_all_are_counted(store, finish, monkeypatch):
    monkeypatch.setattr(results, "RECENT_GAMES", 2)
    ids = [finish(new_table("safehouse", "human")).id for _ in range(3)]
    found = results_of(store, "safehouse")
    assert (found["games"], [game["table"] for game in found["recent"]]) == (3, ids[1:])


def test_other_peoples_games_cost_nothing(store, finish):
    """Counted in the instructions that SQLite runs."""
    instructions = []

    @event.listens_for(store.database.reader, "checkout")
    def count(connection, *_):
        connection.set_progress_handler(lambda: instructions.append(1), 1)

    def cost():
        for _ in range(3):  # The first time also reads the schema, on each connection.
            instructions.clear()
            results.of(store, KEY)
            history.daily(store, "safehouse", KEY, date(2027, 1, 1))
        return len(instructions)

    def fill(key, games):
        table = daily.new_table("any", key, SAFEHOUSE, date(2027, 1, 1), "secret")
        for _ in range(games):
            add_review(store, finish(table, id=tokens.table_id()), {"steps": [step(1, 0.1)]})

    fill(KEY, 2)
    fill(OTHER, 1)
    before = cost()
    fill(OTHER, 40)
    # A scan would take several for each row.
    assert before > 0
    assert cost() < before + 20


def test_my_own_older_games_are_counted_but_not_read(store, finish):
    """Counted in the values that SQLite hands over."""
    values = []

    @event.listens_for(store.database.reader, "checkout")
    def count(connection, *_):
        connection.row_factory = lambda _, row: values.extend(row) or row

    def cost(more_games):
        for _ in range(more_games):
            finish(table, id=tokens.table_id(), day=next(days))
        values.clear()
        results.of(store, KEY), store.tables_of(KEY), history.daily(store, "safehouse", KEY, today)
        return len(values)

    today = date(2027, 1, 1)
    table, days = (
        daily.new_table("any", KEY, SAFEHOUSE, today, "secret"),
        (today - timedelta(ago) for ago in range(999)),
    )
    assert cost(LISTED_TABLES) == cost(30) > 0
    assert history.daily(store, "safehouse", KEY, today).streak == results_of(store, "safehouse")["games"] == 130
