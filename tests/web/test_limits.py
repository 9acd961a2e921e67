"""Limits, and whom they count."""

import asyncio
import json
import socket
import sys
from contextlib import ExitStack, suppress
from ipaddress import ip_address

import pytest
import uvicorn
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from websockets.exceptions import InvalidStatus

import getaway
from getaway.registry import GAMES
from getaway.tables.domain import given_sets
from getaway.tables.domain.errors import Refusal
from getaway.tables.runtime import bot_runner, room
from getaway.tables.runtime.bot_runner import BotRunner
from getaway.tables.runtime.room import Room
from getaway.web.http import connections
from getaway.web.http.clients import Client, identify, parse_networks
from getaway.web.http.connections import MAX_HEAD
from getaway.web.http.leaving import while_waited_for
from getaway.web.http.rate_limits import MOVES, NEW_TABLES, REQUESTS, SOCKETS, UNANSWERED, Cap, Limits, Rate
from tests.server import Server
from tests.tables.helpers import KEY, in_loop, new_table, open_hall, until
from tests.web.client import HTTP, PATIENCE, Device, open_socket, refusal

NEW_TABLE = {"game": "safehouse", "seats": ["human"]}


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def client(address):
    return Client(ip_address(address), "games.example")


def home(number):
    return {"X-Forwarded-For": f"192.0.2.{number}"}


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("public") / "data", "--trust-proxy", "127.0.0.1", limited=True) as server:
        yield server
    assert "Traceback" not in server.log
    assert "ERROR" not in server.log, server.log


def test_a_rate_allows_its_burst_then_its_pace_and_says_how_long_to_wait():
    clock, rate, anna = Clock(), Rate("moves", 3, 0.1), client("192.0.2.1")
    counter = Limits(clock=clock)
    for _ in range(3):
        counter.spend(rate, anna)
    for clock.now, seconds in [(0, 10), (6.5, 4)]:
        with pytest.raises(Refusal, match=f"too many moves from your address; try again in {seconds} s"):
            counter.spend(rate, anna)
    counter.spend(rate, client("192.0.2.2"))
    clock.now = 10
    counter.spend(rate, anna)
    clock.now = 1000
    counter.spend(rate, anna)
    assert len(counter._whole_at) == 1


def test_a_club_behind_one_address_never_meets_a_limit():
    """Forty people, each with two pages open, tapping twice a second and starting a game every five minutes."""
    clock, club = Clock(), client("192.0.2.1")
    counter = Limits(clock=clock)
    with ExitStack() as held:
        for cap in [SOCKETS, SOCKETS, UNANSWERED] * 40:
            held.enter_context(counter.hold(cap, club))
        for clock.now in range(900):
            for rate in [REQUESTS, REQUESTS, MOVES, *[NEW_TABLES] * (clock.now % 300 == 0)] * 40:
                counter.spend(rate, club)
    assert not counter._told


def test_an_ipv6_network_is_one_household_and_an_exempt_one_meets_only_the_servers_own_cap():
    counter, cap = Limits(parse_networks(["192.0.2.0/24"], "--exempt")), Cap("sockets", 1, 3)
    with ExitStack() as held:
        for address in ("2001:db8::1", "192.0.2.1", "192.0.2.1"):
            held.enter_context(counter.hold(cap, client(address)))
        for address, says in [("2001:db8::2", "one address may have 1"), ("192.0.2.1", "the server is full")]:
            with pytest.raises(Refusal, match=says):
                held.enter_context(counter.hold(cap, client(address)))
    with counter.hold(cap, client("2001:db8::2")):
        pass


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("198.51.100.9", "192.0.2.1", "198.51.100.9"),
        ("127.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("::ffff:127.0.0.1", "2001:db8::1", "2001:db8::1"),
        ("127.0.0.1", "203.0.113.7, 192.0.2.1", "192.0.2.1"),
        ("127.0.0.1", "203.0.113.7, 192.0.2.1, 10.1.2.3", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.1, unknown", "127.0.0.1"),
    ],
)
def test_forwarded_headers_count_only_as_far_as_trusted_proxies_wrote_them(peer, forwarded, address):
    headers = Headers({"host": "inner", "x-forwarded-host": "Outer", "x-forwarded-for": forwarded})
    found = identify({"client": (peer, 1)}, headers, parse_networks(["127.0.0.1, 10.0.0.0/8"], "--trust-proxy"))
    assert (str(found.address), found.host) == (address, "inner" if peer.startswith("198") else "outer")


