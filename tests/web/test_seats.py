import pytest

from tests.web.client import Device, party, refusal


def seating(view):
    return [seat["name"] or seat["bot"] or seat["kind"] for seat in view["seats"]]


@pytest.fixture
def host(device):
    return device.create("jailbreak", "human", "open", "open", names=["Anna"])


def test_a_waiting_room_fills_and_starts(host):
    view = host.view()
    assert (view["status"], view["online"], view["scene"], view["moves"]) == ("waiting", True, None, [])
    assert refusal(host.move, "1 lay 14-25-36 1,0") == (409, "not_started")
    assert refusal(host.record) == (409, "not_started")
    guest = host.stranger().join("Ben", seat=3)
    assert refusal(host.stranger().join, seat=3) == (409, "seat_taken")
    assert refusal(host.post, "/start") == (409, "seats_open")
    host.seat(2, bot="easy")
    assert refusal(host.stranger().join) == (409, "table_full")
    assert refusal(guest.post, "/start") == (403, "not_host")
    assert seating(host.post("/start")) == ["Anna", "easy", "Ben"]
    assert guest.view()["you"] == {"seats": [3], "host": False}
    for late in (host.stranger().join, lambda: host.seat(2, open=True), lambda: host.configure(players=4)):
        assert refusal(late) == (409, "already_started")
    assert seating(guest.seat(3, name="  Benno ")) == ["Anna", "easy", "Benno"]
    assert guest.configure(pace=2)["settings"]["pace"] == 2


def test_two_people_share_a_device(host):
    pair = host.stranger().join("Ben").join("Cem")
    host.post("/start")
    assert pair.view()["you"]["seats"] == [2, 3]
    assert set(pair.view()["scene"]["hands"]) == {"2", "3"}


def test_guests_move_their_own_seat_and_the_host_any(host):
    guest = host.stranger().join("Ben")
    assert seating(guest.seat(2, move_to=3)) == ["Anna", "open", "Ben"]
    assert refusal(guest.seat, 3, move_to=1) == (409, "seat_taken")
    for change in ({"move_to": 2}, {"open": True}, {"bot": "easy"}, {"name": "X"}):
        assert refusal(guest.seat, 1, **change) == (403, "not_your_seat")
    assert refusal(host.seat, 3, name="X") == (403, "not_your_seat")
    assert seating(host.seat(3, move_to=1)) == ["Ben", "open", "Anna"]
    assert seating(host.seat(1, open=True)) == ["open", "open", "Anna"]
    assert (guest.view()["you"], guest.tables()) == (None, [])
    for seat, change in ((0, {"open": True}), (3, {"move_to": 4}), (1, {"bot": "x"}), (1, {})):
        assert refusal(host.seat, seat, **change) == (422, "invalid")


def test_the_host_changes_the_settings(host):
    guest = host.stranger().join("Ben", seat=3)
    assert refusal(guest.configure, players=4) == (403, "not_host")
    assert host.configure(rounds=6)["settings"]["rounds"] == 6
    assert refusal(host.configure, rounds=4)[0] == 422
    view = host.configure(players=2)
    assert (seating(view), view["settings"]["rounds"]) == (["Anna", "Ben"], None)
    assert seating(host.configure(players=4)) == ["Anna", "Ben", "open", "open"]
    guest.join("Cem")
    assert refusal(host.configure, players=2) == (409, "seat_taken")


def test_a_difficulty_replaces_the_one_before(device):
    device.create("safehouse", "human", lobby=True, difficulty="master")
    assert device.configure(difficulty="relaxed")["settings"]["set_name"] == "relaxed"
    scene = device.post("/start")["scene"]
    assert (scene["pursuer"], scene["start"]) == (1, 19)


@pytest.mark.parametrize("name", ["", "   ", "x" * 41, "a\0b", "a\x1b[31m"])
def test_a_bad_name_is_refused(host, name):
    assert refusal(host.stranger().join, name) == (422, "bad_name")
    assert refusal(host.seat, 1, name=name) == (422, "bad_name")


def test_leaving_the_waiting_room_frees_the_seat_and_passes_the_host_on(host):
    guest = host.stranger().join("Ben")
    view = host.post("/leave")
    assert (seating(view), view["you"]) == (["open", "Ben", "open"], None)
    assert guest.view()["you"]["host"]
    assert guest.post("/leave")["status"] == "abandoned"
    assert refusal(host.join) == (409, "abandoned")
    assert guest.rematch().view()["status"] == "waiting"


def test_leaving_a_game_leaves_a_bot_and_the_last_to_go_abandons_it(api):
    host, guest = party(api, "jailbreak", 2)
    assert [seat["stand_in"] for seat in host.post("/leave")["seats"]] == [True, False]
    assert guest.wait(lambda view: view["legal"])["you"]["host"]
    assert guest.post("/leave")["status"] == "abandoned"


def test_one_who_left_before_cannot_end_the_game_by_leaving_again(api):
    host, guest = party(api, "safehouse", 2, pace=5)
    guest.post("/leave")
    host.post("/seats/1/stand-in")
    assert guest.at_table("DELETE", "/membership")["status"] == "playing"


def test_only_the_host_abandons(api):
    host, guest = party(api, "safehouse", 2)
    assert refusal(guest.post, "/abandon") == (403, "not_host")
    view = host.post("/abandon")
    assert (view["status"], view["over"], view["legal"], view["waiting_for"]) == ("abandoned", False, [], [])
    assert refusal(host.move, "1 throw R") == (409, "abandoned")


def test_a_rematch_has_the_same_people_on_the_other_side(api):
    host, guest = party(api, "jailbreak", 2, names=["Anna"], rounds=4, pace=1)
    old, tokens = Device(api, host.table), (host.token, guest.token)
    assert refusal(host.rematch) == (409, "not_over")
    host.post("/abandon")
    view = guest.rematch().view()
    assert host.rematch().table == guest.table == old.view()["rematch"] != old.table
    assert (host.token, guest.token) == tokens
    assert (view["status"], seating(view), view["you"]["seats"]) == ("playing", ["Guest 2", "Anna"], [1])
    assert view["settings"] == old.view()["settings"]
    assert len(view["moves"]) == 2


def test_a_bot_stands_in_at_the_rematch_for_one_who_is_gone(api):
    host, guest = party(api, "safehouse", 2)
    host.post("/abandon")
    host.at_table("DELETE", "/membership")
    view = guest.rematch().view()
    assert [seat["stand_in"] for seat in view["seats"]] == [False, True]
    assert view["you"]["host"]


def test_a_private_link_carries_one_table_to_another_device(api, host):
    table, link = host.table, host.link()
    other_table = host.create("safehouse", "human").table
    phone = Device(api).create("safehouse", "human")
    token, phone.table = phone.token, table
    assert refusal(phone.claim, "made-up") == (401, "bad_token")
    assert phone.claim(link).token == token
    assert phone.view()["you"] == {"seats": [1], "host": True}
    assert Device(api, table).claim(link).view()["you"]["seats"] == [1]
    assert Device(api, other_table, link).view()["you"] is None
    assert refusal(Device(api, other_table).claim, link) == (401, "bad_token")


def test_claiming_a_link_keeps_ones_own_seat_to_oneself(api):
    host, guest = party(api, "jailbreak", 2)
    assert host.claim(guest.link()).view()["you"]["seats"] == [1, 2]
    assert [seat["mine"] for seat in host.tables()[0]["seats"]] == [True, True]
    assert set(guest.view()["scene"]["hands"]) == {"2"}
