"""The wheel in a Windows Python under Wine, as `.ci/windows` prepares it. The tests run outside Wine."""

import json
import os
import signal
import socket
import struct
import subprocess
import time
from contextlib import closing, suppress

import psutil
import pypdfium2
import pytest

import getaway
from getaway.registry import GAMES
from tests.server import Server
from tests.web.client import HTTP, PATIENCE, Device
from tests.web.test_coach import hint, poll, review

PYTHON = os.environ["WINDOWS_PYTHON"]
GETAWAY = ("wine", PYTHON, "-m", "getaway")
# Under Wine, Python starts only if its standard streams are pipes.
PIPED = ("bash", "-c", 'exec "$@" < <(:) > >(cat) 2>&1', "bash")

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with a name such as users have. No Windows process may outlast the test."""
    (folder := tmp_path / "Jörg Müller").mkdir()
    monkeypatch.chdir(folder)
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


def serve(data="data", command=GETAWAY):
    return Server(data, command=(*PIPED, *command))


def stop(server):
    """With Ctrl-C, which is what Wine makes of this signal."""
    assert server.stop(signal.SIGINT) in (0, 130)
    until(lambda: not pythons())
    assert "Traceback" not in server.log


@pytest.mark.parametrize("game", GAMES)
def test_a_game_with_the_expert_a_hint_and_a_review(game):
    with serve() as server:
        coached = Device(server).create(game, "human", "easy", pace=0)
        assert hint(coached, 1)["options"]

        # Until the expert is ready, a weaker bot would stand in. This table is only there to get it ready.
        first = Device(server).create(game, "human", "expert", pace=0)
        poll(lambda: {"ready": not first.view()["warming_up"]}, "ready")
        player = Device(server).create(game, "human", "expert", pace=0)
        player.play_out()
        assert any(move.startswith("2 ") for move in player.record()["moves"])
        assert "gave no move" not in server.log
        assert poll(lambda: review(player), "done")["steps"]
        assert len(pythons()) > 2
        stop(server)


def test_a_backup_of_a_running_server_is_restored_elsewhere():
    with serve() as server:
        player = Device(server).create("safehouse", "human", names=["Jörg"])
        before = player.move("1 throw RGB")
        run("backup", "Sicherung ä.db")
        run("backup", "Sicherung ä.db", "--replace")
        stop(server)
    run("restore", "Sicherung ä.db", "--data", "other")
    run("restore", "Sicherung ä.db", "--data", "other", "--replace")
    with serve("other") as player.server:
        after = player.view()
        assert (after["moves"], after["seats"][0]["name"]) == (before["moves"], "Jörg")
        stop(player.server)


def test_the_page_is_served_and_a_second_server_points_to_the_first():
    with serve() as server:
        assert "javascript" in HTTP.get(f"{server.url}/static/main.js").headers["content-type"]
        second = subprocess.run([*GETAWAY, "--no-browser"], input=b"", capture_output=True)
        assert second.returncode == 2
        assert f"already running at {server.url}".encode() in second.stderr
        stop(server)


def test_connections_that_break_off_do_not_end_the_listening():
    # Wine does not fail an accept as Windows does, so every other one is made to.
    program = """
import asyncio, itertools, getaway.cli
accept, fails = asyncio.IocpProactor.accept, itertools.cycle([False, True])
async def broken_off():
    raise OSError(22, "The specified network name is no longer available", None, 64)
asyncio.IocpProactor.accept = lambda *given: asyncio.ensure_future(broken_off()) if next(fails) else accept(*given)
getaway.cli.main()
"""
    with serve(command=("wine", PYTHON, "-c", program)) as server:
        for _ in range(20):
            with socket.create_connection(("127.0.0.1", server.port)) as connection:
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        assert HTTP.get(f"{server.url}/healthz").is_success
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
