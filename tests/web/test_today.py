"""Today's game: one try on everyone's dice, of which nothing tells in advance."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import pytest

from getaway.tables.domain.playing import fixed_luck
from getaway.tables.services.daily import Comparison, Today
from getaway.tables.services.results import Results
from getaway.web import responses
from tests.web.client import Device, new_id, refusal

PATH = "/api/today/safehouse"
EVERYTHING = "1 throw RRGGBBYYWW"


def begin(device):
    access = device.request("POST", PATH, {}, responses.Access)
    device.table, device.token = access["id"], access["token"]
    return device


def today(device):
    return device.request("GET", PATH, model=Today)


def compare(device):
    while not (found := device.at_table("GET", "/comparison", model=Comparison))["expert"]:
        pass
    return found


def throw_everything(device):
    """Plays to the end without writing anything, and gives each turn's ten dice."""
    view = device.view()
    while not view["over"]:
        wanted = (EVERYTHING, "1 keep", "1 done", "1 recall")
        view = device.move(next(move for move in wanted if move in view["legal"]))
    return [move for move in view["moves"] if move.startswith("dice")]


@pytest.fixture(scope="module")
def finisher(api):
    device = begin(Device(api))
    return device, throw_everything(device)


def test_everyone_gets_the_same_dice(api, finisher):
    other = begin(Device(api))
    assert other.table != finisher[0].table
    assert throw_everything(other) == finisher[1]


def test_there_is_one_try_and_it_resumes(device):
    assert today(device)["table"] is None
    table = begin(device).table
    moves = device.move(EVERYTHING)["moves"]
    assert begin(device).table == table
    assert device.view()["moves"] == moves
    assert (today(device)["table"], today(device)["status"], today(device)["streak"]) == (table, "playing", 0)
    throw_everything(device)
    assert refusal(device.at_table, "DELETE", "/membership") == (409, "daily")
    assert begin(device).table == table
    assert (today(device)["status"], today(device)["streak"]) == ("over", 1)


def test_asking_twice_at_once_makes_one_table(device):
    device.create("safehouse", "human")
    twins = [Device(device.server, token=device.token) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert len({twin.table for twin in pool.map(begin, twins)}) == 1
    assert len(device.tables()) == 2


def test_a_try_that_is_carried_to_another_device_is_its_try_too(device):
    other = begin(device).stranger().claim(device.link())
    assert begin(other).table == device.table


def test_nobody_helps(device):
    begin(device)
    assert refusal(device.post, "/hint", {"seat": 1}) == (403, "hints_off")
    assert refusal(device.at_table, "GET", "/odds") == (403, "hints_off")
    assert refusal(device.configure, hints=True) == (409, "daily")
    assert refusal(device.post, "/seats/1/stand-in", {"bot": "expert"}) == (409, "daily")
    assert device.configure(pace=1)["settings"]["pace"] == 1


def test_nothing_shows_dice_before_they_are_thrown(device, finisher):
    begin(device)
    for path in ("/comparison", "/review"):
        assert refusal(device.at_table, "GET", path) == (409, "not_over")
    assert refusal(device.post, "/retry", {"at": 0}) == (409, "not_over")
    assert refusal(device.rematch) == (409, "not_over")
    assert device.post("/preview", {"moves": [EVERYTHING]})["moves"] == [EVERYTHING]
    assert refusal(device.move, EVERYTHING, "1 keep") == (422, "chance_next")
    assert device.view()["moves"] == []
    device.move(EVERYTHING)
    assert refusal(device.post, "/correct", {"after": 2, "id": new_id()}) == (409, "not_correctable")
    device.wait(lambda view: True)
    first, *later = finisher[1]
    assert first in device.received[-1]
    assert [dice for dice in later if dice in "".join(device.received)] == []


def test_a_rematch_and_a_second_try_are_ordinary_games(api, finisher):
    device, dice = finisher
    again = Device(api, device.table, device.token).rematch()
    access = device.at_table("POST", "/retry", {"at": 0}, responses.Access)
    for other, origin in ((again, None), (Device(api, access["id"], access["token"]), "retry")):
        view = other.view()
        assert (view["day"], view["settings"]["origin"], view["settings"]["hints"]) == (None, origin, True)
        assert throw_everything(other)[:2] != dice[:2]
        assert refusal(compare, other) == (422, "invalid")
    assert today(device)["table"] == device.table


def test_the_expert_plays_the_same_dice_and_no_secret_is_sent(api, finisher):
    device, dice = finisher
    found = compare(device)
    assert (found["yours"]["won"], found["yours"]["margin"]) == (False, -24)
    experts = Device(api, found["expert"]["table"], device.token)
    view = experts.view()
    assert (view["over"], view["seats"][0]["bot"], bool(view["winners"])) == (True, "expert", found["expert"]["won"])
    throws = [view["moves"][at + 1] for at, move in enumerate(view["moves"]) if " throw " in move]
    for its, mine in zip(throws, dice, strict=False):
        assert set(its.split()) <= set(mine.split())
    experts.record()

    quitter = begin(Device(api))
    assert refusal(compare, Device(api, device.table, quitter.token)) == (403, "not_your_seat")
    quitter.post("/abandon")
    assert compare(quitter)["yours"]["over"] is False
    assert compare(quitter)["expert"] == found["expert"]
    assert [table["id"] for table in quitter.tables()] == [quitter.table]

    with closing(sqlite3.connect(next(api.data.glob("*.db")))) as database:
        (secret,) = database.execute("SELECT secret FROM server").fetchone()
    sent = "".join([*device.received, *experts.received, *quitter.received])
    assert secret not in sent
    assert fixed_luck.key_of_day(secret, "safehouse", date.fromisoformat(found["day"])) not in sent


def test_a_token_that_the_server_has_lost_keeps_nobody_out(api):
    device = Device(api, token="from before a backup was restored")
    assert today(device)["table"] is None
    assert device.request("GET", "/api/results", model=Results)["games"]["safehouse"]["games"] == 0
    assert today(begin(device))["table"] == device.table


def test_only_games_that_have_one_offer_it(device):
    games = device.request("GET", "/api/server", model=responses.Server)["games"]
    assert {name: game["daily"] for name, game in games.items()} == {"safehouse": True, "jailbreak": False}
    assert refusal(device.request, "POST", "/api/today/jailbreak", {}) == (422, "invalid")
    assert refusal(device.request, "GET", "/api/today/chess") == (422, "unknown_game")
