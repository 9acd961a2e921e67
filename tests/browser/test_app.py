"""The page as an installed app."""

import io
import shutil
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from getaway.web.routes import pages
from tests.browser.playing import button, card, give_name, play_now
from tests.browser.test_nginx import nginx
from tests.server import Server
from tests.web.client import Device

SERVING = """
import pathlib, getaway.cli, getaway.web.routes.pages
getaway.web.routes.pages.FOLDER = pathlib.Path({!r})
getaway.cli.main()
"""
IPHONE = """
delete globalThis.PushManager;
delete ServiceWorkerRegistration.prototype.pushManager;
navigator.standalone = false;
navigator.share = async (shared) => { globalThis.shared = shared; };
"""


def rewrite(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.slow
def test_under_a_sub_path_it_opens_offline_and_shows_no_old_file_after_an_upgrade(tmp_path, device):
    files = shutil.copytree(pages.FOLDER, tmp_path / "static")
    command = (sys.executable, "-c", SERVING.format(str(files)))
    with Server(tmp_path / "data", "--trust-proxy", "127.0.0.1", command=command) as server:
        with nginx(tmp_path, server) as proxy:
            home = f"{proxy.public}/games/"
            playing = device(home, outages=True)
            assert playing.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)") == home
            play_now(playing, "safehouse")

            server.stop()
            opened = playing.context.new_page()
            opened.goto(home)
            expect(opened.get_by_role("heading")).to_have_text(["No connection", "Keine Verbindung"])
            rewrite(files / "en.json", '"Play now"', '"Play anew"')
            rewrite(files / "table" / "frame.js", '"p.status"', '"p.status.anew"')
            rewrite(files / "app" / "service-worker.js", "No connection", "Still no connection")
            server.start()
            expect(button(card(opened, "safehouse"), "Play anew")).to_be_visible()
            expect(playing.locator(".status.anew")).to_be_visible()
            opened.evaluate(
                """async () => {
                  const registration = await (await navigator.serviceWorker.ready).update();
                  while (registration.installing || registration.waiting) await new Promise((go) => setTimeout(go, 20));
                }"""
            )
        opened.reload()
        expect(opened.get_by_role("heading").first).to_have_text("Still no connection")


def test_the_browser_takes_the_manifest_and_each_icon_has_its_size(server, device):
    page = device(server.url)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = found["manifest"]
    assert (found["errors"], manifest["startUrl"], manifest["scope"]) == ([], f"{server.url}/", f"{server.url}/")
    icons = {icon["url"]: icon["sizes"] for icon in manifest["icons"]}
    icons[page.evaluate("document.querySelector('[rel=apple-touch-icon]').href")] = "180x180"
    assert {"192x192", "512x512"} <= set(icons.values())
    for url, sizes in icons.items():
        assert "{}x{}".format(*Image.open(io.BytesIO(page.request.get(url).body()), formats=["PNG"]).size) == sizes


def test_an_iphone_shares_the_invitation_and_learns_of_the_home_screen_once_it_has_to_wait(server, device):
    page = device("about:blank")
    page.add_init_script(IPHONE)
    page.goto(server.url.replace("127.0.0.1", "family.localhost"))
    button(card(page, "safehouse"), "Invite friends").click()
    give_name(page, "Anna")
    button(page, "Send the invitation").click()
    assert page.evaluate("shared.url") == page.url
    expect(page.locator(".link-panel code")).to_have_count(0)
    button(page, "Yes, please").click()
    expect(page.locator("dialog")).to_contain_text("Add to Home Screen")
    page.reload()
    Device(server, page.url.rpartition("/")[2]).join("Ben")
    expect(button(page, "Start the game")).to_be_enabled()
    expect(button(page, "Yes, please")).to_have_count(0)


def test_over_plain_http_there_is_no_service_worker_and_all_else_works(server, device):
    page = device("about:blank")
    page.add_init_script("delete Navigator.prototype.serviceWorker; delete globalThis.Notification")
    page.goto(server.url)
    play_now(page, "safehouse")
    page.go_back()
    expect(page).to_have_title("(1) Getaway")
    button(page, "Settings").click()
    expect(page.locator("dialog")).to_contain_text("Sound")
    expect(page.locator("dialog")).not_to_contain_text("Notifications")
