"""What online play has to survive: sleeping phones, dropped connections, double clicks, crashes and prying eyes."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import pytest

from getaway.registry import find_game
from tests.server import Server
from tests.web.client import Device, Refused, new_id, party, refusal
from tests.web.positions import SAFE_SET, to_writing


def at_once(*actions):
    """Each action's result, or the code with which it was refused."""

    def attempt(action):
        try:
            return action()
        except Refused as error:
            return error.code

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(attempt, actions))


def twice(action, *arguments, **options):
    return at_once(*[partial(action, *arguments, **options)] * 2)


def test_a_phone_that_slept_has_its_seat_and_misses_no_move(api):
    host, phone = party(api, "safehouse", 2, set=SAFE_SET)
    with phone.socket() as before:
        host.move("1 throw RG")
        before.until(lambda view: view["moves"])
    host.move("1 keep")
    host.move("1 done")
    with phone.socket(log_from=len(before.log)) as after:
        view = after.until()
    assert view["you"]["seats"] == [2]
    assert "2 done" in view["legal"]
    assert before.log + after.log == host.view()["log"]


@pytest.mark.parametrize("cut", [0, 10])
def test_a_move_whose_connection_drops_lands_once_when_sent_again(api, device, cut):
    device.create("safehouse", "human")
    body = json.dumps({"move": "1 throw RB", "id": "once", "after": 0})
    request = (
        f"POST /api/tables/{device.table}/moves HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        f"Authorization: Bearer {device.token}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    )
    with socket.create_connection(("127.0.0.1", api.port)) as connection:
        connection.sendall(request[: len(request) - cut].encode())
    first = device.move("1 throw RB", id="once", after=0)
    assert [move.split()[:2][-1] for move in first["moves"]].count("throw") == 1
    assert device.move("1 throw RB", id="once", after=0) == first


def test_a_double_click_on_any_control_acts_once(api, device):
    device.create("safehouse", "human")
    twice(device.create, "safehouse", "human", "open", "open", "easy", names=["Anna"], id=new_id())
    assert len(device.tables()) == 2

    click = new_id()
    tabs = at_once(*[partial(device.stranger().join, "Ben", id=click) for _ in range(2)])
    assert [tab.view()["you"]["seats"] for tab in tabs] == [[2], [2]]
    guest = tabs[0]
    twice(device.seat, 1, move_to=3)
    twice(device.seat, 3, move_to=4, id=new_id())
    twice(guest.join, "Cem", id=new_id())
    assert [seat["name"] for seat in device.view()["seats"]] == ["Cem", "Ben", None, "Anna"]

    assert twice(device.post, "/start").count("already_started") == 1
    twice(guest.post, "/chat", {"text": "Hi", "id": new_id()})
    twice(guest.move, "1 throw RB", id=new_id())
    view = guest.view()
    assert (len(view["chat"]), len(view["moves"])) == (1, 2)
    assert twice(guest.move, "1 reroll " + view["moves"][1].split()[1], after=2).count("stale") == 1

    for path in ("/seats/1/stand-in", "/leave"):
        assert not any(isinstance(result, str) for result in twice(guest.post, path))
    twice(device.post, "/abandon")
    tabs = at_once(*[Device(api, device.table, device.token).rematch for _ in range(2)])
    assert tabs[0].table == tabs[1].table
    assert len(device.tables()) == 3


def test_strangers_who_happen_to_send_the_same_short_id_get_seats_of_their_own(device):
    device.create("safehouse", "human", "open", "open")
    assert [device.stranger().join("Bot", id="1").view()["you"]["seats"] for _ in range(2)] == [[2], [3]]


