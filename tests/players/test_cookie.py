"""The cookie holds a browser's token, and means nothing to programs or to other sites."""

import json
from http.cookies import SimpleCookie

import httpx
import pytest

from tests.players.helpers import Own
from tests.web.client import PATIENCE, open_socket

TABLE = {"game": "jailbreak", "seats": ["human", "open"]}


@pytest.fixture
def client(alone):
    """It keeps cookies."""
    with httpx.Client(base_url=alone.url, trust_env=False, timeout=PATIENCE) as opened:
        yield opened


@pytest.fixture
def page(alone):
    return {"Referer": f"{alone.url}/"}


def cookie_of(answer):
    (cookie,) = SimpleCookie(answer.headers["set-cookie"]).values()
    return cookie


def test_the_page_plays_by_cookie_also_over_the_socket_and_a_bearer_token_beats_it(alone, client, page):
    made = client.post("/api/tables", json=TABLE, headers=page)
    cookie, table = cookie_of(made), made.json()["id"]
    assert (cookie.key, cookie.value) == (f"getaway-{client.get('/api/server').json()['id']}", made.json()["token"])
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"], cookie["path"]) == (True, "Lax", "", "/")
    assert client.get(f"/api/tables/{table}", headers=page).json()["you"]["seats"] == [1]
    sent = {"Cookie": f"{cookie.key}={cookie.value}"}
    for origin, seated in ((alone.url, True), (None, False)):
        with open_socket(alone, table, origin=origin, additional_headers=sent) as socket:
            socket.send('{"token": null}')
            assert bool(json.loads(socket.recv(PATIENCE))["view"]["you"]) == seated
    guest = Own(alone, table).join()
    answer = client.get(f"/api/tables/{table}", headers={**page, "Authorization": f"Bearer {guest.token}"})
    assert answer.json()["you"]["seats"] == [2]
    assert client.get("/api/me", headers={**page, "Authorization": "Bearer unknown"}).status_code == 401


def test_a_program_that_keeps_cookies_is_still_a_new_guest_or_a_spectator(client):
    made = client.post("/api/tables", json=TABLE).json()
    assert client.cookies
    assert client.post(f"/api/tables/{made['id']}/join", json={}).json()["token"] != made["token"]
    assert client.get(f"/api/tables/{made['id']}").json()["you"] is None
    assert client.get("/api/tables").status_code == 401


@pytest.mark.parametrize(
    "foreign",
    [
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Referer": "http://127.0.0.1:1/"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_request_from_another_site_reads_and_changes_nothing(client, page, foreign):
    token = client.post("/api/me", headers=page).json()["token"]
    for method, path in (("GET", "/api/me/download"), ("POST", "/api/me/pairing"), ("DELETE", "/api/me")):
        assert client.request(method, path, headers=foreign).status_code in (401, 403)
    client.post("/api/me", headers=foreign)
    assert client.post("/api/me", headers=page).json()["token"] == token


@pytest.mark.parametrize(
    ("told", "secure", "path"),
    [
        ({"X-Forwarded-Proto": "https"}, True, "/"),
        ({"Referer": "https://club.example/games/index.html?x=/y/"}, True, "/games/"),
        ({"Referer": "http://club.example/a/b;Domain=example/"}, "", "/a/"),
    ],
)
def test_the_cookie_follows_the_address_in_front_of_a_proxy(client, told, secure, path):
    cookie = cookie_of(client.post("/api/me", headers={"X-Forwarded-Host": "club.example", **told}))
    assert (cookie["secure"], cookie["path"], cookie["domain"]) == (secure, path, "")


def test_a_visit_renews_the_cookie_and_a_dead_one_counts_as_none(client, page):
    made = client.post("/api/tables", json=TABLE, headers=page).json()
    visit = client.get("/api/me", headers={**page, "User-Agent": "Mozilla/5.0 (iPhone) CriOS/140 Safari/604.1"})
    (device,) = visit.json()["devices"]
    assert (cookie_of(visit).value, device["name"]) == (made["token"], "iPhone, Chrome")
    client.delete(f"/api/me/devices/{device['id']}", headers=page)
    assert not client.get("/api/server", headers=page).json()["knows_you"]
    assert client.get(f"/api/tables/{made['id']}", headers=page).json()["you"] is None
    assert "set-cookie" not in client.post("/api/tables", json={**TABLE, "seats": []}, headers=page).headers
    assert cookie_of(client.post("/api/tables", json=TABLE, headers=page)).value != made["token"]
