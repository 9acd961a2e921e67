"""The hosting page's own nginx settings, with a real nginx in front of two processes on PostgreSQL."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest

from tests.browser.playing import button, card, caught_up, give_name, play_on, view_of
from tests.postgres import free_port
from tests.server import Server
from tests.web.client import HTTP, PATIENCE

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
HOST = "club.localhost"  # A browser finds it on loopback by itself, and the page takes it for a public name.


@contextmanager
def nginx(folder, *servers):
    location, upstream = re.findall(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)
    for usual, server in zip((8642, 8643), (servers[0], servers[-1]), strict=True):
        upstream = upstream.replace(f":{usual};", f":{server.port};")
    port, location = free_port(), location.replace("127.0.0.1:8642", "getaway")
    paths = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    site = f"access_log off; {paths} {upstream} server {{ listen 127.0.0.1:{port}; {location} }}"
    (folder / "nginx.conf").write_text(f"daemon off; master_process off; pid pid; events {{}} http {{ {site} }}")
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"]) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not answers(f"http://127.0.0.1:{port}/games/healthz"):
                assert process.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.05)
            yield SimpleNamespace(url=f"http://127.0.0.1:{port}/games", public=f"http://{HOST}:{port}")
        finally:
            process.kill()


def answers(url):
    try:
        return not HTTP.get(url).is_server_error
    except httpx.TransportError:
        return False


@pytest.mark.slow
def test_friends_play_under_a_sub_path_and_outlive_a_process(tmp_path, postgres, device, monkeypatch):
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *rest: look_up(host.replace(HOST, "127.0.0.1"), *rest))
    trusting = ("--trust-proxy", "127.0.0.1")
    with (
        Server(tmp_path / "one", *trusting, database=postgres, limited=True) as one,
        Server(tmp_path / "other", *trusting, database=postgres, limited=True) as other,
        nginx(tmp_path, one, other) as proxy,
    ):
        asked = []
        anna, ben = (device("about:blank", outages=True) for _ in range(2))
        anna.on("request", lambda request: asked.append(request.url))
        anna.goto(f"{proxy.public}/games")
        button(card(anna, "jailbreak"), "Invite friends").click()
        give_name(anna, "Anna")
        invitation = anna.get_by_label("Link", exact=True).input_value()
        assert invitation.startswith(f"{proxy.public}/games/#/t/")
        ben.goto(invitation)
        give_name(ben, "Ben")
        button(anna, "Start the game").click()
        play_on([anna, ben], turns=2)
        one.kill()
        play_on([anna, ben], turns=3)
        for page in (anna, ben):
            caught_up(page, len(view_of(page)["moves"]))
        assert all(url.startswith((f"{proxy.public}/games", "data:")) for url in asked)
        described = HTTP.get(f"{proxy.url}/api/server").json()
        cookies = [(cookie["name"], cookie["path"], cookie["httpOnly"]) for cookie in anna.context.cookies()]
        assert cookies == [(f"getaway-{described['id']}", "/games/", True)]
        assert (described["loopback"], described["addresses"]) == (False, [])
        assert "Traceback" not in other.log


def test_the_page_is_let_in_when_nginx_gets_no_host_header_as_under_http_3(tmp_path):
    with Server(tmp_path / "data", "--trust-proxy", "127.0.0.1") as server, nginx(tmp_path, server) as proxy:
        for origin, status in ((proxy.public, b"200"), ("http://other.localhost", b"403")):
            with socket.create_connection(("127.0.0.1", urlsplit(proxy.url).port)) as connection:
                connection.sendall(f"GET {proxy.public}/games/api/server HTTP/1.0\r\nOrigin: {origin}\r\n\r\n".encode())
                assert connection.recv(100).split()[1] == status


def test_a_proxy_that_is_not_trusted_is_not_believed_and_the_log_says_what_to_do(tmp_path, own_server):
    with nginx(tmp_path, own_server) as proxy:
        headers = {"Host": proxy.public.removeprefix("http://"), "Origin": proxy.public}
        assert HTTP.get(f"{proxy.url}/api/server", headers=headers).status_code == 403
    assert own_server.log.count("start with --trust-proxy") == 1
