"""Games that nobody sits at: whose turn it is, the time for a move, and notifications."""

import json
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, card, give_name, play_now, take_turn, view_of
from tests.push_service import PushService
from tests.server import Server
from tests.web.client import Device

# The browser's own subscription would register with its maker's push service, and without a screen it shows nothing.
SUBSCRIBING = """
Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
Notification.requestPermission = async () => (localStorage.permission = "granted");
const subscription = { toJSON: () => (%s), unsubscribe: async () => delete localStorage.subscribed };
PushManager.prototype.subscribe = async (options) => {
  localStorage.subscribed = options.applicationServerKey;
  return subscription;
};
PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? subscription : null);
"""
PUSHING = """async (text) => {
  registration.showNotification = async (...what) => (globalThis.shown = what);
  navigator.setAppBadge = async (count) => shown.push(count);
  await new Promise((waitUntil) => onpush({ data: { json: () => JSON.parse(text) }, waitUntil }));
  return shown;
}"""
TAPPING = """(data) => {
  WindowClient.prototype.focus = async () => {};
  onnotificationclick({ notification: { data, close() {} }, waitUntil() {} });
}"""
HIDING = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def invite(page, server, game="jailbreak"):
    """Opens a waiting room as Anna. Gives Ben, who joins it and has no page open."""
    page.goto(f"{server.url}/#/")
    button(card(page, game), "Invite friends").click()
    give_name(page, "Anna")
    return Device(server, page.url.rpartition("/")[2]).join("Ben")


def start(page):
    button(page, "Start the game").click()
    page.wait_for_selector(".table")


def finish_turn(page):
    while (view := view_of(page))["legal"]:
        take_turn(page, view, Random(0))


def answer(device):
    while legal := device.view()["legal"]:
        device.move(legal[0])


def let_pass(server, seconds):
    with closing(sqlite3.connect(server.data / "getaway.db")) as database, database:
        database.execute("UPDATE server SET running_time = running_time + ?, ticked = ticked + 0.001", (seconds,))


@pytest.mark.slow
def test_my_turns_come_first_are_counted_and_lead_to_each_other(server, device):
    page = device(server.url)
    page.add_init_script("navigator.setAppBadge = async (count) => { globalThis.badge = count; }")
    page.reload()
    play_now(page, "safehouse")
    tables = []
    for _ in range(2):
        tables.append(invite(page, server).table)
        start(page)
    expect(page).to_have_title("● (3) Your move · Jailbreak · Getaway")
    expect(page.get_by_role("link", name="Next game")).to_have_count(0)
    finish_turn(page)
    expect(page).to_have_title("(2) Jailbreak · Getaway")
    assert page.evaluate("badge") == 2
    page.get_by_role("link", name="Next game (2)").click()
    expect(page).to_have_url(re.compile(tables[0]))

    page.goto(server.url)
    first = page.locator("main > .my-games:first-child")
    expect(first.locator("h2")).to_have_text("Your move")
    expect(first.locator("li b")).to_have_text(["Jailbreak", "Safehouse"])
    expect(page).to_have_title("(2) Getaway")


@pytest.mark.slow
def test_a_bot_moves_when_my_time_is_up_and_i_keep_my_seat(own_server, device):
    page = device(own_server.url)
    ben = invite(page, own_server)
    page.get_by_label("Time for a move").select_option(label="5 minutes")
    expect(page.locator(".seats")).to_contain_text("You keep your seat")
    start(page)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^4:5\d left"))
    let_pass(own_server, 300)
    expect(page.locator(".notice")).to_contain_text("You ran out of time")
    expect(page.get_by_role("timer")).to_contain_text("Ben: ")
    page.locator(".ticker").click()
    expect(page.locator("dialog .log-late")).to_have_text("You ran out of time, so a bot moved.")
    page.reload()
    expect(page.locator(".notice")).to_contain_text("You ran out of time")
    answer(ben)
    finish_turn(page)
    assert view_of(page)["seats"][0]["bot"] is None


@pytest.mark.slow
def test_a_notification_comes_while_the_tab_is_hidden_and_leads_to_the_table(tmp_path, device):
    with PushService() as service, Server(tmp_path / "data", "--push-service", service.url) as server:
        inbox, page = service.inbox(), device("about:blank", outages=True)
        page.add_init_script(SUBSCRIBING % json.dumps(inbox.subscription))
        with page.expect_websocket() as opened:
            ben = invite(page, server)
        button(page, "Yes, please").click()
        expect(page.locator(".notice")).to_contain_text("Getaway will tell you")
        start(page)
        finish_turn(page)
        with opened.value.expect_event("framereceived", lambda frame: "pong" in frame):
            page.evaluate(HIDING)
        answer(ben)
        message = inbox.next()
        assert (message["kind"], inbox.signer) == ("turn", page.evaluate("localStorage.subscribed"))

        page.goto(f"{server.url}/#/")
        page.reload()
        (worker,) = page.context.service_workers
        title, shown, badge = worker.evaluate(PUSHING, json.dumps(message))
        assert (title, shown["body"], shown["tag"]) == ("Jailbreak with Ben", "It\u2019s your move.", ben.table)
        assert badge == 1
        with page.expect_response(
            lambda response: '"language":"de"' in (response.request.post_data or "") and "subscription" in response.url
        ):
            button(page, "Deutsch").click()
        worker.evaluate(TAPPING, shown["data"])
        expect(page).to_have_url(f"{server.url}/#/t/{ben.table}")

        page.goto(f"{server.url}/#/")
        expect(page.locator(".my-games")).to_be_visible()
        ben.post("/resign", {"id": "1"})
        assert inbox.next()["body"] == "Die Partie ist zu Ende. Du hast gewonnen!"
        button(page, "Einstellungen").click()
        with page.expect_response("**/subscription"):
            page.get_by_role("switch", name="Benachrichtigungen", checked=True).click()
