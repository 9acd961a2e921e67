import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from getaway.core.errors import GetawayError
from getaway.tables import schema, tokens, views
from getaway.tables.database import Database
from getaway.tables.room import Room
from getaway.tables.store import Store
from tests.tables.helpers import new_table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "100% Spaß?.db"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def assert_refused_untouched(path, says):
    before = path.read_bytes()
    with pytest.raises(GetawayError, match=says):
        Database(path)
    assert path.read_bytes() == before


def test_the_migrations_build_the_schema_that_the_code_declares(path):
    with closing(Database(path)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        for name, table in schema.metadata.tables.items():  # Alembic does not compare these.
            built = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert built == [column.name for column in table.primary_key]


def test_each_database_has_an_id_of_its_own_and_keeps_it(path):
    ids = []
    for file in (path, path, path.with_name("other.db")):
        with closing(Database(file)) as database:
            ids.append(Store(database).id)
    assert ids[0] == ids[1] != ids[2]


def test_a_commit_waits_for_the_disk(path):
    with closing(Database(path)) as database, database.writing() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_a_database_of_the_first_schema_opens_whole(path):
    run_sql(path, Path(__file__).with_name("first_schema.sql").read_text(encoding="utf-8"))
    anna = tokens.key_of("anna")
    with closing(Database(path)) as database:
        store = Store(database)
        assert [heading.id for heading, _ in store.tables_of(anna)] == ["waiting", "cards", "dice"]
        waiting, cards, dice = (views.current(Room(store.load(name)), anna) for name in ("waiting", "cards", "dice"))
    assert [seat["kind"] for seat in waiting["seats"]] == ["human", "open"]
    assert (cards["settings"]["rounds"], cards["moves"][1], len(cards["moves"])) == (4, "deal 2 ? ? ?", 3)
    assert (dice["settings"]["set_name"], dice["moves"][0]) == ("master", "1 throw RB")
    assert (dice["seats"][1]["name"], dice["seats"][1]["marks"], dice["chat"][0]["text"]) == ("Jörg", ("G",), "Grüße")


def test_a_newer_database_is_refused_untouched(path):
    Database(path).close()
    run_sql(path, "UPDATE alembic_version SET version_num = '9999'")
    assert_refused_untouched(path, "newer Getaway")


def test_another_programs_database_is_refused_untouched(path):
    run_sql(path, "CREATE TABLE recipes (name)")
    assert_refused_untouched(path, "another program")


def test_a_file_that_is_no_database_is_refused_untouched(path):
    path.write_text("Dear diary, " * 100)
    assert_refused_untouched(path, "is damaged")


def test_a_database_with_a_damaged_page_is_refused_untouched(path):
    with closing(Database(path)) as database:
        Store(database).add(new_table("jailbreak", "human", "human"))
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)
    assert_refused_untouched(path, "is damaged")


def test_a_migration_that_fails_half_way_leaves_nothing_behind(path):
    run_sql(path, "CREATE VIEW chat AS SELECT 1")
    with pytest.raises(GetawayError, match="already exists"):
        Database(path)
    run_sql(path, "DROP VIEW chat")
    Database(path).close()
