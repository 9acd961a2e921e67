"""Hints, odds, reviews, second tries and uploads, over HTTP."""

import json
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import getaway
from getaway.tables.services import uploads
from getaway.web import responses
from getaway.web.routes import coach
from tests.server import Server
from tests.web.client import HTTP, Device, Refused, checked, party, refusal
from tests.web.positions import SAFE_SET, to_writing

EXAMPLES = Path(__file__).parents[1] / "examples"
STORY = (EXAMPLES / "jailbreak-leaflet-story.json").read_bytes()
COMPILING_SECONDS = 600


def poll(ask, key):
    deadline = time.monotonic() + COMPILING_SECONDS
    while not (answer := ask())[key]:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return answer


def hint(device, seat):
    return poll(lambda: device.at_table("POST", "/hint", {"seat": seat}, coach.Hint), "ready")


def odds(device):
    return poll(lambda: device.at_table("GET", "/odds", model=coach.Odds), "ready")


def review(device, method="GET"):
    return device.at_table(method, "/review", model=coach.Review)


def upload(server, content, token=None):
    headers = {"Content-Type": "application/octet-stream"} | ({"Authorization": f"Bearer {token}"} if token else {})
    response = HTTP.post(f"{server.url}/api/records", content=content, headers=headers)
    if response.status_code != 200:
        raise Refused(response)
    access = checked(responses.Access, response.json())
    return Device(server, access["id"], access["token"])


def retry(device, **body):
    access = device.at_table("POST", "/retry", body, responses.Access)
    return Device(device.server, access["id"], access["token"])


def record(game, *moves, **keys):
    return json.dumps({"format": 1, "game": game, "players": ["Ann", "Bo"], "moves": moves, **keys}).encode()


@pytest.mark.parametrize(
    ("game", "seats", "on"),
    [
        ("safehouse", ["human", "open"], True),
        ("jailbreak", ["human", "easy"], True),
        ("jailbreak", ["human", "easy", "open", "easy"], True),
        ("jailbreak", ["human", "open"], False),
        ("jailbreak", ["human", "human"], False),
        ("jailbreak", ["human", "easy", "open"], False),
    ],
)
def test_hints_are_on_unless_people_play_against_each_other(device, game, seats, on):
    assert device.create(game, *seats).view()["settings"]["hints"] is on
    assert device.create(game, *seats, hints=not on).view()["settings"]["hints"] is not on


def test_a_table_without_hints_refuses_them_and_the_odds_until_it_ends(api):
    host, guest = party(api, "jailbreak", 2)
    assert refusal(hint, host, 1) == refusal(odds, guest) == refusal(odds, host.stranger()) == (403, "hints_off")
    assert refusal(host.configure, hints=True) == (409, "already_started")
    host.post("/abandon")
    assert 0 < odds(guest)["value"] < 6


def test_the_host_changes_hints_in_the_waiting_room_and_offline_at_any_time(device):
    guest = device.create("jailbreak", "human", "open").stranger().join()
    assert refusal(guest.configure, hints=True) == (403, "not_host")
    assert device.configure(hints=True)["settings"]["hints"]
    assert not device.configure(hints=None)["settings"]["hints"]
    assert device.create("jailbreak", "human", "human").configure(hints=True)["settings"]["hints"]


def test_a_hint_repeats_is_noted_once_and_can_be_played(device):
    device.create("safehouse", "human", "human", set=SAFE_SET)
    to_writing(device)
    first = hint(device, 2)
    assert first == hint(device, 2)
    assert first["after"] == 3
    assert first["options"][0]["moves"][-1] == "2 done"
    assert refusal(hint, device.stranger(), 2) == (401, "bad_token")
    assert device.move(*first["options"][0]["moves"])["acts_for"] == [1]
    assert refusal(hint, device, 2) == (403, "not_your_seat")
    assert device.record()["hints"] == [{"move": 4, "seat": 2}]
    assert device.tables()[0]["hints_used"] == 1
    device.post("/abandon")
    assert device.rematch().view()["hints_used"] == 0


