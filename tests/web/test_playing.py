import json

import pytest

from getaway.core.records import Record
from getaway.registry import GAMES, find_game
from getaway.web import responses
from tests.web.client import HTTP, Device, Refused, new_id, party, refusal
from tests.web.positions import SAFE_SET, to_writing


def replayed(data):
    record = Record.from_json(json.dumps(data), find_game)
    state = find_game(record.game).start(record.set, len(record.players), record.rounds)
    for move in record.moves:
        state = state.play(move)
    return state


@pytest.mark.parametrize(
    ("game", "seats"),
    [("jailbreak", ["human", "easy"]), ("safehouse", ["human"]), ("safehouse", ["normal", "human", "human", "easy"])],
)
def test_a_game_is_played_to_its_end_and_its_record_replays(device, game, seats):
    view = device.create(game, *seats, names=["Jörg"] * len(seats)).play_out()
    record = device.stranger().record()
    state = replayed(record)
    assert (view["status"], view["legal"], view["waiting_for"]) == ("over", [], [])
    assert (state.over, list(state.scores), list(state.winners)) == (True, view["scores"], view["winners"])
    assert record["moves"] == view["moves"]
    assert record["players"] == ["Jörg"] * len(seats)
    assert record["bots"] == [None if seat == "human" else seat for seat in seats]
    assert refusal(device.move, "1 done" if game == "safehouse" else "1 run 1 1,0:6") == (409, "game_over")


def test_bots_alone_play_to_the_end_and_show_no_hand_meanwhile(device):
    device.create("jailbreak", "random", "random", pace=5)
    assert device.view()["scene"]["hands"] == {}
    device.configure(pace=0)
    assert set(device.wait(lambda view: view["over"])["scene"]["hands"]) == {"1", "2"}


@pytest.mark.parametrize(
    "body",
    [
        '{"move": "1 throw R", "id": "a", "after": 0}',
        '{"move": "1 throw R", "id": "\\ud800"}',
        '{"move": "1 throw R", "id": "a", "after": 0.0}',
        '{"move": "1 throw R", "id": "a", "after": 7}',
        '{"move": "1 keep", "id": "a"}',
        '{"move": "1 throw R"}',
        '{"move"',
    ],
)
def test_a_move_gets_the_same_answer_however_its_request_is_spelt(device, body):
    def answer_to(query, content_type):
        device.create("safehouse", "human", real_dice=True)
        headers = {"Authorization": f"Bearer {device.token}", "Content-Type": content_type}
        url = f"{device.server.url}/api/tables/{device.table}/moves?{query}"
        response = HTTP.post(url, content=body, headers=headers)
        return response.status_code, [response.json().get(key) for key in ("error", "moves", "log")]

    plain, wordy = "application/json", "application/json; charset=utf-8"
    assert answer_to("", plain) == answer_to("", wordy)
    assert answer_to("log_from=1", plain) == answer_to("log_from=%31", plain)


