"""The hosting page's own lines for a family, with a real Caddy on its internal certificates."""

import os
import re
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, card, give_name
from tests.browser.test_nginx import MANUAL
from tests.postgres import free_port
from tests.server import Server
from tests.web.client import PATIENCE

EXAMPLE, HOST = "games.example.org", "family.localhost"
# All that the test adds: Caddy stays on loopback, asks nobody for a certificate, and leaves the machine's trust alone.
ON_LOOPBACK = """{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port {port}
    storage file_system {folder}
}}
"""


@contextmanager
def caddy(folder, port, server):
    (site,) = re.findall(r"```caddyfile\n(.*?)```", MANUAL, re.DOTALL)
    site = site.replace(EXAMPLE, HOST).replace(":8642", f":{server.port}")
    (folder / "Caddyfile").write_text(ON_LOOPBACK.format(port=port, folder=folder) + site)
    own_folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    with subprocess.Popen(["caddy", "run"], cwd=folder, env=os.environ | own_folders) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not is_certified(folder, port):
                assert process.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.05)
            yield
        finally:
            process.kill()


def is_certified(folder, port):
    with suppress(OSError, httpx.TransportError):
        trust = ssl.create_default_context(cafile=folder / "pki" / "authorities" / "local" / "root.crt")
        with httpx.Client(verify=trust, trust_env=False, headers={"Host": HOST}) as client:
            return client.get(f"https://127.0.0.1:{port}/healthz", extensions={"sni_hostname": HOST}).is_success
    return False


@pytest.mark.slow
def test_someone_in_another_town_is_invited_from_the_servers_own_machine(tmp_path, device):
    port = free_port()
    public = f"https://{HOST}:{port}"
    (options,) = re.findall(r"^getaway serve --port 8642 (.*--public-url.*)", MANUAL, re.MULTILINE)
    options = options.replace(f"https://{EXAMPLE}", public).split()
    with Server(tmp_path / "data", *options, limited=True) as server, caddy(tmp_path, port, server):
        assert f"Everyone else opens {public}/\n" in server.log
        anna = device(server.url, outages=True)
        button(card(anna, "safehouse"), "Invite friends").click()
        with anna.expect_request("**/api/qr") as drawn:
            give_name(anna, "Anna")
        invitation = anna.get_by_label("Link", exact=True).input_value()
        assert invitation == drawn.value.post_data_json["text"] == anna.url.replace(server.url, public)
        expect(anna.locator(".link-panel code")).to_have_count(0)

        # Chromium lets a page, but no service worker, past a certificate that it does not know.
        oma = device(invitation, outages=True, ignore_https_errors=True, service_workers="block")
        give_name(oma, "Oma")
        button(anna, "Start the game").click()
        anna.locator(".dock .primary").click()
        expect(oma.locator(".table")).not_to_have_attribute("data-moves", "0")
        assert [cookie["secure"] for cookie in oma.context.cookies()] == [True]
    assert "Traceback" not in server.log