def test_two_tabs_on_one_seat_both_work_and_agree(api, device):
    device.create("safehouse", "human", set=SAFE_SET)
    other = Device(api, device.table, device.token)
    with device.socket() as first, other.socket() as second:
        device.move("1 throw RB", after=0)
        assert refusal(other.move, "1 throw GY", after=0) == (409, "stale")
        other.move("1 keep", after=2)
        views = [tab.until(lambda view: len(view["moves"]) == 3) for tab in (first, second)]
    assert first.log == second.log
    assert {**views[0], "log": None} == {**views[1], "log": None}


def test_four_who_write_at_the_same_instant_all_land(api):
    players = party(api, "safehouse", 4, set=SAFE_SET)
    for roller in players:
        seen = len(to_writing(roller, "RRGGBBYY")["moves"])
        turns = [list(dict.fromkeys([player.view()["legal"][0], f"{n} done"])) for n, player in enumerate(players, 1)]
        at_once(*[partial(player.move, *turn, after=seen) for player, turn in zip(players, turns, strict=True)])
        view = roller.view()
        assert sorted(view["moves"][seen:]) == sorted(move for turn in turns for move in turn)
        roller.move(f"{view['to_move'][0]} recall")


@pytest.mark.slow
def test_after_a_kill_all_goes_on_from_the_last_move_that_anyone_saw(tmp_path):
    with Server(tmp_path / "data") as server:
        dice = Device(server).create("safehouse", "random", "human", set=SAFE_SET)
        dice.move("1 throw RRGB", id="throw")
        dice.post("/chat", {"text": "Grüße", "id": "hello"})
        dice.wait(lambda view: view["proposal"])
        cards = Device(server).create("jailbreak", "normal", "human", pace=2)
        bots = Device(server).create("safehouse", "random", pace=0.1, set={**SAFE_SET, "start": 5, "goal": 20})
        seen_dice, seen_cards = dice.view(), cards.view()
        assert seen_cards["waiting_for"] == [1]
        server.restart()

        again = dice.move("1 throw RRGB", id="throw")
        assert again["moves"][: len(seen_dice["moves"])] == seen_dice["moves"]
        assert again["chat"] == seen_dice["chat"]
        assert dice.wait(lambda view: view["proposal"] == seen_dice["proposal"])["scene"]["turn"] == 1
        view = cards.wait(lambda view: view["legal"])
        assert view["moves"][:2] == seen_cards["moves"]
        assert view["scene"]["hands"] == seen_cards["scene"]["hands"]
        assert bots.wait(lambda view: view["over"])
    assert "Traceback" not in server.log


def test_nobody_receives_another_hand_or_token(api):
    players = party(api, "jailbreak", 3)
    spectator, rng = players[0].stranger(), Random(1)
    audience = {1: players[0], 2: players[1], 3: players[2], None: spectator}
    with players[0].socket() as one, players[1].socket() as two, spectator.socket() as watching:
        for _ in range(15):
            mover = players[spectator.view()["to_move"][0] - 1]
            move = rng.choice(mover.view()["legal"])
            mover.post("/preview", {"moves": [move]})
            count = len(mover.move(move)["moves"])
        for connection in (one, two, watching):
            connection.until(lambda view: len(view["moves"]) == count)
    for device in audience.values():
        device.view(at=3)
        assert refusal(device.record) == (403, "hidden_cards")
    received = {seat: list(device.received) for seat, device in audience.items()}
    players[0].post("/abandon")
    truth = spectator.record()["moves"]

    for seat, texts in received.items():
        assert not any(
            other.token in text for number, other in enumerate(players, 1) if number != seat for text in texts
        )
        views = [message.get("view", message) for message in map(json.loads, texts)]
        views = [view for view in views if view.get("scene")]
        assert len(views) > 3
        for view in views:
            assert_built_from_own_knowledge(view, truth, seat)


