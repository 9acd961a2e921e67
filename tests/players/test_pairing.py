"""Devices join a player, and leave again."""

import pytest

from tests.players.helpers import Own, opponents
from tests.web.client import HTTP, new_id, refusal


def test_a_new_device_gets_the_games_and_the_code_is_good_once(servers):
    phone = Own(servers[0]).create("jailbreak", "human", "human")
    phone.change(name="Adä")
    pairing, laptop = phone.pairing(), Own(servers[1], phone.table)
    typed = pairing["code"].lower().replace("-", " ").replace("0", "o").replace("1", "l")
    assert laptop.preview(typed) == {
        "name": "Adä",
        "games": 1,
        "devices": [None],
        "yours": False,
        "running_together": 0,
    }
    assert laptop.pair(typed).token != phone.token
    assert laptop.move(laptop.view()["legal"][0])["moves"] == phone.view()["moves"]
    assert laptop.create("safehouse", "human").table in phone.table_ids
    assert [device["current"] for device in laptop.me()["devices"]] == [False, True]
    for form in ("code", "long_code"):
        assert refusal(Own(servers[0]).pair, pairing[form]) == (403, "bad_code")


def test_what_each_had_is_merged(servers):
    phone, laptop = Own(servers[0]).begin("Ada"), Own(servers[1]).begin("Ada L.")
    tablet, papers = Own(servers[0]).pair_with(laptop), []
    for number, device in enumerate((phone, laptop), 1):
        device.create("safehouse", "human")
        device.change(preferences={"theme": number, f"only{number}": True})
        device.tell("puzzles/jailbreak", solved=[number], seen=[number + 2])
        device.tell("people", name=f"Child {number}")
        device.tell("people", name="opa" if number == 2 else "Opa")
        device.save("same", "Same")
        device.save("clash", f"Set {number}")
        papers.append(device.recovery())
    token = laptop.token
    assert laptop.pair_with(phone).token == token
    for device in (phone, laptop, tablet, *(Own(servers[1]).pair(paper) for paper in papers)):
        me = device.me()
        assert (me["name"], me["preferences"]) == ("Ada", {"theme": 1, "only1": True, "only2": True})
        assert me["puzzles"] == {"jailbreak": {"solved": [1, 2], "seen": [3, 4]}}
        assert [person["name"] for person in me["people"]] == ["Child 1", "Opa", "Child 2"]
        assert [own["set"]["name"] for own in device.sets()] == ["Same", "Set 1", "Set 2"]
        assert device.table_ids == {phone.table, laptop.table}
    assert phone.at(laptop.table).view()["you"]["seats"] == [1]


def test_opponents_who_merge_are_warned_the_table_is_told_and_the_match_counts_for_each(servers):
    ada, ben = opponents(*servers)
    code = ada.pairing()["long_code"]
    assert ben.preview(code)["running_together"] == 1
    with ben.socket() as socket:
        assert socket.until()["you"]["seats"] == [2]
        ben.pair(code)
        view = socket.until(lambda view: view["you"] and view["you"]["seats"] == [1, 2])
    assert ([line["phrase"] for line in view["chat"]], view["hints_used"]) == (["seats_joined"], 2)
    ada.post("/resign", {"id": new_id(), "seat": 2})
    (person,) = ada.me()["people"]
    assert ada.results("jailbreak")["head_to_head"] == [{"name": "Ben", "games": 1, "won": 1, "drawn": 0}]
    bens = ada.results("jailbreak", person=person["id"])
    assert (bens["games"], bens["head_to_head"]) == (1, [{"name": "Ada", "games": 1, "won": 0, "drawn": 0}])


def test_of_two_games_of_today_the_first_is_the_try_and_either_keeps_the_run(alone):
    first, second = Own(alone).play_today(), Own(alone).play_today()
    second.play_out()
    tables = {first.table, second.table}
    first.pair_with(second)
    assert (second.today()["table"], second.today()["streak"]) == (first.table, 1)
    assert second.play_today().table == first.table
    assert (first.table_ids, first.results("safehouse")["games"]) == (tables, 1)


def test_a_recovery_code_holds_without_any_device_until_it_is_replaced(servers):
    lost = Own(servers[0]).create("safehouse", "human")
    old, code = lost.recovery(), lost.recovery()
    lost.delete(f"/devices/{lost.id}")
    assert refusal(Own(servers[1]).pair, old) == (403, "bad_code")
    assert [Own(servers[1]).pair(code).table_ids for _ in range(2)] == [{lost.table}] * 2


@pytest.mark.parametrize("first", [True, False], ids=["the first device", "a later one"])
def test_a_removed_device_is_shut_out_with_its_socket_its_code_and_its_links(servers, first):
    phone = Own(servers[0]).create("jailbreak", "human", "human")
    laptop = Own(servers[1], phone.table).pair_with(phone)
    gone, kept = (phone, laptop) if first else (laptop, phone)
    code, link = gone.pairing()["long_code"], Own(gone.server, gone.table, gone.link())
    further = Own(gone.server, gone.table, link.link())
    with gone.socket() as socket, gone.patches() as page, kept.socket() as staying:
        socket.until()
        kept.delete(f"/devices/{gone.id}")
        for device in (gone, link, further):
            assert refusal(device.view) == (401, "bad_token")
            assert refusal(device.stranger().claim, device.token) == (401, "bad_token")
        while (message := socket.message())["type"] == "view":
            pass
        assert message["error"]["code"] == "bad_token"
        while (message := page.message())["type"] == "patch":
            pass
        assert message["error"]["code"] == "bad_token"
        moves = kept.move(kept.view()["legal"][0])["moves"]
        assert staying.until(lambda view: view["moves"] == moves)["you"]
    assert refusal(Own(kept.server).preview, code) == (403, "bad_code")
    assert gone.create("safehouse", "human").table_ids == {gone.table}
    assert (len(kept.me()["devices"]), kept.table_ids) == (1, {kept.table})


def test_wrong_codes_are_limited_across_processes_but_not_for_others_or_for_a_long_code(servers):
    def attempt(number, address, code, path="/api/me/pair/preview"):
        return HTTP.post(servers[number % 2].url + path, json={"code": code}, headers={"X-Forwarded-For": address})

    pairing = Own(servers[0]).begin().pairing()
    assert [attempt(number, "192.0.2.1", "AAAA-AAAA").status_code for number in range(7)] == [403] * 5 + [429] * 2
    refused = attempt(0, "192.0.2.1", pairing["code"], "/api/me/pair")
    assert refused.json()["error"]["code"] == "wrong_codes"
    assert 0 < int(refused.headers["Retry-After"]) <= 600
    assert attempt(1, "192.0.2.1", pairing["long_code"]).status_code == 200
    assert attempt(1, "192.0.2.2", pairing["code"]).status_code == 200
