"""What a game over days needs of a real server: its public address, subscriptions, and the time for a move."""

import sqlite3
from contextlib import closing

import pytest

from getaway.core.errors import GetawayError
from getaway.web.hosting import parse_public_url
from getaway.web.routes.push import Subscribed
from tests.players.helpers import Own, opponents
from tests.push_service import PushService
from tests.server import Server
from tests.web.client import HTTP, Device, refusal

PUBLIC = "https://games.example.org"


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def hosted(tmp_path_factory, service):
    options = ("--public-url", f"{PUBLIC}/games", "--push-service", service.url)
    with Server(tmp_path_factory.mktemp("hosting") / "data", *options) as server:
        yield server
    assert "Traceback" not in server.log, server.log


def subscribe(device, inbox, **changes):
    device.request("PUT", "/api/me/subscription", inbox.subscription | changes, Subscribed)
    return inbox


def subscriptions(device):
    return {(one["device"], one["endpoint"], one["language"]) for one in device.download()["subscriptions"]}


def test_a_public_address_is_written_as_a_browser_would():
    assert parse_public_url("HTTPS://Spiele.Müller.de:443/a b") == "https://spiele.xn--mller-kva.de/a%20b/"


@pytest.mark.parametrize(
    "text", ["games.example.org", "ftp://example.org", f"{PUBLIC}/#/t/1", "https://me@example.org"]
)
def test_what_is_no_address_of_a_page_is_refused(text):
    with pytest.raises(GetawayError, match="--public-url takes"):
        parse_public_url(text)


def test_a_tunnel_may_pass_on_the_public_name_or_its_own_but_no_other_gets_in(hosted):
    def ask(**headers):
        return HTTP.get(f"{hosted.url}/api/server", headers=headers)

    assert ask(host="games.example.org", origin=PUBLIC).json()["public_url"] == f"{PUBLIC}/games/"
    assert ask(origin=PUBLIC).json()["loopback"] is False
    assert ask(host="other.example.org").json()["error"]["code"] == "bad_host"
    assert ask(host="games.example.org", origin="https://other.example.org").json()["error"]["code"] == "bad_origin"


def test_each_of_a_players_devices_is_told_until_it_is_removed(hosted, service):
    ada, ben = opponents(hosted)
    phone = Own(hosted).begin()
    laptops, phones = subscribe(ben, service.inbox()), subscribe(phone, service.inbox(), language="de")
    phone.pair_with(ben)
    assert subscriptions(phone) == {(ben.id, laptops.endpoint, "en"), (phone.id, phones.endpoint, "de")}
    assert subscriptions(ada) == set()
    ada.post("/resign", {"id": "1"})
    assert [inbox.next()["title"] for inbox in (laptops, phones)] == ["Jailbreak with Ada", "Jailbreak mit Ada"]
    phone.delete(f"/devices/{ben.id}")
    assert subscriptions(phone) == {(phone.id, phones.endpoint, "de")}
    phone.request("DELETE", "/api/me/subscription", model=Subscribed)
    assert subscriptions(phone) == set()


def test_a_subscription_needs_a_player_a_listed_service_and_real_keys(hosted, service):
    ada, inbox = Own(hosted).begin().create("safehouse", "human"), service.inbox()
    assert refusal(subscribe, Own(hosted), inbox) == (401, "bad_token")
    assert refusal(subscribe, Own(hosted, ada.table, ada.link()), inbox) == (403, "private_link")
    assert refusal(subscribe, ada, inbox, endpoint=f"{hosted.url}/healthz") == (422, "invalid")
    assert refusal(subscribe, ada, inbox, keys=inbox.keys | {"p256dh": "B" * 87}) == (422, "invalid")
    assert subscriptions(ada) == set()


def test_the_host_sets_a_time_from_a_minute_to_a_week_before_the_start(hosted):
    host = Device(hosted).create("jailbreak", "human", "open")
    guest = host.stranger().join()
    assert host.view()["settings"]["move_time"] is None
    assert {refusal(host.configure, move_time=seconds) for seconds in (59, 604_801, 90.5)} == {(422, "invalid")}
    assert refusal(guest.configure, move_time=60) == (403, "not_host")
    assert host.configure(move_time=604_800)["time_left"] == []
    assert [left["seat"] for left in host.post("/start")["time_left"]] == [1]
    assert refusal(host.configure, move_time=None) == (409, "already_started")


def test_a_day_after_a_kill_the_hour_for_a_move_is_still_there(tmp_path):
    with Server(tmp_path / "data") as server:
        device = Device(server).create("safehouse", "human", move_time=3600)
        (before,) = device.view()["time_left"]
        server.kill()
        with closing(sqlite3.connect(server.data / "getaway.db")) as database, database:
            database.execute("UPDATE server SET ticked = ticked - 86400")
        server.start()
        (after,) = device.view()["time_left"]
    assert 3000 < after["seconds"] <= before["seconds"] <= 3600
