"""Several real servers on one PostgreSQL, with no request tied to any of them."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from getaway.web.routes.trials import TrialDropped, TrialReport, TrialStarted
from tests.server import Server
from tests.web.client import HTTP, PATIENCE, Device, Refused, new_id, party, refusal
from tests.web.positions import SAFE_SET


@pytest.fixture(scope="module")
def servers(cluster, tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("processes"), cluster.new_database()
    with Server(folder / "one", database=url) as one, Server(folder / "other", database=url) as other:
        yield one, other
    assert "Traceback" not in one.log + other.log, one.log + other.log


@pytest.fixture
def one(servers):
    return servers[0] if servers[0].process.poll() is None else servers[0].start()


@pytest.fixture
def other(servers):
    return servers[1]


def through(server, device):
    return Device(server, device.table, device.token)


def eventually(action):
    """Sends it again for as long as the database is away."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return action()
        except Refused as error:
            if error.status != 503 or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def test_players_on_different_processes_see_each_others_moves_chat_and_presence(one, other):
    anna, ben = party(one, "jailbreak", 2)
    ben = through(other, ben)
    with anna.socket() as annas:
        with ben.socket() as bens, ben.stranger().socket():
            view = annas.until(lambda view: view["seats"][1]["connected"] and view["spectators"] == 1)
            assert refusal(anna.post, "/seats/2/stand-in") == (409, "seat_present")
            moved = anna.move(view["legal"][0])
            assert bens.until(lambda view: view["version"] == moved["version"])["moves"][2] == moved["moves"][2]
            ben.post("/chat", {"text": "Na warte!", "id": "1"})
            annas.until(lambda view: view["chat"])
        annas.until(lambda view: not view["seats"][1]["connected"] and view["spectators"] == 0)


def test_a_move_by_socket_is_patched_in_on_the_other_process_and_lands_once(one, other):
    anna, ben = party(one, "jailbreak", 2)
    move = anna.view()["legal"][0]
    with anna.patches() as here, through(other, anna).patches() as there, through(other, ben).patches() as bens:
        assert ["error" in page.ask("moves", move=move, id="same") for page in (here, there)] == [False, False]
        assert here.view["moves"][2:] == there.view["moves"][2:] == [move]
        assert bens.until(lambda view: len(view["moves"]) > 2)["log"] == ben.view()["log"]


@pytest.mark.slow
def test_a_game_can_be_played_with_every_request_on_another_process(servers, one):
    rng, device = Random(1), Device(one).create("jailbreak", "human", "human")
    view = device.view()
    for number in count():
        if view["over"]:
            break
        move, request, after = rng.choice(view["legal"]), new_id(), len(view["moves"])
        view = through(servers[number % 2], device).move(move, id=request, after=after)
        repeated = through(servers[1 - number % 2], device).move(move, id=request, after=after)
        assert repeated["moves"] == view["moves"]
    assert through(servers[0], device).record() == through(servers[1], device).record()


def test_four_who_write_at_the_same_instant_through_two_processes_all_land(servers, one):
    people = [
        through(servers[seat % 2], device) for seat, device in enumerate(party(one, "safehouse", 4, set=SAFE_SET))
    ]
    people[0].move("1 throw R")
    seen = len(people[0].move("1 keep")["moves"])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda seat: people[seat - 1].move(f"{seat} done", after=seen), range(1, 5)))
    assert sorted(people[1].view()["moves"][seen:]) == [f"{seat} done" for seat in range(1, 5)]


def test_a_bots_proposal_reaches_a_player_on_the_other_process(one, other):
    device = Device(one).create("safehouse", "easy", "human", set=SAFE_SET)
    with through(other, device).socket() as socket:
        view = socket.until(lambda view: view["proposal"])
        after = device.move(view["proposal"])
        assert socket.until(lambda view: view["version"] >= after["version"] and view["proposal"])["acts_for"] == [1]


def test_a_table_that_is_deleted_on_one_process_is_gone_on_the_other(one, other):
    device = Device(one).create("safehouse", "human")
    with through(other, device).socket() as socket:
        socket.until()
        device.at_table("DELETE", "/membership")
        while (message := socket.message())["type"] == "view":
            pass
        assert message["error"]["code"] == "no_table"
    assert refusal(through(other, device).view) == (404, "no_table")


