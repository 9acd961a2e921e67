import json

import pytest
from websockets.exceptions import ConnectionClosedError

from tests.web.client import PATIENCE, new_id, open_socket, party


def test_everyone_sees_who_is_connected(api):
    host, guest = party(api, "safehouse", 2)
    with host.socket() as socket:
        alone = socket.until()
        assert [seat["connected"] for seat in alone["seats"]] == [True, False]
        with guest.socket(), host.stranger().socket():
            together = socket.until(lambda view: view["seats"][1]["connected"] and view["spectators"] == 1)
        assert together["version"] == alone["version"]
        assert together["as_of"] > alone["as_of"]
        socket.until(lambda view: not view["seats"][1]["connected"] and view["spectators"] == 0)


def test_a_spectators_socket_becomes_a_players_when_its_token_joins(device):
    guest = device.stranger().create("safehouse", "human")
    guest.table = device.create("safehouse", "human", "open").table
    with guest.socket() as socket:
        assert socket.until()["you"] is None
        guest.join()
        assert socket.until(lambda view: view["you"])["seats"][1]["connected"]


def test_a_ping_gets_a_pong(device):
    with device.create("safehouse", "human").socket() as socket:
        socket.until()
        socket.connection.send('{"type": "ping"}')
        assert socket.message() == {"type": "pong"}


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        (['{"token": "made-up"}'], "bad_token"),
        (['{"token": 5}'], "invalid"),
        (['{"log_from": -1}'], "invalid"),
        (["[" * 3000], "invalid"),
        ([b"\xff"], "invalid"),
        (["{}", '{"type": "move"}'], "invalid"),
    ],
)
def test_a_bad_message_gets_an_error_and_a_close(api, device, messages, code):
    with open_socket(api, device.create("safehouse", "human").table) as connection:
        for message in messages:
            connection.send(message)
        while (answer := json.loads(connection.recv(PATIENCE)))["type"] == "view":
            pass
        assert (answer["type"], answer["error"]["code"]) == ("error", code)
        with pytest.raises(ConnectionClosedError, match="1008"):
            connection.recv(PATIENCE)


def test_an_unknown_table_is_named_as_such(api):
    with open_socket(api, "nosuchtable") as connection:
        connection.send("{}")
        assert json.loads(connection.recv(PATIENCE))["error"]["code"] == "no_table"


def test_an_oversized_message_closes_the_socket(api, device):
    with open_socket(api, device.create("safehouse", "human").table) as connection:
        connection.send("x" * 5000)
        with pytest.raises(ConnectionClosedError, match="1009"):
            connection.recv(PATIENCE)


def test_a_client_that_stops_reading_holds_nobody_up_and_catches_up_later(api, device):
    lines = 100
    device.create("safehouse", "human")
    with open_socket(api, device.table, max_queue=1, max_size=None) as stalled:
        stalled.send("{}")
        for _ in range(lines):  # Some 20 MB of views, more than the system buffers.
            device.post("/chat", {"text": "🎲" * 500, "id": new_id()})
        version = device.move("1 throw R")["version"]
        views = [json.loads(stalled.recv(PATIENCE))["view"]]
        while views[-1]["version"] < version:
            views.append(json.loads(stalled.recv(PATIENCE))["view"])
    assert len(views) < lines
    assert [entry["n"] for view in views for entry in view["log"]] == [1, 2]
