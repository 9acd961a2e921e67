"""Seeded nonsense: any request, by anyone, at any moment, is served or refused, and never breaks the table."""

import json
from contextlib import suppress
from random import Random

import pytest

from getaway.registry import find_game
from tests.web.client import HTTP, Device, Refused, new_id

ODD = [None, True, -1, 0, 5, 10**30, 1.5, "", "\0", "x" * 300, "🎲", [], [None], {}]
ROUTES = [
    ("POST", "/join", {"name": "Ben", "seat": 2}),
    ("POST", "/join", {"name": "Cem"}),
    ("PATCH", "", {"players": 2, "pace": 0}),
    ("PATCH", "", {"players": 4, "difficulty": "hard"}),
    ("PATCH", "", {"rounds": 6}),
    ("PATCH", "", {"hints": False, "real_dice": True, "set": None}),
    ("POST", "/correct", {"after": 2, "id": "1"}),
    ("POST", "/hint", {"seat": 1}),
    ("POST", "/retry", {"at": 9, "seat": 1}),
    ("PATCH", "/seats/{}", {"move_to": 2}),
    ("PATCH", "/seats/{}", {"name": "Dana"}),
    ("PATCH", "/seats/{}", {"open": True}),
    *[("PATCH", "/seats/{}", {"bot": "random"})] * 4,
    *[("POST", "/start", {})] * 3,
    ("POST", "/seats/{}/stand-in", {"bot": "random"}),
    ("DELETE", "/seats/{}/stand-in", {}),
    ("PUT", "/seats/{}/marks", {"marks": ["R"]}),
    ("POST", "/moves", {"move": "1 throw RB", "id": "1", "after": 0}),
    ("POST", "/preview", {"moves": ["2 done"]}),
    ("POST", "/chat", {"text": "Hi", "id": "1"}),
    ("POST", "/claim", {"token": "x"}),
    ("POST", "/link", {}),
    ("POST", "/leave", {}),
    ("POST", "/rematch", {}),
    ("GET", "/record", {}),
    ("GET", "?at={}", {}),
    ("DELETE", "/membership", {}),
]


@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_requests_breaks_a_table(api, seed):
    rng = Random(seed)
    devices = [Device(api).create("safehouse", "human") for _ in range(3)]
    setup = (["safehouse", "jailbreak"][seed % 2], "human", "open", "open")
    table = devices[0].create(*setup).table
    for _ in range(100):
        device, (method, path, body) = rng.choice([devices[0], *devices]), rng.choice(ROUTES)
        if body and rng.random() < 0.25:
            body = {**body, rng.choice(list(body)): rng.choice(ODD)}
        url = f"{api.url}/api/tables/{table}{path.format(rng.randint(0, 4))}"
        response = HTTP.request(method, url, json=body, headers={"Authorization": f"Bearer {device.token}"})
        assert response.status_code < 500, (method, path, body)
        if path == "/rematch" and response.status_code == 200:
            table = response.json()["id"]
        if path == "/membership" and HTTP.get(f"{api.url}/api/tables/{table}").status_code == 404:
            table = devices[0].create(*setup).table  # Its last player has deleted it.
        device.table = table
        view = device.view()
        assert bool(view["waiting_for"]) == (view["status"] == "playing")
        if view["legal"]:
            with suppress(Refused):  # Only if a bot's move has ended the game meanwhile.
                device.move(rng.choice(view["legal"]), id=new_id())


@pytest.mark.parametrize("game", ["safehouse", "jailbreak"])
def test_a_set_with_an_odd_value_is_refused_or_played(api, game):
    standard = find_game(game).standard_set().to_data()
    for key in standard:
        for value in [*ODD, "\ud83d"]:
            body = json.dumps({"game": game, "seats": ["human", "human"], "set": {**standard, key: value}})
            response = HTTP.post(f"{api.url}/api/tables", content=body, headers={"Content-Type": "application/json"})
            assert response.status_code in (200, 422), (key, value)
            if response.status_code == 200:
                assert Device(api, response.json()["id"], response.json()["token"]).record()["game"] == game