def test_a_trial_is_reported_and_dropped_through_the_other_process(one, other):
    trial = Device(one).request("POST", "/api/trials", {"set": SAFE_SET}, TrialStarted)["id"]
    while not (report := Device(other).request("GET", f"/api/trials/{trial}", model=TrialReport))["games"]:
        assert not report["done"]
        time.sleep(0.05)
    Device(other).request("DELETE", f"/api/trials/{trial}", model=TrialDropped)
    assert refusal(Device(one).request, "GET", f"/api/trials/{trial}") == (404, "not_found")


def test_when_a_process_is_killed_its_players_and_bots_carry_on_elsewhere(one, other):
    anna, ben = party(one, "jailbreak", 2)
    bots = Device(one).create("jailbreak", "random", "random", pace=0.1)
    with anna.socket() as annas, through(other, ben).socket() as bens, through(other, bots).socket() as watching:
        seen = annas.until(lambda view: view["seats"][1]["connected"])
        bens.until(lambda view: view["seats"][0]["connected"])
        before = watching.until(lambda view: len(view["moves"]) > 4)
        one.kill()
        with pytest.raises(ConnectionClosed):
            annas.until(lambda view: False)
        bens.until(lambda view: not view["seats"][0]["connected"])
        watching.until(lambda view: len(view["moves"]) > len(before["moves"]) + 6)
        through(other, bots).configure(pace=0)
        end = watching.until(lambda view: view["over"])
        assert [entry["n"] for entry in watching.log] == list(range(1, len(end["moves"]) + 1))
        through(other, anna).move(seen["legal"][0], after=len(seen["moves"]))
        assert bens.until(lambda view: len(view["moves"]) > 2)["moves"][2] == seen["legal"][0]
    assert "fallen silent" in other.log


def test_a_process_that_starts_later_learns_who_is_there_and_one_that_stops_hands_over(one, other):
    one.stop()
    anna, ben = party(other, "jailbreak", 2)
    with anna.socket() as annas:
        annas.until()
        one.start()
        through(one, ben).wait(lambda view: view["seats"][0]["connected"])
        bots, earlier = Device(one).create("jailbreak", "random", "random", pace=0.1), len(other.log)
        assert one.stop() == 0
    seen = len(through(other, bots).view()["moves"])
    through(other, bots).wait(lambda view: len(view["moves"]) > seen)
    through(other, bots).post("/abandon")
    assert "has stopped" in other.log[earlier:]


def test_the_database_going_away_and_coming_back_loses_nothing(cluster, one, other):
    anna, ben = party(one, "jailbreak", 2)
    bots = Device(one).create("jailbreak", "random", "random", pace=0.1)
    with anna.socket() as annas, through(other, ben).socket() as bens, through(other, bots).socket() as watching:
        before = annas.until(lambda view: view["seats"][1]["connected"])
        shown = watching.until(lambda view: len(view["moves"]) > 4)
        errors = [server.log.count(" ERROR ") for server in (one, other)]
        cluster.crash()
        try:
            assert refusal(anna.move, before["legal"][0], id="once") == (503, "storage")
            assert str(cluster.port) not in anna.received[-1]
            assert anna.view()["moves"] == before["moves"]
            assert [HTTP.get(f"{one.url}/{path}").status_code for path in ("healthz", "readyz")] == [200, 503]
        finally:
            cluster.start()
        after = eventually(lambda: anna.move(before["legal"][0], id="once"))
        pushed = bens.until(lambda view: view["version"] == after["version"] and view["seats"][0]["connected"])
        assert pushed["moves"][2] == before["legal"][0]
        eventually(lambda: bots.configure(pace=0))
        end = watching.until(lambda view: view["over"])
    assert watching.log == bots.view()["log"]
    assert len(shown["moves"]) < len(end["moves"])
    assert HTTP.get(f"{one.url}/readyz").status_code == 200
    assert "The database is back." in one.log
    assert [server.log.count(" ERROR ") - count for server, count in zip((one, other), errors, strict=True)] == [1, 1]
