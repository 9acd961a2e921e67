"""A full disk and a locked database, with the server in a thread so that the test can reach its connection."""

import asyncio
import sqlite3
import threading
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from getaway.tables.runtime import bot_turns
from getaway.tables.runtime.hall import Hall
from getaway.tables.storage import sqlite
from getaway.tables.storage.sqlite import SQLite
from getaway.tables.storage.store import Store
from getaway.web import addresses, running
from tests.tables.helpers import FirstMove
from tests.web.client import Device, Refused, new_id, refusal
from tests.web.positions import SAFE_SET


@pytest.fixture
def hosted(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_PATIENCE", 0.05)
    monkeypatch.setattr(bot_turns, "RETRY_SECONDS", 0.02)
    path = tmp_path / "getaway.db"
    with closing(SQLite(path)) as database, addresses.listen("127.0.0.1", 0) as listener:
        binding = addresses.Binding(*listener.getsockname())
        server = running.make_server(Hall(Store(database), FirstMove()), binding, running.Hosting())
        thread = threading.Thread(target=asyncio.run, args=(server.serve([listener]),))
        thread.start()
        yield SimpleNamespace(url=binding.url.rstrip("/"), path=path, database=database)
        server.should_exit = True
        thread.join()


@contextmanager
def locked(hosted):
    with closing(sqlite3.connect(hosted.path)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        yield


def limit_pages(hosted, pages):
    """SQLite then fails as it does on a full disk. It never sets the limit below the present size."""
    with hosted.database.writing() as connection:
        connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")


def test_a_locked_database_gives_an_error_and_shows_nothing_that_is_not_stored(hosted):
    device = Device(hosted).create("safehouse", "human")
    with device.socket() as socket:
        before = socket.until()
        with locked(hosted):
            assert refusal(device.move, "1 throw RB", id="first") == (503, "storage")
            assert refusal(device.stranger().create, "safehouse", "human") == (503, "storage")
            assert device.view() == before
            assert len(device.tables()) == 1
        after = device.move("1 throw G", id="first")
        assert socket.until() == after
    assert after["moves"][0] == "1 throw G"


def test_a_full_disk_gives_an_error_and_shows_nothing_that_is_not_stored(hosted):
    device = Device(hosted).create("safehouse", *["human"] * 4, set=SAFE_SET)
    limit_pages(hosted, 1)
    view, request = device.view(), new_id()
    with device.socket() as socket:
        with pytest.raises(Refused, match=r"503 storage: .* full"):  # noqa: PT012
            while True:  # Until the pages that the log has are used up.
                view, request = device.move(view["legal"][0], id=request), new_id()
        stored = [entry.text for entry in Store(hosted.database).load(device.table).log]
        assert device.view()["moves"] == view["moves"] == stored

        limit_pages(hosted, 1_000_000)
        after = device.move(view["legal"][0], id=request)
        socket.until(lambda pushed: pushed["version"] == after["version"])
    assert after["moves"][: len(stored) + 1] == [*stored, view["legal"][0]]
    assert socket.log == after["log"]


def test_a_bot_tries_again_until_its_move_is_stored(hosted, caplog):
    device = Device(hosted).create("jailbreak", "random", "human", pace=1)
    with locked(hosted):
        while "locked" not in caplog.text:
            time.sleep(0.05)
        assert refusal(device.post, "/chat", {"text": "Hello?", "id": "1"}) == (503, "storage")
        assert len(device.view()["moves"]) == 2
    assert device.wait(lambda view: view["legal"])["moves"][2].startswith("1 lay")
    assert (caplog.text.count("locked"), caplog.text.count("can be written again")) == (1, 1)
