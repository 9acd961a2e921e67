import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import insert, inspect, select

from getaway.core.errors import GetawayError
from getaway.tables.domain import tokens
from getaway.tables.runtime.room import Room
from getaway.tables.storage import backup, rows, schema
from getaway.tables.storage.database import migrate, revisions
from getaway.tables.storage.postgres import Postgres
from getaway.tables.storage.sqlite import SQLite
from getaway.tables.storage.store import Store
from getaway.web.http.json_responses import to_json
from tests.tables.helpers import KEY, connect, new_table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "getaway.db"


def run_sql(where, script):
    if isinstance(where, str):
        with psycopg.connect(where) as connection:
            connection.execute(script)
    else:
        with closing(sqlite3.connect(where)) as connection:
            connection.executescript(script)


def content(where):
    if not isinstance(where, str):
        return where.read_bytes()
    with psycopg.connect(where) as connection:
        names = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        return {name: connection.execute(f'SELECT xmin::text, * FROM "{name}"').fetchall() for (name,) in names}


def assert_refused_untouched(where, says):
    before = content(where)
    with pytest.raises(GetawayError, match=says):
        connect(where)
    assert content(where) == before


def test_the_migrations_build_the_schema_that_the_code_declares(where):
    with closing(connect(where)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        for name, table in schema.metadata.tables.items():  # Alembic does not compare these.
            built = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert built == [column.name for column in table.primary_key]


def test_each_database_has_an_id_and_a_secret_of_its_own_and_keeps_them(where, tmp_path):
    stores = []
    for place in (where, where, tmp_path / "other.db"):
        with closing(connect(place)) as database:
            stores.append(Store(database))
    assert stores[0].id == stores[1].id != stores[2].id
    assert stores[0].secret == stores[1].secret != stores[2].secret


@pytest.mark.parametrize("revision", revisions()[1:])
def test_a_game_outlives_the_migrations_from_every_older_schema(where, revision, tmp_path):
    table = new_table("jailbreak", "human", "normal")
    older = Postgres(where, upgrade=False) if isinstance(where, str) else SQLite(where, upgrade=False)
    with closing(older), closing(SQLite(tmp_path / "new.db")) as new, older.writing() as writing:
        Store(new).add(table)
        migrate(writing, revision)
        with new.reading() as reading:
            for part in (schema.tables, schema.sets, schema.moves, schema.tokens, schema.grants):
                columns = [part.c[column["name"]] for column in inspect(writing).get_columns(part.name)]
                found = reading.execute(select(*columns)).mappings()
                writing.execute(insert(part), [{key: backup._portable(row[key]) for key in row} for row in found])
    with closing(connect(where)) as database:
        assert Store(database).load(table.id) == table
        assert len(Store(database).tables_of(KEY)) == 1


def test_processes_that_start_together_on_an_empty_database_build_it_once(postgres):
    program = "import sys; from getaway.tables.storage import places, store; "
    program += "print(store.Store(places.open_database(sys.argv[1])).id)"
    with ThreadPoolExecutor() as pool:
        ids = set(pool.map(subprocess.check_output, [[sys.executable, "-c", program, postgres]] * 3))
    assert len(ids) == 1


def test_a_database_that_cannot_hold_every_name_is_refused(cluster):
    assert_refused_untouched(cluster.new_database("ENCODING 'LATIN1' TEMPLATE template0"), "createdb -E UTF8")


def test_a_commit_waits_for_the_disk(path):
    with closing(SQLite(path)) as database, database.writing() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_database_of_the_first_schema_opens_whole(path):
    run_sql(path, Path(__file__).with_name("first_schema.sql").read_text(encoding="utf-8"))
    anna = tokens.key_of("anna")
    with closing(SQLite(path)) as database:
        store = Store(database)
        assert [heading.id for heading, _ in store.tables_of(anna)] == ["waiting", "cards", "dice"]
        waiting, cards, dice = (
            json.loads(to_json(Room(store.load(name)).view(anna))) for name in ("waiting", "cards", "dice")
        )
    assert [seat["kind"] for seat in waiting["seats"]] == ["human", "open"]
    assert (cards["settings"]["rounds"], cards["moves"][1], len(cards["moves"])) == (4, "deal 2 ? ? ?", 3)
    assert (dice["settings"]["set_name"], dice["moves"][0]) == ("master", "1 throw RB")
    assert (dice["seats"][1]["name"], dice["seats"][1]["marks"], dice["chat"][0]["text"]) == ("Jörg", ["G"], "Grüße")


def test_a_newer_database_is_refused_untouched(where):
    connect(where).close()
    run_sql(where, "UPDATE alembic_version SET version_num = '9999'")
    assert_refused_untouched(where, "newer Getaway")


def test_another_programs_database_is_refused_untouched(where):
    run_sql(where, "CREATE TABLE recipes (name text)")
    assert_refused_untouched(where, "another program")


def test_a_file_that_is_no_database_is_refused_untouched(path):
    path.write_text("Dear diary, " * 100)
    assert_refused_untouched(path, "is damaged")


def test_a_database_with_a_damaged_page_is_refused_untouched(path):
    with closing(SQLite(path)) as database:
        Store(database).add(new_table("jailbreak", "human", "human"))
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)
    assert_refused_untouched(path, "is damaged")


def test_a_migration_that_fails_half_way_leaves_nothing_behind(where):
    run_sql(where, "CREATE VIEW chat AS SELECT 1")
    with pytest.raises(GetawayError, match="already exists"):
        connect(where)
    run_sql(where, "DROP VIEW chat")
    connect(where).close()


def test_the_stored_keys_of_a_table_keep_their_names():
    """They follow from the model's fields, so renaming one would lose what is stored. Only add to this list."""
    setup = rows.table_row(new_table("safehouse", "human"))["setup"]
    assert set(setup) == {
        *("seats", "host", "settings", "set_name", "online", "origin", "day", "hints", "corrections", "secret"),
        *("last_member", "receipts", "rematch", "dice_key", "resting", "resigned", "longest_log", "exposed"),
        *("take_back_request", "seat_requests", "countdowns", "evening"),
        *("house_rules", "looks"),
    }
    assert set(setup["seats"][0]) == {"member", "bot", "name", "marks", "head_start", "hints", "club_member", "remote"}
    assert set(setup["settings"]) == {
        *("difficulty", "rounds", "pace", "hints", "real_dice", "move_time"),
        *("preset", "house_rules", "open_hands"),
    }