def assert_built_from_own_knowledge(view, truth, seat):
    """The view has the seat's own hand and no other, and ends where the game stood: no deal is shown early."""
    kind = find_game("jailbreak")
    state, log = kind.start(kind.standard_set(), 3, None), []
    for number, (shown, text) in enumerate(zip(view["moves"], truth, strict=False), 1):
        word, to, *cards = text.split()
        hidden = word == "deal" and int(to) != seat
        assert shown == (f"deal {to} " + " ".join("?" * len(cards)) if hidden else text)
        before, state = state, state.play(text)
        log.append({"n": number, "events": kind.events(before, kind.parse_move(text), state)})
    assert view["scene"] == json.loads(json.dumps(kind.scene(state, [seat] if seat else [])))
    assert set(view["scene"]["hands"]) == ({str(seat)} if seat else set())
    assert view["log"] == json.loads(json.dumps(log[len(log) - len(view["log"]) :]))
    assert all(move.startswith(f"{seat} ") for move in view["legal"])
    assert view["proposal"] is None


def test_a_preview_of_the_last_move_shows_no_hand_early(api):
    cards = {**find_game("jailbreak").standard_set().to_data(), "cards": {"14-26-35": 2}}
    host, guest = party(api, "jailbreak", 2, set=cards)
    for mover in (host, guest, guest):
        mover.move(mover.view()["legal"][0])
    preview = host.post("/preview", {"moves": host.view()["legal"][:1]})
    assert preview["over"]
    assert set(preview["scene"]["hands"]) == {"1"}
    assert "deal 2 ?" in preview["moves"]


def test_nothing_gives_a_second_throw_or_a_look_ahead(device):
    device.create("safehouse", "human")
    assert device.post("/preview", {"moves": ["1 throw RB"]})["scene"]["dice"] == []
    assert refusal(device.move, "1 throw RB", "dice R5 B5") == (403, "not_your_seat")
    assert refusal(device.post, "/preview", {"moves": ["1 throw RB", "dice R5 B5"]}) == (403, "not_your_seat")
    assert refusal(device.move, "1 throw RB", "1 keep")[0] == 422
    assert device.view()["moves"] == []
    thrown = device.move("1 throw RRGGBBYYWW", id="throw")["moves"]
    assert device.move("1 throw RRGGBBYYWW", id="throw")["moves"] == device.view()["moves"] == thrown
    assert refusal(device.move, "1 throw RRGGBBYYWW")[0] == 422
    assert refusal(device.view, at=3) == (422, "invalid")
    assert device.create("safehouse", "human").move("1 throw RRGGBBYYWW")["moves"] != thrown


def test_an_absent_players_seat_goes_to_a_bot_and_back(api):
    absent, other = party(api, "jailbreak", 2)
    with other.socket() as socket:
        with absent.socket():
            socket.until(lambda view: view["seats"][0]["connected"])
            assert refusal(other.post, "/seats/1/stand-in") == (409, "seat_present")
        socket.until(lambda view: not view["seats"][0]["connected"])
        assert refusal(other.stranger().post, "/seats/1/stand-in") == (401, "bad_token")
        other.post("/seats/1/stand-in", {"bot": "easy"})
        view = socket.until(lambda view: view["legal"])
    assert [view["seats"][0][key] for key in ("kind", "bot", "stand_in")] == ["human", "easy", True]
    assert set(view["scene"]["hands"]) == {"2"}

    assert refusal(other.at_table, "DELETE", "/seats/1/stand-in") == (403, "not_your_seat")
    assert refusal(absent.move, "1 lay 14-25-36 1,0") == (403, "not_your_seat")
    absent.at_table("DELETE", "/seats/1/stand-in")
    other.move(view["legal"][0])
    absent.move(absent.view()["legal"][0])

    other.post("/seats/1/stand-in", {"bot": "random"})
    assert other.play_out()["over"]


def test_names_and_chat_stay_the_text_that_was_typed(device):
    text = "<b>&amp; 👩‍👧 ‏שלום"
    device.create("safehouse", "human", names=[text])
    line = device.post("/chat", {"text": text, "id": new_id()})["chat"][0]
    assert line["name"] == line["text"] == device.record()["players"][0] == text
