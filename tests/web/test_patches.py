"""The socket as the page uses it: patches come down, and moves and previews go up."""

import json

import pytest
from websockets.exceptions import ConnectionClosedError

from getaway.jailbreak.presentation.scene import SMALL_TOWN
from getaway.web import responses
from tests.large_sets import large_set
from tests.web.client import PATIENCE, Device, new_id, party, patched, refusal


def test_moves_by_the_socket_reach_old_and_new_clients_alike(api):
    host, guest = party(api, "jailbreak", 2)
    with host.patches() as mine, guest.patches() as theirs, guest.socket() as released:
        whole = host.view()
        assert (mine.view["legal"], mine.view["scene"]["lays"]) == ([], None)
        lays = {}
        for faces in mine.view["scene"]["hands"]["1"]:
            lays |= mine.ask("pick", piece=faces[0])["previews"]
        assert lays == whole["scene"]["lays"] != {}

        move, known = whole["legal"][0], len(whole["moves"])
        for _ in range(2):
            assert "error" not in mine.ask("moves", move=move, id="once", after=known)
        assert mine.view["moves"][known:] == host.move(move, id="once")["moves"][known:] == [move]
        assert theirs.until(lambda view: len(view["moves"]) > known) == guest.view(lean=True)
        assert released.until(lambda view: len(view["moves"]) > known)["scene"]["lays"] is not None
        assert mine.view == host.view(lean=True)


def test_a_pick_tells_everyone_the_same_whoever_holds_the_card(api):
    host, guest = party(api, "jailbreak", 2)
    card = host.view()["scene"]["hands"]["1"][0][0]
    for piece in (card, "123456"):  # No deck has the second.
        answers = [host.at_table("POST", "/pick", {"piece": piece}, responses.Picked)["previews"]]
        for device in (host, guest, host.stranger()):
            with device.patches() as page:
                answers.append(page.ask("pick", piece=piece)["previews"])
        assert answers == answers[:1] * 4 != [{}] * 4
    before = host.at_table("POST", "/pick", {"piece": card}, responses.Picked)
    host.move(host.view()["legal"][0])
    assert host.at_table("POST", "/pick", {"piece": card, "at": 2}, responses.Picked) == before
    assert refusal(host.at_table, "POST", "/pick", {"piece": "ace"}) == (422, "bad_notation")
    assert refusal(Device(api).create("safehouse", "human").post, "/pick", {"piece": "R"}) == (422, "invalid")


def test_a_pick_in_a_large_town_is_worked_out_on_the_side_and_is_the_same(device):
    view = device.create("jailbreak", "human", "human", set=large_set("jailbreak").to_data()).view()
    while len(view["scene"]["town"]["cards"]) <= SMALL_TOWN or view["scene"]["runs"]:
        faced = {f"{spot[0]},{spot[1]}" for spot in view["scene"]["town"]["figures"]}
        quiet = [move for move in view["legal"] if move.split()[3] not in faced] or view["legal"]
        view = device.move(min(quiet, key=lambda move: len(move.split()[3])), after=len(view["moves"]))
    faces = view["scene"]["hands"][str(view["to_move"][0])][0]
    with device.patches() as page:
        previews = page.ask("pick", piece=faces[0])["previews"]
    assert previews == {lay: effect for lay, effect in view["scene"]["lays"].items() if lay.split()[0] in faces} != {}


def test_a_preview_is_the_routes_and_changes_nothing(device):
    device.create("safehouse", "human", real_dice=True).move("1 throw R", "dice R3", "1 keep")
    with device.patches() as page:
        answer = page.ask("preview", moves=["1 write R 1.1"])
        preview, whole = (
            patched(page.view, answer["preview"]),
            device.post("/preview", {"moves": ["1 write R 1.1"]}),
        )
        assert preview == whole | {"log": page.view["log"] + whole["log"]}
        assert page.view == device.view()


def test_a_request_is_refused_as_by_its_route_and_the_socket_stays_open(api):
    host, guest = party(api, "safehouse", 2)
    host.move("1 throw R")
    other = Device(api).create("safehouse", "human")
    other.table = host.table
    cases = [
        (guest, "moves", {"move": "1 keep"}, "not_your_seat"),
        (guest, "preview", {"moves": ["1 keep"]}, "not_your_seat"),
        (other, "moves", {"move": "1 keep"}, "not_your_seat"),
        (host.stranger(), "moves", {"move": "1 keep"}, "bad_token"),
        (host.stranger(), "preview", {"moves": []}, "bad_token"),
        (host, "moves", {"move": "1 keep", "after": 0}, "stale"),
        (host, "moves", {"move": "dice R5"}, "not_your_seat"),
        (host, "moves", {"move": "fly"}, "bad_notation"),
        (host, "moves", {"move": "1 done"}, "wrong_phase"),
        (host, "moves", {"moves": []}, "invalid"),
        (host, "moves", {"move": "1 keep", "moves": ["1 keep"]}, "invalid"),
        (host, "moves", {"move": "1 keep", "colour": 1}, "invalid"),
    ]
    for device, kind, body, code in cases:
        with device.patches() as page:
            error = page.ask(kind, **body)["error"]
            refusal(device.post, f"/{kind}", body | ({"id": new_id()} if kind == "moves" else {}))
            assert (error["code"], error) == (code, json.loads(device.received[-1])["error"])
            page.connection.send('{"type": "ping"}')
            while page.message()["type"] != "pong":
                pass
    assert len(host.view()["moves"]) == 2


@pytest.mark.parametrize("message", ['{"type": "moves", "move": "1 throw R"}', '{"type": ["pick"], "id": "1"}', "[]"])
def test_what_cannot_be_answered_closes_the_socket(device, message):
    with device.create("safehouse", "human").patches() as page:
        page.connection.send(message)
        assert page.message()["error"]["code"] == "invalid"
        with pytest.raises(ConnectionClosedError, match="1008"):
            page.connection.recv(PATIENCE)


def test_a_move_reaches_the_others_though_its_socket_closes_at_once(api):
    host, guest = party(api, "safehouse", 2)
    with guest.patches() as theirs:
        with host.patches() as mine:
            mine.connection.send(json.dumps({"type": "moves", "move": "1 throw R", "id": "gone"}))
        assert theirs.until(lambda view: view["moves"])["moves"][0] == "1 throw R"
