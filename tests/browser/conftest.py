import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.playing import button, card, give_name
from tests.server import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
OUTAGES = ["net::ERR_", "WebSocket", "status of 502", "status of 503", "status of 504"]
PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE = 30_000

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def browser():
    """The Chromium named by GETAWAY_BROWSER, else the one on the PATH, else Playwright's own."""
    program = os.environ.get("GETAWAY_BROWSER") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*QUIET, "--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser") / "data") as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    """One that the test may kill."""
    with Server(tmp_path / "data") as server:
        yield server


@pytest.fixture
def device(browser, pytestconfig):
    """Opens an address on a new device. Any console error fails the test.

    The browser itself logs each failed request: `outages` excuses lost connections, and `refusals` 4xx answers.
    Which conflicts count is for conflicts.js to say.
    With `slips`, the guard against double taps takes its time, and a click waits for a control that is settling.
    """
    contexts, errors = [], []

    def open_device(url, viewport=PHONE, *, outages=False, refusals=False, slips=False, pace=0, **options):
        options = {"locale": "en", "reduced_motion": "reduce", "has_touch": viewport["width"] < 700} | options
        context = browser.new_context(viewport=viewport, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        preferences = json.dumps(json.dumps({"pace": pace, "sound": options["reduced_motion"] != "reduce"}))
        context.add_init_script(f"if (location.host) localStorage['getaway.preferences'] ??= {preferences}")
        context.add_init_script(path=Path(__file__).with_name("conflicts.js"))
        if not slips:
            context.add_init_script(path=Path(__file__).with_name("steady.js"))
        if lag := pytestconfig.getoption("lag"):
            context.add_init_script(f"globalThis.LAG = {lag};{Path(__file__).with_name('lag.js').read_text()}")

        def note(message):
            excuses = ["status of 409"] + OUTAGES * outages + ["status of 4"] * refusals
            if message.type == "error" and not any(excuse in message.text for excuse in excuses):
                errors.append(message.text)

        context.on("console", note)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_device
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def party(server, device):
    """Gives the pages of people who have met in the waiting room and started a game."""

    def meet(game, names=("Anna", "Ben"), *, preset=None, prepare=lambda page: None, **options):
        host = device(server.url, **options)
        button(card(host, game), "Invite friends").click()
        give_name(host, names[0])
        host.get_by_role("radio", name=str(len(names))).first.click()
        pages = [host]
        for name in names[1:]:
            expect(host.locator(".seat-list li")).to_have_count(len(names))
            pages.append(device("about:blank", **options))
            prepare(pages[-1])
            pages[-1].goto(host.get_by_label("Link", exact=True).input_value())
            give_name(pages[-1], name)
        if preset:
            button(host, preset).click()
            expect(host.locator(".presets [aria-pressed=true]")).to_contain_text(preset)
        button(host, "Start the game").click()
        for page in pages:
            page.wait_for_selector(".table")
        return pages

    return meet
