"""What is noted of a finished table follows every later change, on both databases."""

import shutil
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta

import pytest
from sqlalchemy import select, update

from getaway.tables.domain import tokens
from getaway.tables.domain.model import Status
from getaway.tables.domain.people import lobby, seating, talk
from getaway.tables.domain.players import profile
from getaway.tables.domain.playing import endings, play, take_backs
from getaway.tables.domain.settings import Settings
from getaway.tables.services import daily, results
from getaway.tables.storage import history, outcomes, schema
from getaway.tables.storage import store as storing
from getaway.tables.storage.players import codes, erasing, merging, profiles
from getaway.tables.storage.store import Store
from tests.release.releases import each_release
from tests.tables.helpers import KEY, connect, new_table

GUEST = tokens.key_of("guest")


@pytest.fixture
def store(where):
    with closing(connect(where)) as database:
        yield Store(database)


def change(store, table, changed):
    changed = replace(changed, version=table.version + 1, updated=table.updated + timedelta(minutes=1))
    assert store.save([(table, changed)]) == [True]
    return changed


def noted(store):
    with store.database.reading() as connection:
        return outcomes.read(connection)


def tally(store, key, game="jailbreak", person=None):
    found = results.of(store, key, person and profile.person_id(person))["games"][game]
    return found["games"], found["won"], len(found["recent"])


def won_by_guest(store):
    waiting = new_table("jailbreak", "human", "open", names=["Ada"])
    store.add(waiting)
    running = change(store, waiting, lobby.start(lobby.join(waiting, GUEST, "Ben"), KEY))
    return change(store, running, endings.resign(running, KEY, None, "1"))


def test_an_outcome_keeps_its_time_until_the_table_is_deleted(store):
    table = won_by_guest(store)
    (outcome,) = before = noted(store)
    assert outcome[:7] == (table.id, "jailbreak", table.updated, None, "standard", None, ())
    assert outcome.seats == ((1, None, 1, 0, False, True, None), (2, None, 2, 0, True, False, None))
    assert (tally(store, KEY), tally(store, GUEST)) == ((1, 0, 1), (1, 1, 1))

    table = change(store, table, talk.say(table, KEY, "2", "Well played"))
    table = change(store, table, seating.forget(table, KEY))
    assert noted(store) == before
    assert (tally(store, KEY), tally(store, GUEST)) == ((0, 0, 0), (1, 1, 1))
    change(store, table, seating.forget(table, GUEST))
    assert (noted(store), tally(store, GUEST)) == ([], (0, 0, 0))


def test_a_game_whose_end_is_taken_back_counts_no_longer(store):
    table = new_table("safehouse", "human", settings=Settings(real_dice=True))
    store.add(table)
    ended = table
    while not ended.ended:
        legal = set(map(str, ended.position.legal_moves))
        (move,) = legal & {"1 throw R", "1 keep", "1 done", "1 recall"} or ["dice R1"]
        ended = play.submit(ended, KEY, [move], str(len(ended.log)))
    ended = change(store, table, ended)
    assert noted(store)[0].marks == ("real_dice",)
    assert [group["name"] for group in results.of(store, KEY)["games"]["safehouse"]["by_mark"]] == ["real_dice"]
    change(store, ended, take_backs.take_back(ended, KEY, len(ended.log), "back"))
    assert (noted(store), tally(store, KEY, "safehouse")) == ([], (0, 0, 0))
    assert [heading.status for heading, _ in store.tables_of(KEY)] == [Status.PLAYING]


def test_opponents_who_become_one_player_are_two_people_and_leave_no_name_behind(store):
    table = won_by_guest(store)
    for key, name in ((KEY, "Ada"), (GUEST, "Ben")):
        profiles.change(store, key, lambda old, name=name: profile.rename(old, name))
    merging.join(store, codes.add_pairing(store, KEY)["code"], GUEST, is_new=False)
    assert (tally(store, KEY), tally(store, KEY, person="Ben")) == ((1, 0, 1), (1, 1, 1))
    assert results.of(store, KEY)["games"]["jailbreak"]["head_to_head"] == [
        {"name": "Ben", "games": 1, "won": 0, "drawn": 0}
    ]

    heir, table = tokens.key_of("heir"), store.load(table.id)
    change(store, table, seating.share(table, KEY, heir))
    while erasing.erase_some(store, KEY):
        pass
    (part,) = history.parts(store, heir)
    assert [seat.name for seat in part.seats] == [None, None]


@pytest.mark.parametrize(("days_ago", "length"), [((), 0), ((0, 0), 1), ((1, 2), 2), ((0, 1, 3), 2), ((2, 3), 0)])
def test_a_streak_ends_at_a_day_that_was_not_finished(store, days_ago, length):
    today, kind = date(2027, 1, 1), new_table("safehouse", "human").kind
    for ago, status in [*((ago, Status.OVER) for ago in days_ago), (2, Status.PLAYING), (3, Status.ABANDONED)]:
        table = daily.new_table(tokens.table_id(), KEY, kind, today - timedelta(days=ago), "secret")
        store.add(replace(table, status=status))
    assert history.daily(store, "safehouse", KEY, today).streak == length


def test_my_games_are_those_that_changed_last_whether_ended_or_not(store):
    first = new_table("safehouse", "human")
    statuses = [Status.OVER, Status.PLAYING, Status.ABANDONED] * (storing.LISTED_TABLES * 2 // 3)
    for number, status in enumerate(statuses):
        store.add(replace(first, id=f"t{number}", status=status, updated=first.updated + timedelta(seconds=number)))
    listed = [heading.id for heading, _ in store.tables_of(KEY)]
    assert listed == [f"t{number}" for number in reversed(range(len(statuses)))][: storing.LISTED_TABLES]


@each_release
def test_the_tables_of_a_release_are_noted_as_their_replays_end(release, tmp_path):
    with closing(connect(shutil.copyfile(release / "getaway.db", tmp_path / "getaway.db"))) as database:
        store = Store(database)
        with database.reading() as connection:
            tables = [store.load(table_id) for table_id in connection.scalars(select(schema.tables.c.id))]
        found = {outcome.table: [(seat.score, seat.won) for seat in outcome.seats] for outcome in noted(store)}
    assert len(found) > 1
    assert found == {
        table.id: [(score, seat in table.state.winners) for seat, score in enumerate(table.state.scores, 1)]
        for table in tables
        if table.status is Status.OVER
    }


def test_a_damaged_table_does_not_keep_the_others_from_being_noted_anew(store, monkeypatch, caplog):
    damaged, whole = won_by_guest(store), won_by_guest(store)
    with store.database.writing() as connection:
        connection.execute(update(schema.sets).filter_by(table_id=damaged.id).values(played="{"))
        connection.execute(update(schema.outcomes).values(level=None))
    monkeypatch.setattr(outcomes, "EDITION", outcomes.EDITION + 1)
    found = {outcome.table: outcome for outcome in noted(Store(store.database))}
    assert (found[whole.id].level, found[whole.id].ended) == ("standard", whole.updated)
    assert damaged.id in caplog.text
