"""`getaway backup` and `getaway restore`, between both kinds of database."""

import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from getaway.core.errors import GetawayError
from getaway.tables.domain import tokens
from getaway.tables.domain.people import talk
from getaway.tables.storage import backup, places
from getaway.tables.storage.store import Store
from tests.cli.running import run
from tests.server import Server
from tests.tables.helpers import KEY, add_review, new_table
from tests.web.client import Device, party


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres")
    (tmp_path / "games").mkdir()
    return tmp_path / "games"


def option(place):
    return ("--data" if isinstance(place, Path) else "--database", place)


def fill(place):
    table = new_table("jailbreak", "human", "normal", names=["Jörg 🎲"])
    said = talk.say(table, KEY, "1", "Grüße")
    with closing(places.open_database(place)) as database:
        store = Store(database)
        store.add(table)
        store.save([(table, said)])
        add_review(store, said, {"luck": 0.25})
    return content(place)


def content(place):
    with closing(places.open_database(place)) as database:
        store = Store(database)
        tables = [store.load(heading.id) for heading, _ in store.tables_of(KEY)]
        return store.id, store.secret, tables, [store.review(table.id, table.corrections) for table in tables]


@pytest.mark.slow
def test_a_running_sqlite_server_moves_to_postgresql_and_its_players_play_on(tmp_path, postgres):
    with Server(tmp_path / "data") as server:
        anna, _ = party(server, "jailbreak", 2)
        before = anna.view()
        # At full speed they would finish the match while a busy machine is still making the backup.
        bots = Device(server).create("jailbreak", "random", "random", rounds=60, pace=0.05)
        bots.wait(lambda view: len(view["moves"]) > 20)
        shown = bots.view()
        assert run("backup", tmp_path / "club.db", "--data", server.data).out.startswith("Backed up 2 tables")
        with pytest.raises(GetawayError, match="stop it first"):
            backup.restore(tmp_path / "club.db", server.data, replace=True)
    assert run("restore", tmp_path / "club.db", "--database", postgres).out.startswith("Restored 2 tables")
    with Server(tmp_path / "moved", database=postgres) as anna.server:
        bots.server = anna.server
        assert {**anna.view(), "as_of": 0} == {**before, "as_of": 0}
        assert anna.move(before["legal"][0])["moves"][2] == before["legal"][0]
        restored = bots.view()
        bots.wait(lambda view: len(view["moves"]) > len(restored["moves"]))
        assert restored["log"][: len(shown["log"])] == shown["log"]
        assert backup.back_up(postgres, tmp_path / "again.db") == 2
        with pytest.raises(GetawayError, match="stop it first"):
            backup.restore(tmp_path / "club.db", postgres, replace=True)


def test_a_backup_restores_whole_to_either_kind(place, tmp_path, cluster):
    stored, file = fill(place), tmp_path / "backup.db"
    assert backup.back_up(place, file) == 1
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    written = file.read_bytes()
    for target in (tmp_path / "new", cluster.new_database()):
        assert backup.restore(file, target) == 1
        assert content(target) == stored
    assert file.read_bytes() == written


def test_nothing_is_overwritten_unless_that_is_asked_for(place, tmp_path):
    first, file = fill(place), tmp_path / "backup.db"
    backup.back_up(place, file)
    second = fill(place)
    with pytest.raises(GetawayError, match="is there already"):
        backup.back_up(place, file)
    with pytest.raises(GetawayError, match=r"has games already \(2\)"):
        backup.restore(file, place)
    assert content(place) == second
    run("restore", file, *option(place), "--replace")
    assert content(place) == first


def test_a_restore_that_fails_half_way_changes_nothing(place, tmp_path):
    fill(place)
    backup.back_up(place, tmp_path / "backup.db")
    with closing(sqlite3.connect(tmp_path / "backup.db")) as connection:
        connection.executescript("DELETE FROM tokens")
    stored = fill(place)
    with pytest.raises(GetawayError, match="nothing was restored"):
        backup.restore(tmp_path / "backup.db", place, replace=True)
    assert content(place) == stored


def test_an_older_database_is_backed_up_untouched_and_upgraded_when_it_is_restored(tmp_path, postgres):
    with closing(sqlite3.connect(tmp_path / "getaway.db")) as connection:
        connection.executescript((Path(__file__).parents[1] / "tables/first_schema.sql").read_text(encoding="utf-8"))
    before = (tmp_path / "getaway.db").read_bytes()
    backup.back_up(tmp_path, tmp_path / "backup.db")
    assert (tmp_path / "getaway.db").read_bytes() == before
    assert backup.restore(tmp_path / "backup.db", postgres) == 3
    with closing(places.open_database(postgres)) as database:
        store = Store(database)
        assert [heading.id for heading, _ in store.tables_of(tokens.key_of("anna"))] == ["waiting", "cards", "dice"]
        assert store.load("dice").chat[0].text == "Grüße"


def test_bad_files_and_places_are_named(tmp_path, postgres):
    fill(tmp_path)
    (tmp_path / "empty").touch()
    (tmp_path / "letter").write_text("Dear club, " * 100)
    backup.back_up(tmp_path, tmp_path / "newer")
    with closing(sqlite3.connect(tmp_path / "newer")) as connection:
        connection.executescript("UPDATE alembic_version SET version_num = '9999'")
    files = set(tmp_path.iterdir())
    for action, arguments, says in [
        (backup.back_up, (tmp_path / "nowhere", tmp_path / "b"), "no games in"),
        (backup.back_up, (postgres, tmp_path / "b"), "no games in"),
        (backup.back_up, (tmp_path, tmp_path / "getaway.db", True), "the database itself"),
        (backup.back_up, (tmp_path, tmp_path), "is a folder"),
        (backup.back_up, (tmp_path, tmp_path / "nowhere" / "b"), "there is no folder"),
        (backup.restore, (tmp_path / "empty", tmp_path / "new"), "empty is empty"),
        (backup.restore, (tmp_path / "letter", tmp_path / "new"), "letter is damaged, or no backup"),
        (backup.restore, (tmp_path / "newer", tmp_path / "new"), "newer was written by a newer Getaway"),
    ]:
        with pytest.raises(GetawayError, match=says):
            action(*arguments)
    assert set(tmp_path.iterdir()) == files
