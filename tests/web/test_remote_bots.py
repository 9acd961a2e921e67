"""`getaway join`, and how a table treats a bot that has joined from outside."""

import signal
import socket
from random import Random

import pytest

from tests.cli.running import complaint, joined
from tests.server import Server
from tests.web.client import Device

BOTS = """
from getaway.jailbreak.rules.view import JailbreakView

class Broken:
    def choose(self, view, rng):
        assert isinstance(view, JailbreakView)
        return view.legal_moves[0] if len(view.town.cards) < 2 else 1 / 0

class Cheat:
    def choose(self, view, rng):
        return "2 lay 12-34-56 9,9"

class Unborn:
    def __init__(self):
        raise OSError("no weights")
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    return tmp_path


def link(host):
    return f"{host.server.url}/#/t/{host.table}"


def my_turn(host):
    return host.wait(lambda view: view["legal"])


@pytest.mark.slow
def test_a_bot_plays_through_a_take_back_a_restart_and_a_stand_in(tmp_path):
    with Server(tmp_path / "data") as server:
        host = Device(server).create("jailbreak", "human", "open")
        with joined(host, "--bot", "easy") as bot:
            seat = host.post("/start")["seats"][1]
            assert (seat["kind"], seat["bot"], seat["name"]) == ("bot", "remote", "easy")
            view = my_turn(host)
            while not (view["take_back"] and view["take_back"]["replies"]):
                host.move(view["legal"][0])
                view = my_turn(host)
            assert view["take_back"]["asks"] == []
            earlier = host.post("/take-back", {"after": len(view["moves"]), "id": "back"})
            assert len(earlier["moves"]) <= len(view["moves"]) - 2

            bot.send_signal(signal.SIGSTOP)
            server.restart()
            assert host.post("/seats/2/stand-in", {})["seats"][1]["stand_in"]
            bot.send_signal(signal.SIGCONT)
            host.wait(lambda view: not view["seats"][1]["stand_in"])
            last = host.play_out(seed=1)
            out, err = bot.communicate()
        assert (bot.returncode, err) == (0, "")
        assert "Connected again." in out
        assert out.endswith(": seat 1 {}, easy {}.\n".format(*last["scores"]))
        record = host.record()
        assert (record["bots"], "made_by" in record) == ([None, "remote"], False)
        assert not any("stand_in" in entry for entry in host.view()["log"])
        assert [seat["bot"] for seat in host.rematch().view()["seats"]] == ["normal", None]


def test_in_safehouse_it_makes_its_own_throws_and_a_person_those_of_the_servers_bot(device):
    host = device.create("safehouse", "human", "random", "open")
    with joined(host, "--bot", "normal", "--name", "Röbi") as bot:
        host.post("/start")
        last = host.play_out()
        assert bot.communicate()[0].endswith(f"The team has {'won' if last['winners'] else 'lost'}.\n")
    record = host.record()
    assert record["players"][2] == "Röbi"
    assert {(record["moves"][int(number) - 1][0], maker) for number, maker in record["made_by"].items()} == {("2", 1)}


@pytest.mark.parametrize(
    ("name", "said"),
    [("Broken", "ZeroDivisionError: division by zero ({}, line 7, in choose)"), ("Cheat", "IllegalMove")],
)
def test_a_bot_that_fails_names_the_cause_and_leaves_its_seat_to_a_stand_in(device, folder, name, said):
    host = device.create("jailbreak", "human", "open")
    with joined(host, "--bot", f"mine:{name}", cwd=folder) as bot:
        host.post("/start")
        assert host.play_out()["seats"][1]["stand_in"]
        [line] = bot.communicate()[1].splitlines()
    assert bot.returncode == 2
    assert said.format(folder / "mine.py") in line


def test_it_ends_when_the_host_frees_its_seat_and_frees_it_on_ctrl_c(device):
    host = device.create("jailbreak", "human", "open")
    with joined(host, "--bot", "random") as bot:
        host.seat(2, open=True)
        assert bot.communicate()[1] == "getaway: the host has freed the bot's seat\n"
    with joined(host, "--bot", "random") as bot:
        bot.send_signal(signal.SIGINT)
        assert bot.wait() == 130
    assert host.view()["seats"][1]["kind"] == "open"


def test_what_cannot_work_is_named_and_leaves_the_seat_open(device, folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend(folder)
    host = device.create("jailbreak", "human", "open")
    with socket.create_server(("127.0.0.1", 0)) as closed:
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}"
    for invitation, bot, said in [
        (host.table, "easy", "is no invitation"),
        (f"{link(host)}/seat/secret", "easy", "is no invitation"),
        (f"{host.server.url}/#/t/gone", "easy", "there is no such table"),
        (f"{nowhere}/#/t/{host.table}", "easy", f"cannot reach {nowhere}"),
        (link(host), "genius", "is not a bot"),
        (link(host), "mine:Unborn", "mine.py, line 15"),
    ]:
        assert said in complaint("join", invitation, "--bot", bot)
    assert "name" in complaint("join", link(host), "--bot", "easy", "--name", "x" * 500)
    assert host.view()["seats"][1]["kind"] == "open"
    host.seat(2, bot="easy")
    assert "every seat at this table is taken" in complaint("join", link(host), "--bot", "easy")


def test_a_remote_bot_alone_keeps_no_game_going(device):
    host = device.create("jailbreak", "human", "open")
    host.stranger().join(bot=True)
    assert host.post("/start")["settings"]["hints"]
    assert host.post("/leave")["status"] == "abandoned"


def test_two_remote_bots_play_each_other_while_the_host_watches(device):
    host = device.create("jailbreak", "open", "open")
    one, _ = host.stranger().join(bot=True), host.stranger().join(bot=True)
    host.post("/start")
    one.move(Random(0).choice(one.view()["legal"]))
    view = one.post("/leave")
    assert (view["status"], view["seats"][0]["stand_in"]) == ("playing", True)