def test_a_flood_of_new_tables_is_refused_and_others_play_on(public):
    for made in range(2 * NEW_TABLES.burst):  # noqa: B007
        if (response := HTTP.post(f"{public.url}/api/tables", json=NEW_TABLE, headers=home(1))).is_error:
            break
    assert made >= NEW_TABLES.burst
    assert (response.status_code, response.json()["error"]["code"]) == (429, "too_fast")
    assert int(response.headers["Retry-After"]) == response.json()["error"]["facts"]["seconds"]
    assert HTTP.get(f"{public.url}/api/server", headers=home(1)).status_code == 200
    assert HTTP.post(f"{public.url}/api/tables", json=NEW_TABLE, headers=home(2)).status_code == 200
    assert "Refused 192.0.2.1: too many new tables." in public.log


def test_one_socket_too_many_is_refused_until_another_closes(public):
    table = Device(public).create("safehouse", "human").table
    with ExitStack() as held:
        for _ in range(SOCKETS.each):
            held.enter_context(open_socket(public, table, additional_headers=home(3)))
        with pytest.raises(InvalidStatus, match="429") as refused:
            held.enter_context(open_socket(public, table, additional_headers=home(3)))
        assert json.loads(refused.value.response.body)["error"]["code"] == "too_many"
        held.enter_context(open_socket(public, table, additional_headers=home(4)))
    with open_socket(public, table, additional_headers=home(3)) as connection:
        connection.send("{}")
        assert json.loads(connection.recv())["type"] == "view"


def test_a_flood_of_pings_ends_the_socket(public):
    table = Device(public).create("safehouse", "human").table
    with open_socket(public, table, additional_headers=home(5), max_queue=None) as connection:
        connection.send("{}")
        answer = {}
        while "error" not in answer:
            for _ in range(100):
                connection.socket.sendall(b'\x81\x8f\0\0\0\0{"type":"ping"}')
            for _ in range(100):
                if "error" in (answer := json.loads(connection.recv(30))):
                    break
        assert answer["error"]["code"] == "too_fast"


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """A server whose limits are met at once."""
    program = """
from getaway.web.http import rate_limits
rate_limits.MOVES, rate_limits.NEW_TABLES = rate_limits.Rate("moves", 2, 1e-6), rate_limits.Rate("tables", 1, 1e-6)
from getaway.web.http import connections
from getaway.web.http import guards
connections.HEAD_SECONDS = guards.BODY_SECONDS = 1
from getaway.cli import main
main()
"""
    with Server(
        tmp_path_factory.mktemp("strict") / "data", command=(sys.executable, "-c", program), limited=True
    ) as it:
        yield it
    assert "Traceback" not in it.log


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (b"", b""),
        (b"GET / HTTP/1.1\r\nHost: loc", b""),
        (b"GET / HTTP/1.1\r\nCookie: " + b"x" * MAX_HEAD, b"HTTP/1.1 431"),
        (b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{", b"HTTP/1.1 408"),
    ],
    ids=["nothing", "half a head", "a huge head", "half a body"],
)
def test_a_request_that_never_ends_is_given_up(strict, sent, answer):
    with socket.create_connection(("127.0.0.1", strict.port), PATIENCE) as connection:
        connection.sendall(sent)
        assert connection.makefile("rb").read()[:12] == answer


def test_a_socket_that_stops_reading_is_cut_off():
    """Uvicorn alone would keep it, and its place at the table, for ever."""

    async def flood(scope, receive, send):
        await send({"type": "websocket.accept"})
        with suppress(OSError):
            while True:
                await send({"type": "websocket.send", "bytes": bytes(100_000)})
        server.should_exit = True

    config = uvicorn.Config(flood, ws=connections.BoundedSocket, lifespan="off", log_config=None)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()) as client:
        client.sendall(
            b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
        )
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(connections, "SEND_SECONDS", 0.01)
            asyncio.run(asyncio.wait_for(server.serve([listener]), PATIENCE))
    assert server.should_exit


