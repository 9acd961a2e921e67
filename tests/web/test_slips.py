"""Taking back, resigning, resting and getting a seat back, through the API."""

from random import Random

import pytest

import getaway
from getaway.registry import find_game
from getaway.web import responses
from tests.server import Server
from tests.web.client import HTTP, Device, new_id, party, refusal
from tests.web.positions import SAFE_SET


def take_back(device):
    return device.post("/take-back", {"after": len(device.view()["moves"]), "id": new_id()})


def resign(device, **options):
    return device.post("/resign", {"id": new_id(), **options})


def answer(device, agree=True):
    (request,) = device.view()["requests"]
    assert request["yours_to_answer"]
    return device.post(f"/requests/{request['id']}", {"agree": agree})


def ask_for_seat(device, seat):
    device.token = device.at_table("POST", f"/seats/{seat}/request", {"id": new_id()}, responses.Access)["token"]
    return device


def results(device, game):
    return HTTP.get(f"{device.server.url}/api/results", headers=bearer(device)).json()["games"][game]


def bearer(device):
    return {"Authorization": f"Bearer {device.token}"}


def upload(device, record):
    made = HTTP.post(f"{device.server.url}/api/records", json=record).json()
    return Device(device.server, made["id"], made["token"]).view()


@pytest.mark.slow
def test_reopened_writing_and_open_requests_survive_a_restart(where, tmp_path):
    with Server(tmp_path / "data", database=where if isinstance(where, str) else None) as server:
        host, guest = party(server, "safehouse", 2, real_dice=True)
        host.move("1 throw R", "dice R3", "1 keep")
        guest.move("2 done")
        host.move("1 write R 1.1", "1 done")
        assert guest.view()["take_back"] == {"seat": 2, "moves": ["2 done"], "replies": 0, "asks": [], "look": False}
        reopened = take_back(guest)["moves"]
        assert reopened[3:] == ["1 write R 1.1", "1 done"]
        phone = ask_for_seat(guest.stranger(), 2)
        server.restart()
        assert host.view()["moves"] == reopened
        answer(host)
        take_back(host)
        assert take_back(host)["requests"][0]["moves"] == ["1 keep"]
        server.restart()
        assert answer(phone)["moves"] == ["1 throw R", "dice R3"]


def test_the_record_notes_a_look_at_a_bots_card(device):
    dealt = device.create("jailbreak", "human", "easy").view()
    device.move(next(move for move in dealt["legal"] if not dealt["scene"]["lays"].get(move[6:], {}).get("choices")))
    assert device.wait(lambda view: view["legal"])["take_back"]["look"]
    view = take_back(device)
    assert (view["moves"], view["hints_used"], view["corrections"]) == (dealt["moves"], 1, 1)
    device.post("/abandon")
    assert device.record()["hints"] == [{"move": 3, "seat": 1}]


def test_spectators_neither_take_back_nor_see_requests(api):
    host, guest = party(api, "jailbreak", 2)
    host.move(host.view()["legal"][0])
    (request,) = take_back(host)["requests"]
    assert (request["mine"], request["yours_to_answer"], guest.view()["requests"][0]["mine"]) == (True, False, False)
    other = Device(api).create("safehouse", "human")
    other.table = host.table
    assert (other.view()["requests"], other.view()["take_back"]) == ([], None)
    assert refusal(take_back, other) == refusal(resign, other) == (403, "not_your_seat")
    assert refusal(other.post, f"/requests/{request['id']}", {"agree": True}) == (403, "not_your_seat")


@pytest.mark.parametrize(("people", "resigned", "winners"), [(2, [2], [1]), (3, [2], [1, 3]), (4, [2, 4], [1, 3])])
def test_resigning_gives_the_match_to_the_others_and_counts(api, people, resigned, winners):
    host, guest, *_ = party(api, "jailbreak", people)
    view = resign(guest, id="once")
    assert (view["status"], view["over"], view["resigned"], view["winners"]) == ("over", True, resigned, winners)
    assert (view["to_move"], host.view()["legal"], host.tables()[0]["winners"]) == ([], [], winners)
    assert resign(guest, id="once")["version"] == view["version"]
    assert refusal(resign, host) == refusal(take_back, host) == (409, "game_over")
    assert (host.view(at=0)["over"], host.view(at=0)["winners"]) == (False, [])
    lost, won = results(guest, "jailbreak"), results(host, "jailbreak")
    assert (lost["games"], lost["won"] + lost["drawn"], won["won"] + won["drawn"]) == (1, 0, 1)
    uploaded = upload(host, host.record())
    assert (uploaded["status"], uploaded["winners"]) == ("over", winners)
    assert (host.rematch().view()["resigned"], host.view()["status"]) == ([], "playing")


def test_one_device_resigns_for_a_seat_and_a_team_game_not_at_all(device):
    assert resign(device.create("jailbreak", "human", "human"))["winners"] == [2]
    assert resign(device.create("jailbreak", "human", "human"), seat=2)["winners"] == [1]
    assert refusal(resign, device.create("jailbreak", "human", "easy"), seat=2) == (403, "not_your_seat")
    assert refusal(resign, device.create("safehouse", "human")) == (422, "invalid")


