"""The server and the commands on the third game. test_third_game.py runs this in a Python that knows it."""

import io
import json
import sys

import pytest
from pypdfium2 import PdfDocument

import getaway
from getaway.coach import hints
from getaway.lab.running.trial import TrialReport
from getaway.registry import GAMES
from tests.cli.running import run
from tests.playing import random_game
from tests.server import Server
from tests.web.client import HTTP, Device, new_id, party, refusal
from tests.web.test_coach import hint, odds, poll, retry, review, upload
from tests.web.test_set_routes import imported

HEIST = GAMES["heist"]
SURE_SIX = HEIST.standard_set().to_data() | {"sure": 6}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("heist") / "data") as running:
        yield running
    assert "Traceback" not in running.log, running.log


def take_back(device):
    return device.post("/take-back", {"after": len(device.view()["moves"]), "id": new_id()})


def test_the_server_lists_and_describes_it(server):
    assert HTTP.get(f"{server.url}/api/server").json()["games"]["heist"]["tables"]["3"]["roles"] == ["thief"] * 3
    assert {"HeistScene", "LootEvent"} <= HTTP.get(f"{server.url}/openapi.json").json()["components"]["schemas"].keys()
    assert "LootEvent" in HTTP.get(f"{server.url}/api/docs").text
    assert HTTP.get(f"{server.url}/static/texts/heist/de.json").json()["heist.rules.goal"] == "Das Ziel"
    for lacking in ("today", "puzzles"):
        assert 400 <= refusal(Device(server).request, "GET", f"/api/{lacking}/heist")[0] < 500


def test_a_table_is_played_with_bots_and_a_coach_then_recorded_reviewed_and_retried(server):
    player = Device(server).create("heist", "human", "normal", "expert", pace=0, set=SURE_SIX)
    assert [option["moves"] for option in hint(player, 1)["options"]] == [["1 grab"], ["1 crack"]]
    assert odds(player)["value"] == 0
    player.move("1 grab")
    assert player.wait(lambda view: view["legal"])["moves"] == ["1 grab", "2 grab", "3 grab"]
    assert take_back(player)["moves"] == []
    player.move("1 crack")
    ended = player.play_out()
    record = json.dumps(player.record())
    assert list(getaway.loads(record).scores) == ended["scores"] == ended["scene"]["coins"]

    found = poll(lambda: review(player, "POST"), "done")
    assert [seat["error"] for seat in found["seats"]] == [2.5 * ended["moves"].count("1 crack"), 0, 0]
    assert retry(player, at=0, seat=1).view()["legal"] == ["1 grab", "1 crack"]
    assert upload(server, record.encode()).view()["winners"] == ended["winners"]
    results = HTTP.get(f"{server.url}/api/results", headers={"Authorization": f"Bearer {player.token}"}).json()
    assert results["games"]["heist"]["games"] == 1


def test_people_meet_agree_on_a_take_back_and_resign(server):
    host, guest = party(server, "heist", 2)
    host.move("1 grab")
    guest.move("2 grab")
    (request,) = take_back(host)["requests"]
    assert guest.post(f"/requests/{request['id']}", {"agree": True})["moves"] == []
    assert guest.post("/resign", {"id": new_id()})["winners"] == [1]


def test_a_real_die_is_entered(server):
    player = Device(server).create("heist", "human", "human", real_dice=True)
    assert player.move("1 crack")["chance_due"]
    assert player.move("die 5")["scores"] == [5, 0]


def test_the_editor_exports_imports_and_tries_a_set(server):
    exported = HTTP.post(f"{server.url}/api/sets/export", json={"set": SURE_SIX}).content
    assert imported(server, exported)["set"] == SURE_SIX
    body = {"set": SURE_SIX, "players": 2}
    trial = HTTP.post(f"{server.url}/api/trials", json=body).json()["id"]
    report = poll(lambda: Device(server).request("GET", f"/api/trials/{trial}", model=TrialReport), "done")
    assert {figure["bot"]: figure["value"] for figure in report["figures"]}["normal"] == 6
    assert report["texts"]["de"] == {"coins": "Münzen pro Zug"}


def test_the_coach_warms_up_on_a_game_that_is_over_in_a_few_moves(monkeypatch):
    monkeypatch.setattr(hints, "WARM_UP_MOVES", 100)
    hints.warm_up(HEIST)


def command(*arguments):
    status, out, err = run(*arguments)
    assert status == 0, err
    return out


def test_the_commands_take_its_sets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command("sets", "export", "heist", "-o", "mine.toml")
    assert 'valid Heist set "standard", 5 turns' in command("sets", "check", "mine.toml")
    assert "needs no training" in command("train", "--set", "mine.toml")
    command("print", "heist", "--set", "mine.toml", "--lang", "de", "-o", "heist.pdf")
    rules, _ = PdfDocument("heist.pdf")
    assert "Nimm 3 Münzen" in rules.get_textpage().get_text_bounded()
    options = ["--games", 20, "--workers", 2, "--sweep", "sure=3,6", "--report", "lab.html", "--csv", "lab.csv"]
    assert "6.00" in command("simulate", "heist", "--bots", "expert", *options)
    assert "Coins a turn" in (tmp_path / "lab.html").read_text("utf-8")


def test_the_commands_play_it_and_read_its_records(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO("hint\n" + "grab\n" * 5))
    assert "It brings 3.5 coins" in command("play", "heist", "--names", "Ada", "--save", "game.json")
    assert getaway.load("game.json").scores[0] == 15
    assert json.loads(command("replay", "game.json", "--json").splitlines()[-1])["scores"][0] == 15
    assert json.loads(command("review", "game.json", "--json"))["seats"][0]["error"] == 2.5
    random_game("heist", moves=1).save("begun.json")
    assert "2 crack\n      1.5 coins. It brings 3.5 coins" in command("hint", "begun.json")
