"""A player's data is theirs alone, to keep, to take along and to delete."""

import json

import getaway
from tests.players.helpers import Own, opponents
from tests.web.client import HTTP, new_id, refusal

BODIES = {
    "PATCH /api/me": {"name": "Eve", "preferences": {"secret": None}},
    "POST /api/me/people": {"name": "Eve's child"},
    "POST /api/me/puzzles/{game}": {"solved": [9]},
    "PUT /api/me/sets/{set_id}": {"set": {"game": "jailbreak"}},
    "PUT /api/me/subscription": {"endpoint": "none", "keys": {"p256dh": "A" * 87, "auth": "A" * 22}},
    "POST /api/me/pair": {"code": "wrong"},
    "POST /api/me/pair/preview": {"code": "wrong"},
}


def say(device, text):
    device.post("/chat", {"text": text, "id": new_id()})


def test_no_route_lets_an_opponent_a_private_link_or_a_stranger_read_or_change_a_player(alone):
    ada, ben = opponents(alone)
    ada.change(name="Secret name", preferences={"secret": True})
    person = ada.tell("people", name="Secret child")["people"][0]["id"]
    ada.save("mine", "Secret set")
    link = ada.link()
    claimant = ada.stranger().claim(link)
    hidden = ada.create("safehouse", "human").table
    ids = {"game": "jailbreak", "set_id": "mine", "person_id": person, "device_id": ada.id}
    before = ada.me(), ada.sets(), ada.table_ids
    paths = HTTP.get(f"{alone.url}/openapi.json").json()["paths"]
    routes = [(method.upper(), path) for path in paths if path.startswith("/api/me") for method in paths[path]]
    routes.sort(key=lambda route: route == ("DELETE", "/api/me"))
    for token in (link, None, claimant.token, ben.token):
        headers = {"X-Forwarded-For": "192.0.2.9", **({"Authorization": f"Bearer {token}"} if token else {})}
        for method, path in [("GET", "/api/tables"), ("GET", f"/api/results?person={person}"), *routes]:
            body = BODIES.get(f"{method} {path}", {})
            answer = HTTP.request(method, alone.url + path.format(**ids), json=body, headers=headers)
            assert answer.status_code < 500
            assert not any(secret in answer.text for secret in ("Secret", "secret", hidden, ids["device_id"]))
            if token == link and path.startswith("/api/me"):
                assert answer.json()["error"]["code"] == "private_link", path
    assert (ada.me(), ada.sets(), ada.table_ids) == before


def test_a_set_that_two_devices_change_is_never_overwritten_unseen(servers):
    phone = Own(servers[0]).begin()
    laptop, first = Own(servers[1]).pair_with(phone), phone.save("a", "First")
    second = laptop.save("a", "Second", first["version"])
    assert laptop.save("a", "Second", first["version"]) == second, "a repeat changes nothing"
    assert refusal(phone.save, "a", "Third", first["version"]) == refusal(phone.save, "a", "Third") == (409, "stale")
    assert refusal(phone.delete, "/sets/a", version=first["version"]) == (409, "stale")
    assert phone.sets() == [second]
    phone.delete("/sets/a", version=second["version"])
    assert [laptop.save("a", "Back \ud7ff\0", second["version"])] == phone.sets()


def test_bad_values_are_refused_and_change_nothing(alone):
    device = Own(alone).begin("Ada")
    before = device.me()
    assert refusal(device.change, name=" ") == refusal(device.tell, "people", name="x" * 41) == (422, "bad_name")
    assert refusal(device.change, name="Ben", preferences={"big": "x" * 20_000}) == (422, "invalid")
    assert refusal(device.tell, "puzzles/jailbreak", solved=[1, 0]) == (422, "invalid")
    assert device.me() == before


def test_the_download_has_everything_but_a_running_opponents_hand(servers):
    ada, ben = opponents(*servers)
    say(ada, "Hello")
    running, own = ada.table, ada.save("a", "Mine")
    ended = ada.create("jailbreak", "human", "human").post("/abandon")["id"]
    player, download = ada.me(), ada.download()
    assert (download["player"], download["sets"]) == (player, [own])
    games = {game["table"]["id"]: game for game in download["games"]}
    assert games.keys() == {running, ended}
    assert (games[running]["record"], games[running]["moves"]) == (None, ada.at(running).view()["moves"])
    assert games[running]["moves"] != ben.view()["moves"]
    assert games[running]["chat"][0]["text"] == "Hello"
    assert getaway.loads(json.dumps(games[ended]["record"])).kind.name == "jailbreak"


def test_deleting_takes_name_and_chat_from_every_table_and_others_keep_their_games(servers):
    ada, ben = opponents(*servers)
    say(ada, "Ada here")
    say(ben, "Ben here")
    ada.post("/resign", {"id": new_id()})
    given_up = ada.table
    ada.at_table("DELETE", "/membership")
    rematch = ben.rematch().table
    left = ben.create("safehouse", "human", "open", "open").table
    say(ada.at(left).join("Ada"), "Ada again")
    ada.post("/leave")
    running = ada.create("jailbreak", "human", "open", names=["Ada"]).table
    ben.at(running).join("Ben")
    ada.post("/start")
    link, laptop = Own(ada.server, running, ada.link()), Own(servers[1]).pair_with(ada)
    own, paper = ada.create("safehouse", "human").table, ada.recovery()
    with ben.socket() as socket:
        socket.until()
        ada.delete()
        assert socket.until(lambda view: view["seats"][0]["name"] is None)["seats"][0]["stand_in"]
    assert ben.table_ids == {given_up, rematch, left, running}
    ben.received.clear()
    for table in ben.table_ids:
        ben.at(table).view()
    assert ben.at(given_up).record()["players"] == ["Player 1", "Ben"]
    assert [line["text"] for line in ben.view()["chat"]] == ["Ben here"]
    assert ben.results("jailbreak")["won"] == 1
    ben.download()
    assert not any("Ada" in text for text in ben.received)
    assert refusal(ben.at(own).view) == (404, "no_table")
    assert refusal(ada.me) == refusal(laptop.tables) == (401, "bad_token")
    assert not (HTTP.get(f"{ben.server.url}/api/tables/{running}", headers=_bearer(link)).json().get("you"))
    assert refusal(Own(ben.server).pair, paper) == (403, "bad_code")


def test_games_on_a_shared_device_count_for_each_person(alone):
    family = Own(alone).begin("Ada")
    for name in ("Opa", "ada", "Zoë"):
        people = {person["name"]: person["id"] for person in family.tell("people", name=name)["people"]}
    assert list(people) == ["Opa", "Zoë"]
    for names, loser in ((["Ada", "Opa"], 1), (["OPA", "Ada"], 2), (["Opa", "Zoë"], 1)):
        family.create("jailbreak", "human", "human", names=names).post("/resign", {"id": new_id(), "seat": loser})
    opa = family.results("jailbreak", person=people["Opa"])
    assert (opa["games"], opa["won"], len(opa["recent"])) == (3, 2, 3)
    assert {(each["name"], each["games"], each["won"]) for each in opa["head_to_head"]} == {
        ("Ada", 2, 2),
        ("Zoë", 1, 0),
    }
    own = family.results("jailbreak")
    assert (own["games"], own["won"], own["left_out"]) == (2, 0, 0)


def _bearer(device):
    return {"Authorization": f"Bearer {device.token}"}