def decided_match():
    """The moves of a match up to where the second police can no longer catch up."""
    for seed in range(100):
        game, rng = getaway.new("jailbreak", 2, seed=seed), Random(seed)
        while not game.over:
            state = game.state
            if len(state.stopped) == 2 and state.stopped[1] + len(state.town.on_table) < state.stopped[0]:
                return game
            game.play(rng.choice(game.legal_moves))
    raise AssertionError("no match was decided early")


def test_a_match_can_be_finished_once_its_winner_cannot_change(device):
    device.create("jailbreak", "human", "human")
    assert not device.view()["decided"]
    assert refusal(device.post, "/finish", {"id": new_id()}) == (409, "not_decided")
    game = decided_match()
    device.table = HTTP.post(f"{device.server.url}/api/records", content=game.dumps(), headers=bearer(device)).json()[
        "id"
    ]
    device.table = device.at_table("POST", "/retry", {"at": len(game.moves)}, responses.Access)["id"]
    assert device.view()["decided"]
    view = device.post("/finish", {"id": new_id()})
    assert (view["status"], view["winners"], view["resigned"]) == ("over", [2], [])
    assert upload(device, device.record())["winners"] == [2]


@pytest.mark.parametrize("first", ["leaves", "is replaced"])
def test_a_game_that_everyone_has_left_rests_and_is_taken_up_again(api, first):
    host, guest = party(api, "jailbreak", 2)
    if first == "leaves":
        assert not guest.post("/rest")["resting"]
    else:
        host.post("/seats/2/stand-in")
    view = host.post("/rest")
    assert (view["status"], view["resting"], guest.tables()[0]["resting"]) == ("playing", True, True)
    view = guest.at_table("DELETE", "/rest")
    assert (view["resting"], [seat["bot"] for seat in view["seats"]]) == (False, [None, None])
    assert host.move(host.view()["legal"][0])["status"] == "playing"


def test_bots_wait_while_the_game_rests(device):
    device.create("jailbreak", "easy", "human", pace=5).post("/rest")
    device.configure(pace=0)
    other = Device(device.server).create("jailbreak", "easy", "human", pace=1)
    other.wait(lambda view: view["legal"])
    assert len(device.view()["moves"]) == 2
    device.at_table("DELETE", "/rest")
    assert device.wait(lambda view: view["legal"])


def test_someone_at_the_table_grants_a_seat_to_another_device(api):
    host, guest = party(api, "jailbreak", 2)
    phone = ask_for_seat(guest.stranger(), 2)
    with phone.socket() as socket:
        view = socket.until()
        assert (view["you"], view["scene"]["hands"], view["requests"][0]["mine"]) == (None, {}, True)
        answer(host, agree=False)
        assert socket.until(lambda view: not view["requests"])["you"] is None
        ask_for_seat(phone, 2)
        answer(host)
        view = socket.until(lambda view: view["you"])
    assert view["scene"]["hands"] == guest.view()["scene"]["hands"]
    assert (view["chat"][-1]["phrase"], view["chat"][-1]["seat"]) == ("seat_granted", 2)


def test_nobody_else_gives_away_the_seat_of_someone_who_is_there(api):
    host, guest = party(api, "jailbreak", 2)
    assert refusal(ask_for_seat, host, 2) == (422, "invalid")
    with guest.socket() as socket:
        socket.until()
        ask_for_seat(host.stranger(), 2)
        (request,) = host.view()["requests"]
        assert refusal(host.post, f"/requests/{request['id']}", {"agree": True}) == (403, "not_your_seat")
        assert answer(guest, agree=False)["requests"] == []


def test_a_guest_takes_over_from_a_host_who_is_away(device):
    guest = device.create("jailbreak", "human", "open").stranger().join()
    with device.socket() as socket:
        socket.until()
        assert refusal(guest.post, "/host") == (409, "seat_present")
    guest.wait(lambda view: not view["seats"][0]["connected"])
    assert refusal(guest.post, "/start") == (403, "not_host")
    assert guest.post("/host")["you"]["host"]
    assert guest.post("/start")["status"] == "playing"


def test_a_private_link_reaches_the_rematches_that_have_begun(api):
    host, guest = party(api, "jailbreak", 2)
    first, link = guest.table, guest.link()
    for _ in range(2):
        resign(host)
        host.rematch()
    tablet = Device(api, first)
    claimed = tablet.at_table("POST", "/claim", {"token": link}, responses.Claimed)
    assert (claimed["id"], claimed["latest"]) == (first, host.table)
    assert Device(api, host.table, claimed["token"]).view()["you"]["seats"] == [2]


def test_a_set_is_standard_by_its_content_and_not_by_its_name(device):
    standard = find_game("safehouse").standard_set().to_data()
    assert device.create("safehouse", "human", difficulty="hard", lobby=True).view()["standard_set"]
    found = device.at_table("GET", "/set", model=responses.TableSet)
    assert (found["set"]["pursuer"], found["chosen"]) == (5, standard)
    assert device.create("safehouse", "human", set={**standard, "name": "copy"}).view()["standard_set"]
    doomed = {**SAFE_SET, "name": "standard", "pursuer": 148}
    assert not device.create("safehouse", "human", set=doomed, real_dice=True).view()["standard_set"]
    device.move("1 throw R", "dice Rx", "1 keep")
    assert [group["name"] for group in results(device, "safehouse")["by_difficulty"]] == ["own_set"]