def test_nobody_gets_a_hint_or_odds_from_another_hand(api):
    host, guest = party(api, "jailbreak", 2, hints=True)
    assert refusal(hint, guest, 1) == (403, "not_your_seat")
    assert hint(host, 1)["options"][0]["moves"][0] in host.view()["legal"]
    shared = Device(api).create("jailbreak", "human", "human", hints=True)
    assert odds(shared) == odds(shared.stranger()) == odds(host.stranger()) != odds(host)


def test_a_review_needs_a_game_that_has_ended(device):
    assert refusal(review, device.create("safehouse", "human"), "POST") == (409, "not_over")
    assert refusal(retry, device, at=0) == (409, "not_over")
    device.create("safehouse", "human", "open").post("/abandon")
    assert refusal(review, device) == refusal(retry, device, at=0) == (409, "not_started")


@pytest.mark.slow
def test_a_review_agrees_with_the_hint_and_survives_the_death_of_workers_and_server(tmp_path):
    with Server(tmp_path / "data") as server:
        device = Device(server).create("safehouse", "human", real_dice=True, difficulty="master")
        assert device.at_table("GET", "/odds", model=coach.Odds)["ready"] is False
        device.move(*hint(device, 1)["options"][0]["moves"])
        thrown = device.view()["moves"][0].split()[-1]
        device.move("dice " + " ".join(f"{colour}3" for colour in thrown), "1 keep")
        best = hint(device, 1)["options"][0]
        device.move("1 done")
        device.post("/abandon")
        assert not review(device.stranger(), "POST")["done"]
        done = poll(lambda: review(device), "done")
        throw, dice, _, writing = done["steps"]
        assert (throw["hinted"], throw["cost"], dice["seat"]) == (True, 0, None)
        assert (writing["better"]["moves"], writing["better"]["value"]) == (best["moves"], best["value"])
        assert 3 in done["key"]

        other = Device(server).create("safehouse", "human")
        workers = psutil.Process(server.process.pid).children()
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
        assert other.at_table("POST", "/hint", {"seat": 1}, coach.Hint)["ready"] is False
        server.restart()
        assert review(device) == done
    assert "Traceback" not in server.log


def test_an_upload_is_an_ended_table_in_the_callers_list(api, device):
    saved = (EXAMPLES / "safehouse-2-players-won.json").read_text()
    device.create("safehouse", "human")
    uploaded = upload(api, saved.encode("utf-16"), device.token)
    view = uploaded.view()
    assert (view["status"], view["settings"]["origin"], view["moves"]) == ("over", "upload", json.loads(saved)["moves"])
    assert device.tables()[0]["id"] == uploaded.table
    assert uploaded.rematch().view()["settings"]["origin"] is None


def test_an_unfinished_upload_is_abandoned_and_keeps_its_notes(api):
    notes = {"bots": [None, "easy"], "hints": [{"move": 1, "seat": 1}], "real_dice": True}
    device = upload(api, record("safehouse", "1 throw R", "dice R1", date="2020-02-03T04:05:06+00:00", **notes))
    view = device.view()
    assert (view["status"], view["correctable"], view["seats"][0]["name"]) == ("abandoned", False, "Ann")
    assert device.record().items() >= {**notes, "date": "2020-02-03T04:05:06+00:00"}.items()