def test_settings_reach_the_game(device):
    view = device.create("safehouse", "human", difficulty="master", pace=1).view()
    assert view["settings"] == {
        "difficulty": "master",
        "rounds": None,
        "pace": 1,
        "set_name": "master",
        "hints": True,
        "real_dice": False,
        "move_time": None,
        "origin": None,
        "preset": None,
        "house_rules": None,
        "open_hands": False,
    }
    assert view["scene"]["pursuer"] == 10
    assert len(device.create("jailbreak", "human", "human", rounds=4).view()["scene"]["rounds"]) == 4
    assert device.create("safehouse", "human", set=SAFE_SET).view()["scene"]["goal"] == SAFE_SET["goal"]
    assert device.record()["set"] == SAFE_SET


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({"game": "chess", "seats": ["human"]}, "not a game"),
        ({"game": "jailbreak", "seats": ["human"]}, "2 to 4 players"),
        ({"game": "jailbreak", "seats": ["human", "os:system"]}, "cannot take a seat"),
        ({"game": "jailbreak", "seats": ["human", "open"], "rounds": 3}, "rounds"),
        ({"game": "jailbreak", "seats": ["human", "easy"], "rounds": 10**30}, "rounds"),
        ({"game": "jailbreak", "seats": ["human", "easy"], "difficulty": "hard"}, "not a difficulty"),
        ({"game": "safehouse", "seats": ["human"], "names": ["A", "B"]}, "2 names for 1 seats"),
        ({"game": "safehouse", "seats": ["human"], "set": {"game": "safehouse"}}, "set"),
        ({"game": "safehouse", "seats": ["human"], "pace": 6}, "pace"),
        ({"game": "safehouse", "seats": ["human"], "seed": 1}, "seed"),
        ({"game": "safehouse"}, "seats"),
        ([], "JSON object"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(device, body, says):
    with pytest.raises(Refused, match=f"^422 .*{says}"):
        device.request("POST", "/api/tables", body)


def test_an_illegal_move_names_its_rule_and_changes_nothing(device):
    before = device.create("jailbreak", "human", "human").view()
    with pytest.raises(Refused) as refused:
        device.move("1 lay 1-2-3-4-5-6 1,0")
    assert (refused.value.status, refused.value.code) == (422, "not_in_hand")
    assert refused.value.facts == {"card": "1-2-3-4-5-6"}
    assert refusal(device.move, "castle") == (422, "bad_notation")
    assert refusal(device.post, "/moves", {"id": "1"}) == (422, "invalid")
    assert device.view() == before


def test_only_a_seats_own_token_moves_it(api):
    host, guest = party(api, "jailbreak", 2)
    move = host.view()["legal"][0]
    outsider = Device(api).create("safehouse", "human")
    outsider.table = host.table
    assert guest.view()["legal"] == []
    assert outsider.view()["you"] is None
    assert refusal(guest.move, move) == (403, "not_your_seat")
    assert refusal(outsider.move, move) == (403, "not_your_seat")
    assert refusal(host.stranger().move, move) == (401, "bad_token")
    assert refusal(Device(api, host.table, "made-up").view) == (401, "bad_token")
    assert refusal(Device(api, "nosuchtable", host.token).view) == (404, "no_table")
    assert host.move(move)["moves"][2] == move


def test_request_ids_belong_to_a_member(api):
    host, guest = party(api, "safehouse", 2, set=SAFE_SET)
    to_writing(host)
    host.move("1 done", id="1")
    assert guest.move("2 done", id="1")["moves"][-2:] == ["1 done", "2 done"]


def test_several_moves_land_together_or_not_at_all(device):
    before = to_writing(device.create("safehouse", "human", "human", set=SAFE_SET))
    assert refusal(device.move, "1 done", "1 done")[0] == 422
    assert device.view() == before
    after = device.move("1 done", "2 done")
    assert after["moves"] == [*before["moves"], "1 done", "2 done"]
    assert after["version"] == before["version"] + 1


def test_a_preview_shows_the_moves_and_stores_nothing(device):
    before = to_writing(device.create("safehouse", "human", set=SAFE_SET))
    preview = device.post("/preview", {"moves": ["1 done"]})
    assert [entry["n"] for entry in preview["log"]] == [len(before["moves"]) + 1]
    assert preview["scene"]["phase"] == "recall"
    assert refusal(device.post, "/preview", {"moves": ["1 keep"]}) == (422, "wrong_phase")
    assert device.at_table("POST", "/check", {"moves": ["1 keep"]}, responses.Verdict)["error"]["code"] == "wrong_phase"
    assert device.at_table("POST", "/check", {"moves": ["1 done"]}, responses.Verdict)["error"] is None
    assert device.view() == before
    assert device.move("1 done")["scene"] == preview["scene"]


def test_at_gives_the_view_of_back_then(device):
    views = [device.create("jailbreak", "human", "human").view()]
    for _ in range(3):
        views.append(device.move(views[-1]["legal"][0]))
    for view in views:
        past = device.view(at=len(view["moves"]))
        assert past["legal"] == []
        assert (past["moves"], past["scene"], past["log"]) == (view["moves"], view["scene"], view["log"])
    assert device.view(log_from=2)["log"] == views[-1]["log"][2:]
    assert refusal(device.view, at=99) == (422, "invalid")


def test_a_person_decides_what_a_bot_roller_proposes(api):
    host = Device(api).create("safehouse", "human", "random", "open", set=SAFE_SET)
    guest = host.stranger().join()
    host.post("/start")
    to_writing(host)
    host.move("1 done")
    guest.move("3 done")
    host.wait(lambda view: "1 continue" in view["legal"])
    host.move("1 continue")

    view = guest.wait(lambda view: view["proposal"])
    assert (view["to_move"], view["waiting_for"], view["acts_for"]) == ([2], [3], [2])
    assert view["proposal"] in view["legal"]
    assert view["moves"][-1] == "1 continue"
    assert (host.view()["proposal"], host.view()["legal"]) == (view["proposal"], [])
    assert refusal(host.move, view["proposal"]) == (403, "not_your_seat")
    own_choice = next(move for move in view["legal"] if move != view["proposal"])
    assert guest.move(own_choice)["moves"][len(view["moves"])] == own_choice


def test_one_token_lists_all_its_tables_newest_first(device):
    first, token = device.create("safehouse", "human", "human").table, device.token
    second = device.create("jailbreak", "human", "open").table
    assert device.token == token
    assert [(table["id"], table["status"]) for table in device.tables()] == [(second, "waiting"), (first, "playing")]
    device.table = first
    view = device.move("1 throw R")
    assert device.tables()[0] == {key: view[key] for key in device.tables()[0]}
    assert device.at_table("DELETE", "/membership")["status"] == "abandoned"
    assert [table["id"] for table in device.tables()] == [second]
    assert refusal(device.stranger().tables) == (401, "bad_token")


def test_a_client_cannot_choose_its_token(api):
    assert Device(api, token="guessable").create("safehouse", "human").token != "guessable"


def test_chat_keeps_the_last_fifty_lines(api):
    host, guest = party(api, "safehouse", 2, names=["Anna"])
    for number in range(50):
        host.post("/chat", {"text": f"line {number}", "id": new_id()})
    chat = guest.post("/chat", {"phrase": "well_played", "id": new_id()})["chat"]
    assert len(chat) == 50
    assert chat[0] == {"id": 2, "name": "Anna", "seat": 1, "text": "line 1", "phrase": None}
    assert chat[-1] == {"id": 51, "name": "Guest 2", "seat": 2, "text": None, "phrase": "well_played"}
    for line in ({"text": " "}, {"text": "x" * 501}, {"text": "a\0b"}, {"phrase": "<b>"}, {}):
        assert refusal(host.post, "/chat", {**line, "id": new_id()}) == (422, "invalid")


def test_marks_show_to_all_until_the_next_throw(api):
    host, guest = party(api, "safehouse", 2)
    guest.at_table("PUT", "/seats/2/marks", {"marks": ["R", "W"]})
    assert host.view()["seats"][1]["marks"] == ["R", "W"]
    assert refusal(host.at_table, "PUT", "/seats/2/marks", {"marks": []}) == (403, "not_your_seat")
    assert host.move("1 throw R")["seats"][1]["marks"] == []


def test_the_server_describes_itself(api):
    server = Device(api).request("GET", "/api/server", model=responses.Server)
    assert (server["loopback"], server["addresses"]) == (True, [])
    jailbreak = server["games"]["jailbreak"]
    assert [rule["key"] for rule in jailbreak.pop("house_rules")] == ["hand", "margin"]
    assert jailbreak.pop("presets")["four-cards"] == {"house_rules": {"hand": 4, "margin": 3}, "own_set": False}
    assert [rung["key"] for rung in jailbreak.pop("ladder")] == [rung.key for rung in GAMES["jailbreak"].ladder]
    assert jailbreak == {
        "players": [2, 4],
        "tables": {
            "2": {"roles": ["convicts", "police"], "rounds": [2, 4, 6]},
            "3": {"roles": ["convicts", "police", "convicts"], "rounds": [3, 6, 9]},
            "4": {"roles": ["convicts", "police", "convicts", "police"], "rounds": [2, 4, 6]},
        },
        "bots": [*GAMES["jailbreak"].bots],
        "difficulties": [],
        "hidden_hands": True,
        "real_dice": False,
        "daily": False,
        "puzzles": True,
        "puzzle_count": 364,
    }
    assert HTTP.get(f"{api.url}/healthz").json() == {"status": "ok"}
    rows = HTTP.post(f"{api.url}/api/qr", json={"text": f"{api.url}/#/t/abc"}).json()["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    assert rows[0].startswith("11111110")
