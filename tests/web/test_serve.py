"""`getaway serve`: starting, what it prints, what it refuses, and stopping."""

import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from getaway import cli
from getaway.web import addresses, running
from getaway.web.addresses import Binding
from getaway.web.http.clients import Client
from getaway.web.http.guards import Guards
from getaway.web.http.rate_limits import Limits
from getaway.web.routes import pages
from tests.server import Server
from tests.web.client import HTTP, Device


@pytest.fixture
def getaway(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, up to the moment when it would serve."""
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("threading.Thread", lambda target, args, daemon: SimpleNamespace(start=lambda: target(*args)))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr(running, "serve", lambda *_: None)
    monkeypatch.setenv("GETAWAY_DATA", str(tmp_path / "data"))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["getaway", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stopped.value.code, out=out, err=err, opened=opened)

    return run


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def adapter(name, *ips):
    return ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])


def test_a_bare_getaway_serves_on_a_free_port_and_opens_the_browser(getaway, monkeypatch, taken_port, tmp_path):
    monkeypatch.setattr(addresses, "USUAL_PORT", taken_port)
    result = getaway()
    (url,) = result.opened
    assert url.startswith("http://127.0.0.1:")
    assert url != f"http://127.0.0.1:{taken_port}/"
    assert f"running at {url}" in result.out
    assert str(tmp_path / "data") in result.out
    assert (tmp_path / "data" / "getaway.db").exists()


def test_a_second_getaway_points_to_the_first(getaway, api):
    result = getaway("--data", api.data)
    assert (result.status, result.opened) == (2, [f"{api.url}/"])
    assert f"already running at {api.url}/" in result.err
    assert getaway("--data", api.data, "--no-browser").err == result.err
    assert HTTP.get(f"{api.url}/healthz").status_code == 200


def test_a_link_to_a_running_servers_database_is_refused_too(getaway, api, tmp_path):
    (tmp_path / "getaway.db").symlink_to(api.data / "getaway.db")
    assert "already running" in getaway("--data", tmp_path).err


def test_the_environment_selects_postgresql_and_an_option_goes_before_it(getaway, monkeypatch, postgres, tmp_path):
    monkeypatch.setenv("GETAWAY_DATABASE", postgres.replace("@", ":secret@"))
    result = getaway()
    assert "saved in PostgreSQL's database" in result.out
    assert "secret" not in result.out
    assert not (tmp_path / "data").exists()
    assert f"saved in {tmp_path}" in getaway("--data", tmp_path).out


def test_what_stops_it_from_starting_is_named_in_one_line(getaway, tmp_path, taken_port):
    (tmp_path / "file").write_text("")
    (tmp_path / "damaged").mkdir()
    (tmp_path / "damaged" / "getaway.db").write_text("no database " * 100)
    (tmp_path / "unwritable" / "getaway.db").mkdir(parents=True)
    for arguments, says in [
        (["--port", taken_port], f"port {taken_port} is taken"),
        (["--data", tmp_path / "file"], "it is a file"),
        (["--data", tmp_path / "file" / "below"], "cannot keep games in"),
        (["--data", tmp_path / "damaged", "--port", 0], "is damaged"),
        (["--data", tmp_path / "unwritable", "--port", 0], "cannot use"),
        (["--host", "a..b"], "is no address"),
        (["--lan", "--host", "localhost"], "either"),
        (["--data", tmp_path, "--database", "postgresql://127.0.0.1/games"], "either"),
        (["--database", "games.db"], "must begin with postgresql://"),
        (["--database", "postgresql://club:se%cret@127.0.0.1/games"], "written as %XX"),
        (["--database", f"postgresql://club:secret@/games?host={tmp_path}"], "cannot use PostgreSQL's database games"),
        (["--trust-proxy", "nginx"], "--trust-proxy takes an address"),
    ]:
        result = getaway("serve", *arguments)
        assert (result.status, result.out, result.opened) == (2, "", [])
        assert says in result.err
        assert "cret" not in result.err
        assert result.err.count("\n") == 1


def test_lan_prints_the_home_networks_address_and_its_qr_code(getaway, monkeypatch):
    def pretend_to_listen(folder, host, port, hosting, on_listening):
        on_listening(Binding(host, 8642), "games")

    monkeypatch.setattr(running, "run", pretend_to_listen)
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.4", ("fe80::1", 0, 2), "10.0.0.7"),
        adapter("wlan0", "192.168.178.20"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    result = getaway("--lan")
    assert result.opened == ["http://127.0.0.1:8642/"]
    assert "open http://192.168.178.20:8642/\n  or http://10.0.0.7:8642/\n  or http://172.17.0.1:8642/\n" in result.out
    assert result.out.count("█") > 100
    del adapters[1:]
    assert "on no network" in getaway("--lan").out


@pytest.mark.parametrize(
    "other",
    [
        ("bridge100", "192.168.64.1"),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
        ("TAP-Windows Adapter V9", "192.168.255.6"),
        ("WireGuard Tunnel", "192.168.2.201"),
        ("wg0", "192.168.2.201"),
        ("of an unknown kind", "192.168.99.1"),
    ],
)
@pytest.mark.parametrize("real", [("en0", "10.0.0.7"), ("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.178.20")])
def test_real_wifi_comes_before_what_the_machine_made_itself(real, other):
    assert addresses.lan_addresses([adapter(*other), adapter(*real)]) == [real[1], other[1]]


def test_a_lan_server_answers_to_any_name_but_only_to_its_own_pages():
    guards, client = Guards(None, Binding("0.0.0.0", 8642).loopback, Limits()), Client(None, "laptop.local:8642")
    assert guards._refusal(client, {"origin": "http://laptop.local:8642"}, 0) is None
    assert guards._refusal(client, {"origin": "http://games.example"}, 0).status_code == 403


def test_ctrl_c_stops_it_cleanly_with_sockets_open_and_bots_thinking(tmp_path):
    with Server(tmp_path / "data") as server:
        device = Device(server).create("jailbreak", "normal", "normal", rounds=60)
        with device.socket() as connection:
            connection.until(lambda view: len(view["moves"]) > 3)
            assert server.stop(signal.SIGINT) == 0
    assert server.log.endswith("Press Ctrl-C to stop.\n\nStopped. Your games are saved.\n")
    assert {file.name for file in server.data.iterdir()} <= {"getaway.db", "server.lock"}


def test_neither_the_server_nor_a_quick_bot_imports_numba():
    program = """
import sys, getaway.cli, getaway.web.running
from getaway.registry import GAMES
getaway.cli.build_app()
[kind.bot(level) for kind in GAMES.values() for level in ("random", "easy", "normal")]
sys.exit("numba" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_the_page_is_served_compressed_and_revalidated(api):
    page = HTTP.get(f"{api.url}/")
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    script = max(pages.FOLDER.rglob("*.js"), key=lambda file: file.stat().st_size)
    url = f"{api.url}/static/{script.relative_to(pages.FOLDER).as_posix()}"
    response = HTTP.get(url)
    assert response.content == script.read_bytes()
    assert response.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert response.headers["Content-Encoding"] == "gzip"
    texts = HTTP.get(f"{api.url}/static/texts/safehouse/de.json")
    assert texts.json()["fact.G"] == "Grün"
    assert HTTP.get(f"{api.url}/static/texts/__init__.py").status_code == 404
    style = HTTP.get(f"{api.url}/static/styles/style.css")
    assert style.headers["Content-Type"] == "text/css; charset=utf-8"
    assert (pages.FOLDER / "styles/table.css").read_text("utf-8") in style.text
    assert '@import "' not in style.text
    for earlier in (page, response, texts, style):
        assert earlier.headers["Cache-Control"] == "no-cache"
        assert HTTP.get(earlier.url, headers={"If-None-Match": earlier.headers["ETag"]}).status_code == 304


def test_a_file_is_served_plain_to_who_cannot_unpack_it_and_nothing_outside_the_page_is(api):
    plain = HTTP.get(f"{api.url}/static/main.js", headers={"Accept-Encoding": "identity"})
    assert "Content-Encoding" not in plain.headers
    assert plain.content == (pages.FOLDER / "main.js").read_bytes()
    assert HTTP.get(plain.url, headers={"If-None-Match": 'W/"an-older-one"'}).content == plain.content
    assert HTTP.head(plain.url).status_code == 200
    assert HTTP.post(plain.url).status_code == 405
    for name in ("", "app", "%2e%2e/app.py", "%2e%2e/%2e%2e/texts/en.json", "main.js%00"):
        assert HTTP.get(f"{api.url}/static/{name}").status_code == 404