@pytest.mark.parametrize("junk", [7, "x", [[], {"move": [], "seat": 1}, {"move": 9, "seat": 1}], {"a": 1}, None])
def test_nonsense_in_an_uploads_notes_and_names_is_passed_over(api, junk):
    notes = dict.fromkeys(("bots", "hints", "date", "real_dice"), junk)
    view = upload(api, record("jailbreak", **notes, players=["x" * 300_000, "\x1b[2J"])).view()
    assert ([seat["name"] for seat in view["seats"]], view["hints_used"]) == (["x" * 40, None], 0)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (record("safehouse", "1 throw R", "dice G1"), "move 2, 'dice G1': the dice thrown are R"),
        (record("jailbreak", rounds=10**9), "at most 60 rounds"),
        (record("jailbreak", "no move, and never reached", rounds=148), "at most 60 rounds"),
        (record("chess"), "not a game"),
        (b"", "empty"),
        (b"\x89PNG\0\xff\xfe", "not text"),
    ],
)
def test_a_bad_upload_says_why(api, content, says):
    with pytest.raises(Refused, match=f"422 invalid_record: .*{says}"):
        upload(api, content)


def test_a_long_upload_is_read_by_another_process_with_the_same_outcome(api):
    padding = b" " * uploads.LONG_RECORD
    short, long = (upload(api, content).view() for content in (STORY, STORY + padding))
    assert [long[key] for key in ("moves", "log", "scene")] == [short[key] for key in ("moves", "log", "scene")]
    with pytest.raises(Refused, match=r"422 invalid_record: move 2, 'dice G1'"):
        upload(api, record("safehouse", "1 throw R", "dice G1", note=padding.decode()))


def test_an_upload_has_at_most_a_megabyte(api):
    assert refusal(upload, api, STORY + b" " * 1_000_000) == (413, "too_large")


def test_a_retry_keeps_the_moves_and_tells_nothing_of_what_came_after(api):
    old, game = upload(api, STORY), getaway.loads(STORY)
    (seat,) = game.states[3].to_move
    again = retry(old.stranger(), at=3)
    view = again.view()
    assert (view["settings"]["origin"], view["acts_for"], view["proposal"]) == ("retry", [seat], None)
    assert view["moves"] == [game.kind.mask(move, [seat]) for move in game.moves[:3]]
    assert [other["kind"] for other in view["seats"]].count("human") == 1
    assert refusal(retry, old, at=999) == refusal(retry, old, at=3, seat=3 - seat) == (422, "invalid")
    assert retry(old, at=3, id="twice").table == retry(old, at=3, id="twice").table
    for table in (again, retry(old, at=3, id="twice")):
        table.post("/abandon")


def test_a_retry_throws_its_own_dice(api):
    dice = "dice R1 R1 G1 G1 B1 B1 Y1 Y1 W1 W1"
    old = upload(api, record("safehouse", "1 throw RRGGBBYYWW", dice, real_dice=True))
    view = retry(old, at=1).view()
    assert (len(view["moves"]), view["settings"]["real_dice"]) == (2, False)
    assert view["moves"][1] != dice


def test_a_decision_is_tried_again_and_judged_also_for_a_bot_roller(api):
    moves = ("1 throw RRGGBBYYWW", "dice Rx Rx Gx Gx Bx Y1 B2 Y2 W1 W1", "1 keep")
    device = upload(api, record("safehouse", *moves, bots=["easy", None]))

    def practise(*moves, judge=False, at=2):
        body = {"at": at, "seat": 2, "moves": moves, "judge": judge}
        return device.at_table("POST", "/practice", body, coach.Practice)

    view = practise()["view"]
    assert (view["acts_for"], view["you"]["seats"], len(view["moves"])) == ([1], [2], 2)
    bad, good = (poll(lambda: practise(move, judge=True), "attempt")["attempt"] for move in ("1 keep", "1 ignore"))  # noqa: B023
    assert (bad["mistake"], bad["principle"], good["mistake"]) == (True, "help", False)
    assert practise("1 recall")["error"]["code"] == "wrong_phase"
    assert practise("1 keep", "2 done")["error"]["code"] == "not_your_turn"
    assert refusal(practise, at=1) == refusal(practise, at=9) == (422, "invalid")
    assert len(device.view()["moves"]) == 3
