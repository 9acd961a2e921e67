import json
import re
import socket

import pytest
from websockets.exceptions import InvalidStatus

from getaway.web.http.guards import MAX_BODY
from tests.web.client import HTTP, Device, open_socket, party, refusal

NEW_TABLE = {"game": "safehouse", "seats": ["human"]}
AS_JSON = {"Content-Type": "application/json"}


def outcome(response):
    return response.status_code, response.json().get("error", {}).get("code")


@pytest.mark.parametrize("host", ["games.example", "localhost.example:80", "127.0.0.1.example", "[", ""])
def test_a_loopback_server_refuses_foreign_host_names(api, host):
    assert outcome(HTTP.get(f"{api.url}/healthz", headers={"Host": host})) == (403, "bad_host")


@pytest.mark.parametrize("host", ["localhost", "LocalHost:8642", "127.0.0.1:1", "[::1]:8642", "play.localhost"])
def test_a_loopback_server_answers_to_its_own_names(api, host):
    assert outcome(HTTP.get(f"{api.url}/healthz", headers={"Host": host})) == (200, None)


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [("localhost:443", "https", 200), ("localhost:80", "http", 200), ("localhost:443", "http", 403)],
)
def test_an_origin_leaves_out_its_usual_port(api, host, origin, status):
    headers = {"Host": host, "Origin": f"{origin}://localhost"}
    assert HTTP.get(f"{api.url}/api/server", headers=headers).status_code == status


@pytest.mark.parametrize("origin", ["http://games.example", "http://127.0.0.1:1", "null"])
def test_pages_of_other_sites_get_neither_table_nor_socket(api, device, origin):
    response = HTTP.post(f"{api.url}/api/tables", json=NEW_TABLE, headers={"Origin": origin})
    assert outcome(response) == (403, "bad_origin")
    table = device.create("safehouse", "human").table
    with pytest.raises(InvalidStatus, match="403"), open_socket(api, table, origin=origin):
        pass


def test_the_servers_own_page_gets_both(api):
    table = HTTP.post(f"{api.url}/api/tables", json=NEW_TABLE, headers={"Origin": api.url}).json()["id"]
    with open_socket(api, table, origin=api.url) as connection:
        connection.send("{}")
        assert json.loads(connection.recv())["view"]["id"] == table


@pytest.mark.parametrize("path", ["/", "/api/docs", "/api/server", "/nothing"])
def test_every_answer_carries_the_policy(api, path):
    headers = HTTP.get(api.url + path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(api, chunked):
    body = b" " * MAX_BODY + json.dumps(NEW_TABLE).encode()
    response = HTTP.post(f"{api.url}/api/tables", content=iter([body]) if chunked else body, headers=AS_JSON)
    assert outcome(response) == (413, "too_large")


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        b'{"game": "safehouse", "seats": ["human"], "pace": NaN}',
        b'{"game": "safehouse", "seats": ["human"], "rounds": ' + b"9" * 5000 + b"}",
        rb'{"game": "\ud83d", "seats": ["human"]}',
        rb'{"game": "safehouse", "seats": ["human"], "\ud83d": 1}',
        rb'{"game": "safehouse", "seats": ["human"], "names": ["\ud83d"]}',
        b'{"game": "safehouse", "seats": ["human"], "set": {"name": ' + b"[" * 500 + b"]" * 500 + b"}}",
    ],
    ids=lambda body: repr(body[-20:]),
)
def test_a_malformed_body_gets_an_error_of_the_usual_shape(api, body):
    response = HTTP.post(f"{api.url}/api/tables", content=body, headers=AS_JSON)
    assert response.status_code in (400, 422)
    assert set(response.json()["error"]) == {"code", "message", "facts"}


@pytest.mark.parametrize("path", ["/api/tables", "/api/records", "/api/sets/import", "\0"])
def test_a_request_that_is_garbled_or_cut_off_leaves_nothing_in_the_log(api, path):
    earlier = api.log
    with socket.create_connection(("127.0.0.1", api.port)) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{{".encode())
        assert HTTP.get(f"{api.url}/readyz").is_success
    assert HTTP.get(f"{api.url}/readyz").is_success
    assert api.log == earlier


def test_unknown_paths_and_methods_get_errors_of_the_usual_shape(api):
    assert outcome(HTTP.get(f"{api.url}/api/nothing")) == (404, "not_found")
    assert outcome(HTTP.get(f"{api.url}/api/tables/%00")) == (404, "no_table")
    assert outcome(HTTP.get(f"{api.url}/static/%2e%2e/app.py")) == (404, "not_found")
    assert outcome(HTTP.put(f"{api.url}/api/tables")) == (405, "bad_method")


def test_tokens_reach_neither_log_nor_database(api):
    host, guest = party(api, "jailbreak", 2)
    link = guest.link()
    phone = Device(api, host.table).claim(link)
    phone.wait(lambda view: True)
    host.move(host.view()["legal"][0])
    assert refusal(guest.post, "/claim", {"token": [link]}) == (422, "invalid")
    assert link not in guest.received[-1]
    kept = b"".join(file.read_bytes() for file in api.data.glob("getaway.db*")) + api.log.encode()
    assert host.table.encode() in kept
    assert not any(token.encode() in kept for token in (host.token, guest.token, phone.token, link))


def test_the_reference_covers_every_route_and_needs_nothing_from_elsewhere(api):
    paths = HTTP.get(f"{api.url}/openapi.json").json()["paths"]
    page = HTTP.get(f"{api.url}/api/docs").text
    assert "/api/tables/{table_id}/moves" in paths
    for path, operations in paths.items():
        for method, operation in operations.items():
            assert f"<b>{method.upper()}</b> <code>{path}</code>" in page
            ((media_type, content),) = operation["responses"]["200"]["content"].items()
            assert "$ref" in content["schema"] if media_type == "application/json" else media_type in page
    assert not re.search(r"<script|<style|style=|//", page)
    assert set(re.findall(r'href="#(\w+)"', page)) <= set(re.findall(r'id="(\w+)"', page))
    assert HTTP.get(f"{api.url}/api/docs.css").headers["Content-Type"].startswith("text/css")
