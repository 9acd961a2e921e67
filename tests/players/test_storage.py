"""Players in the database: codes over time, backups, an upgrade, and what a deletion leaves."""

import shutil
from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import select, update

from getaway.tables.domain.errors import Refusal
from getaway.tables.domain.people import lobby, seating, talk
from getaway.tables.domain.players import codes as rules
from getaway.tables.domain.players import profile
from getaway.tables.domain.playing import move_times
from getaway.tables.domain.settings import Settings
from getaway.tables.domain.tokens import key_of
from getaway.tables.storage import backup, places, schema, subscriptions
from getaway.tables.storage.players import codes, devices, erasing, merging, own_sets, profiles
from getaway.tables.storage.store import Store
from tests.release.releases import each_release, read
from tests.tables.helpers import KEY, connect, new_table
from tests.tables.test_ladders import match

LAPTOP = key_of("laptop")


@pytest.fixture
def store(where):
    with closing(connect(where)) as database:
        opened = Store(database)
        devices.add_player(opened, KEY)
        yield opened


def code_of(action, *arguments):
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    return refused.value.code


def let_ten_minutes_pass(store):
    with store.database.writing() as connection:
        for part in (schema.codes, schema.wrong_codes):
            connection.execute(update(part).values(created=datetime.now(UTC) - rules.PAIRING_TIME))


def all_rows(store):
    with store.database.reading() as connection:
        return {name: connection.execute(select(part)).all() for name, part in schema.metadata.tables.items()}


def furnish(store):
    """Gives the player some of everything. Returns the recovery code."""
    timed = new_table("jailbreak", "human", "human", names=["Ada"], settings=Settings(move_time=60))
    store.add(move_times.wound(timed, timed, 0))
    profiles.change(store, KEY, lambda old: profile.note_puzzles(profile.rename(old, "Ada"), "jailbreak", [1], [2]))
    own_sets.save(store, KEY, "a", {"game": "jailbreak"}, False, None)
    store.add(match("easy", 6, 0))
    merging.join(store, codes.add_pairing(store, KEY)["code"], LAPTOP, is_new=True)
    codes.add_pairing(store, LAPTOP)
    subscriptions.save(store, subscriptions.Subscription(LAPTOP, "https://push.invalid/1", "point", "secret", "de"))
    return codes.replace_recovery(store, KEY)


def test_a_pairing_code_expires_a_recovery_code_does_not_and_neither_is_stored(store):
    pairing, paper = codes.add_pairing(store, KEY), codes.replace_recovery(store, KEY)
    assert code_of(codes.owner, store, "wrong", "192.0.2.1") == "bad_code"
    stored = repr(all_rows(store)).replace("-", "")
    assert not any(each.replace("-", "") in stored for each in (pairing["code"], pairing["long_code"], paper, "192.0"))
    let_ten_minutes_pass(store)
    assert {code_of(codes.owner, store, pairing[form], "home") for form in ("code", "long_code")} == {"bad_code"}
    assert codes.owner(store, paper, "home") == KEY


def test_guessing_from_many_addresses_holds_up_only_short_codes_and_only_for_a_while(store, monkeypatch):
    monkeypatch.setattr(rules, "WRONG_FROM_ALL", 8)
    answers = [code_of(codes.owner, store, "wrong", f"address {number}") for number in range(9)]
    assert answers == ["bad_code"] * 8 + ["wrong_codes"]
    pairing = codes.add_pairing(store, KEY)
    assert code_of(codes.owner, store, pairing["code"], "home") == "wrong_codes"
    assert codes.owner(store, pairing["long_code"], "home") == KEY
    let_ten_minutes_pass(store)
    assert codes.owner(store, codes.add_pairing(store, KEY)["code"], "home") == KEY


def test_a_deleted_player_leaves_no_row(store):
    furnish(store)
    devices.add_link(store, key_of("link"), KEY)
    store.add(seating.share(new_table("safehouse", "human"), KEY, key_of("link")))
    while erasing.erase_some(store, LAPTOP):
        pass
    assert [name for name, rows in all_rows(store).items() if rows] == ["server"]


def test_chat_of_an_older_release_is_deleted_by_name_and_seat(store):
    guest, waiting = key_of("guest"), new_table("safehouse", "human", "open", "open", names=["Ada"])
    store.add(waiting)
    table = talk.say(lobby.join(waiting, guest, "Ben"), guest, "1", "Ben's, from seat 2")
    table = talk.say(table, KEY, "1", "Ada's, from seat 1")
    table = lobby.rename(lobby.move_seat(table, KEY, 1, 2), KEY, 2, "Adelheid")
    table = lobby.rename(talk.say(table, KEY, "2", "Ada's, under another name"), KEY, 2, "Ada")
    store.save([(waiting, table)])
    with store.database.writing() as connection:
        connection.execute(update(schema.chat).values(member=None))
    erasing.erase_some(store, KEY)
    assert [line.text for line in store.load(table.id).chat] == ["Ben's, from seat 2"]


def test_a_backup_holds_the_whole_player_for_either_database(postgres, tmp_path):
    def seen(place):
        with closing(places.open_database(place)) as database:
            store = Store(database)
            owner = codes.owner(store, paper, "home")
            pushing = store.push_key, subscriptions.of(store, [owner])[0], store.running_time.next_deadline()
            return profiles.describe(store, LAPTOP), own_sets.of(store, owner), len(store.tables_of(owner)), pushing

    with closing(places.open_database(tmp_path)) as database:
        paper = furnish(Store(database))
        devices.note_visit(Store(database), LAPTOP, "Windows, Edge", datetime.now(UTC).date())
    (tmp_path / "again").mkdir()
    for number, (source, target) in enumerate(((tmp_path, postgres), (postgres, tmp_path / "again"))):
        backup.back_up(source, tmp_path / f"{number}.db")
        backup.restore(tmp_path / f"{number}.db", target)
        assert seen(target) == seen(tmp_path)


@each_release
def test_the_tokens_of_a_release_become_players_except_that_of_a_private_link(release, tmp_path):
    with closing(connect(shutil.copyfile(release / "getaway.db", tmp_path / "getaway.db"))) as database:
        tokens = read(release, "club.json")["tokens"]
        links = [devices.identify(Store(database), key_of(tokens[name])).link for name in ("ada", "ben", "link")]
        assert links == [False, False, True]
