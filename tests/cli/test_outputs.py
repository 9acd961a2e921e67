"""What every command does with a file that it cannot or must not write, and without standard streams."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

import getaway
from getaway.cli.commands import simulate
from getaway.tables.storage import places
from tests.cli.running import complaint, run
from tests.permissions import without_root_powers
from tests.server import START_SECONDS

WRITERS = [
    "sets export jailbreak -o",
    "print jailbreak -o",
    "simulate jailbreak --games 1000000000 --csv",
    "simulate jailbreak --games 1000000000 --report",
    "train jailbreak --output",
    "train safehouse --output",
    "backup --data . --replace",
    "play jailbreak --save",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    places.open_database(tmp_path).close()


@pytest.mark.parametrize("line", WRITERS)
def test_what_cannot_be_written_is_refused_before_the_work_and_left_as_it_is(line):
    Path("mine").write_text("my work")
    Path("mine").chmod(0o444)
    Path("link").symlink_to("mine")
    Path("loop").symlink_to("loop")
    Path("locked").mkdir(0o555)
    before = set(Path().rglob("*"))
    causes = {"mine": "read-only", "link": "read-only", "loop": "links", "locked": "a folder", "locked/new": "denied"}
    for name, cause in causes.items():
        with without_root_powers():
            message = complaint(*line.split(), name)
        assert f"{name} cannot be written" in message
        assert cause in message
    assert (Path("mine").read_text(), set(Path().rglob("*"))) == ("my work", before)


def test_another_users_file_in_a_shared_folder_is_refused(monkeypatch):
    Path("shared").mkdir()
    Path("shared").chmod(0o1777)
    Path("shared/theirs").touch()
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert "belongs to another user" in complaint("simulate", "jailbreak", "--csv", "shared/theirs")


@pytest.mark.parametrize("line", ["print --set own.toml jailbreak -o", "train --set own.toml --output"])
def test_the_set_file_is_not_overwritten_by_what_is_made_from_it(line):
    run("sets", "export", "jailbreak", "-o", "own.toml")
    assert "would be overwritten" in complaint(*line.split(), "own.toml")


def test_a_read_only_folder_for_records_is_refused_before_the_games():
    Path("locked").mkdir(0o555)
    with without_root_powers():
        assert "--records" in complaint("simulate", "jailbreak", "--records", "locked")


def test_a_csv_that_fails_after_the_games_costs_neither_the_report_nor_the_results(monkeypatch):
    def full_disk(path, *_):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    monkeypatch.setattr(simulate, "_write_csv", full_disk)
    monkeypatch.setattr("getaway.lab.reporting.report.to_html", lambda *_: "the report")
    line = "simulate safehouse --bots random --games 2 --workers 1 --csv a.csv --report a.html"
    ran = run(*line.split())
    assert (ran.status, ran.err) == (2, "getaway: a.csv: No space left on device\n")
    assert "Safehouse" in ran.out
    assert Path("a.html").read_text() == "the report"


@pytest.mark.parametrize("mode", [0o555, 0o000])
def test_a_read_only_home_names_the_ways_out_and_they_work(mode, monkeypatch):
    Path("home").mkdir(mode)
    monkeypatch.setenv("GETAWAY_DATA", "home/data")
    monkeypatch.setattr(sys, "stdin", None)
    with without_root_powers():
        playing, training = complaint("play", "jailbreak"), complaint("train", "jailbreak")
        assert run("play", "jailbreak", "--bots", "human", "--save", "game.json").status == 0
    assert all(word in playing for word in ("--save", "GETAWAY_DATA"))
    assert all(word in training for word in ("--output", "GETAWAY_DATA"))
    assert not getaway.load("game.json").over


def test_a_read_only_save_is_not_played_on():
    getaway.new("jailbreak").save("game.json")
    Path("game.json").chmod(0o444)
    with without_root_powers():
        assert "--save" in complaint("play", "jailbreak", "--resume", "game.json", "--bots", "human")


def test_a_backup_goes_to_the_target_of_a_link_and_stays_private():
    Path("old.db").write_text("old")
    Path("link.db").symlink_to("old.db")
    assert run("backup", "link.db", "--replace", "--data", ".").status == 0
    assert Path("link.db").is_symlink()
    assert Path("old.db").read_bytes().startswith(b"SQLite")
    assert Path("old.db").stat().st_mode & 0o777 == 0o600


def test_a_backup_replaces_neither_a_pipe_nor_the_databases_journal():
    os.mkfifo("pipe")
    assert "a pipe" in complaint("backup", "pipe", "--replace", "--data", ".")
    assert "the database itself" in complaint("backup", "getaway.db-wal", "--replace", "--data", ".")


def test_nothing_is_restored_into_a_read_only_database():
    run("backup", "copy.db", "--data", ".")
    Path(places.DATABASE).chmod(0o444)
    with without_root_powers():
        assert "it is read-only" in complaint("restore", "copy.db", "--replace", "--data", ".")


def test_the_server_serves_without_standard_streams():
    closed = '"$0" -m getaway serve --no-browser --port 0 --data . <&- >&- 2>&-'
    address, deadline = Path("server.address"), time.monotonic() + START_SECONDS
    with subprocess.Popen(["sh", "-c", f"exec {closed}", sys.executable]) as server:
        try:
            while not (address.exists() and address.read_text()):
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.02)
            assert httpx.get(address.read_text(), timeout=START_SECONDS, trust_env=False).status_code == 200
        finally:
            server.terminate()
    assert server.returncode == 0