def test_every_way_to_make_a_table_and_every_move_is_counted(strict):
    device = Device(strict).create("safehouse", "human")
    before = device.move("1 throw R")
    device.post("/abandon")
    assert refusal(device.move, before["legal"][0]) == (429, "too_fast")
    with device.patches() as page:
        assert page.ask("moves", move=before["legal"][0])["error"]["code"] == "too_fast"
    table = f"/api/tables/{device.table}"
    for path, body in [
        ("/api/tables", NEW_TABLE),
        ("/api/records", device.record()),
        ("/api/today/safehouse", {}),
        (f"{table}/rematch", None),
        (f"{table}/retry", {"at": 0}),
    ]:
        assert refusal(device.request, "POST", path, body) == (429, "too_fast")
    assert len(device.tables()) == 1


def test_spectators_cannot_crowd_out_a_player(monkeypatch):
    monkeypatch.setattr(room, "MAX_SPECTATORS", 2)
    monkeypatch.setattr(room, "MAX_SOCKETS_OF_MEMBER", 1)
    crowded = Room(new_table("safehouse", "human"))
    with crowded.watch(None), crowded.watch("a stranger's key"), crowded.watch(KEY):
        for key, says in [(None, "2 spectators"), (KEY, "1 open pages")]:
            with pytest.raises(Refusal, match=says), crowded.watch(key):
                pass


@in_loop
async def test_while_bots_queue_up_only_new_tables_that_need_them_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(bot_runner, "MAX_WAITING", 2)
    runner, table = BotRunner(), new_table("jailbreak", "normal", "human")
    async with open_hall(tmp_path / "getaway.db", runner) as hall:
        queue = [asyncio.create_task(runner.choose(table, 1, "normal")) for _ in range(8)]
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="too many games"):
            await hall.add(table)
        await hall.add(new_table("jailbreak", "human", "human"))
        await asyncio.gather(*queue)
        await hall.add(table)


def test_headers_that_arrive_in_one_go_are_limited_too(api):
    statuses = [HTTP.get(f"{api.url}/healthz", headers={"X-Note": "x" * size}).status_code for size in (60_000, 70_000)]
    assert statuses == [200, 431]


def test_a_huge_set_is_refused_but_a_file_or_record_with_a_long_name_opens(api):
    device, kind = Device(api).create("jailbreak", "human", "open"), GAMES["jailbreak"]
    named = kind.standard_set().to_data() | {"name": "x" * 200_000}
    padded = kind.standard_set().to_data() | {f"key {number}": 0 for number in range(5000)}
    for data, code in ((named, "set_long_name"), (padded, "set_too_large")):
        for method, path, body in [
            ("POST", "/api/tables", {"game": "jailbreak", "seats": ["human", "human"]}),
            ("PATCH", f"/api/tables/{device.table}", {}),
            *(("POST", f"/api/{path}", {}) for path in ("trials", "sets/print", "sets/export")),
        ]:
            assert refusal(device.request, method, path, body | {"set": data}) == (422, code)
        assert refusal(device.request, "PUT", "/api/me/sets/huge", {"set": data}) == (422, "set_too_large")
        assert HTTP.post(f"{api.url}/api/sets/check", json={"set": data}).json()["error"]["code"] == code

    game = getaway.new("jailbreak", set=kind.read_set(named))
    imported = HTTP.post(f"{api.url}/api/sets/import", content=kind.set_files.to_toml(game.state.set)).json()
    uploaded = Device(api, HTTP.post(f"{api.url}/api/records", content=game.dumps()).json()["id"]).view()
    assert imported["set"]["name"] == uploaded["settings"]["set_name"] == "x" * given_sets.LONGEST_NAME


@in_loop
async def test_work_for_an_answer_stops_when_the_client_goes_away():
    messages = asyncio.Queue()
    request = Request({"type": "http"}, messages.get)
    assert await while_waited_for(request, asyncio.sleep(0, "answer")) == "answer"
    never = asyncio.get_running_loop().create_future()
    for message in ({"type": "http.request"}, {"type": "http.disconnect"}):
        messages.put_nowait(message)
    with pytest.raises(ClientDisconnect):
        await while_waited_for(request, asyncio.wait_for(never, None))
    await until(never.cancelled)
