"""The wheel in a Windows Python under Wine, as `.ci/windows` prepares it. The tests run outside Wine."""

import json
import os
import signal
import socket
import struct
import subprocess
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil
import pypdfium2
import pytest

import getaway
from getaway.registry import GAMES
from tests.server import START_SECONDS, Server
from tests.web.client import HTTP, PATIENCE, Device
from tests.web.test_coach import hint, poll, review

PYTHON = os.environ["WINDOWS_PYTHON"]
WINE_SLOWDOWN = 4
"""Imports take so many times as long as on Linux."""
GETAWAY = ("wine", PYTHON, "-m", "getaway")
# Under Wine, Python starts only if its standard streams are pipes.
PIPED = ("bash", "-c", 'exec "$@" < <(:) > >(cat) 2>&1', "bash")

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with a name such as users have. No Windows process may outlast the test."""
    (folder := tmp_path / "Jörg Müller").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr("tests.server.START_SECONDS", WINE_SLOWDOWN * START_SECONDS)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("GETAWAY_DATA", f"Z:{folder}/data")
    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "GETAWAY_CACHE"):
        monkeypatch.delenv(name, raising=False)
    yield folder
    until(lambda: not pythons())


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def pythons():
    """Wine's processes are nobody's children, so they are known by their program and their prefix."""
    found = []
    for process in psutil.process_iter(["name"]):
        with suppress(psutil.Error):
            if process.info["name"] == "python.exe" and process.environ().get("WINEPREFIX") == os.environ["WINEPREFIX"]:
                found.append(process)
    return found


def run(*arguments, typed="", command=GETAWAY):
    ran = subprocess.run([*command, *arguments], input=typed.encode(), capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode("cp1252", "replace")
    return ran.stdout.decode("cp1252", "replace")


def serve(data="data"):
    return Server(data, command=(*PIPED, *GETAWAY))


def stop(server):
    """With Ctrl-C, which is what Wine makes of this signal."""
    assert server.stop(signal.SIGINT) in (0, 130)
    until(lambda: not pythons())
    assert "Traceback" not in server.log, server.log


def test_games_with_the_experts_hints_and_reviews():
    with serve() as server:
        for game in GAMES:
            assert hint(Device(server).create(game, "human", "easy", pace=0), 1)["options"]

            # Until the expert is ready, a weaker bot would stand in. This table is only there to get it ready.
            first = Device(server).create(game, "human", "expert", pace=0)
            poll(lambda first=first: {"ready": not first.view()["warming_up"]}, "ready")
            player = Device(server).create(game, "human", "expert", pace=0)
            player.play_out()
            assert any(move.startswith("2 ") for move in player.record()["moves"])
            assert "gave no move" not in server.log  # It tells of every stand-in.
            assert poll(partial(review, player), "done")["steps"]
        assert len(pythons()) > 2 * len(GAMES)
        stop(server)


def test_a_running_server_is_found_by_a_second_and_backed_up_and_the_backup_is_restored():
    with serve() as server:
        player = Device(server).create("safehouse", "human", names=["Jörg"])
        before = player.move("1 throw RGB")
        second = subprocess.run([*GETAWAY, "--no-browser"], input=b"", capture_output=True)
        assert second.returncode == 2
        assert f"already running at {server.url}".encode() in second.stderr
        Path("Sicherung ä.db").touch()
        run("backup", "Sicherung ä.db", "--replace")
        stop(server)
    run("restore", "Sicherung ä.db", "--data", "other")
    with serve("other") as player.server:
        after = player.view()
        assert (after["moves"], after["seats"][0]["name"]) == (before["moves"], "Jörg")
        stop(player.server)


def test_the_page_is_still_served_after_connections_that_break_off():
    with serve() as server:
        for _ in range(100):
            with socket.create_connection(("127.0.0.1", server.port)) as connection:
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        assert "javascript" in HTTP.get(f"{server.url}/static/main.js").headers["content-type"]
        stop(server)


@pytest.mark.parametrize("game", GAMES)
def test_printing(game, folder):
    run("print", game, "--output", "Bögen.pdf")
    with closing(pypdfium2.PdfDocument(folder / "Bögen.pdf")) as document:
        assert game in "".join(page.get_textpage().get_text_range() for page in document).lower()


@pytest.mark.parametrize("game", GAMES)
def test_a_game_in_the_terminal(game, folder):
    run("play", game, "--bots", "easy", "--seed", "1", "--save", "Spiel ä.json", typed="moves\r\n1\r\n" * 500)
    assert getaway.load(folder / "Spiel ä.json").over
    assert json.loads(run("replay", "*.json", "--json"))["over"]


def test_a_simulation_gives_the_same_results_in_workers():
    command = ("simulate", "jailbreak", "--bots", "easy", "--games", "6", "--seed", "1", "--json", "--workers")
    assert json.loads(run(*command, "2")) == json.loads(run(*command, "1"))


def test_only_a_background_worker_has_a_low_priority():
    program = """
from getaway.workers.pool import WorkerPool
ask = "(k := __import__('ctypes').windll.kernel32).GetPriorityClass(__import__('ctypes').c_void_p(-1))"
for background in (False, True):
    with WorkerPool(1, background=background) as pool:
        print(hex(pool.submit(eval, ask).result()))
"""
    normal, idle = "0x20", "0x40"
    assert run("-c", program, command=("wine", PYTHON)).split() == [normal, idle]


def test_a_busy_worker_ends_when_its_parent_is_killed():
    program = """
from getaway.workers.pool import WorkerPool
WorkerPool(1).submit(exec, "import time; print('busy', flush=True); time.sleep(600)").result()
"""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(["wine", PYTHON, "-c", program], **pipes) as parent:
        assert b"busy\r\n" in parent.stderr
        assert len(pythons()) == 2
        parent.kill()
    until(lambda: not pythons())


def test_a_late_ctrl_c_finds_no_socket_of_the_loop_to_write_to():
    program = "import signal, getaway.web.windows_loop as w; loop = w.new_loop(); print(signal.set_wakeup_fd(-1))"
    assert subprocess.run(["wine", PYTHON, "-c", program], input=b"", capture_output=True).stdout.strip() == b"-1"
