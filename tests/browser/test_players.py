"""One player on several devices, and several people on one."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.playing import button, card, give_name, play_now, set_up, token
from tests.players.helpers import Own
from tests.web.client import new_id


def go(page, address=""):
    page.goto(f"{page.url.split('#')[0]}#/{address}")


def table_of(page):
    return page.url.split("/")[-1]


def listed(page, table):
    return page.locator(f".my-games a[href='#/t/{table}']")


def until(page, condition):
    for _ in range(600):
        if condition():
            return
        page.wait_for_timeout(50)
    raise TimeoutError


def name_set(page, name):
    go(page, "sets/jailbreak")
    page.get_by_label("Name of the set").fill(name)


def set_names(player):
    return sorted(own["set"]["name"] for own in player.sets())


def enter_code(page, code):
    go(page, "me")
    button(page, "Enter a code").click()
    page.get_by_label("Code", exact=True).fill(code)
    page.keyboard.press("Enter")


def come_to_the_front(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


@pytest.fixture
def phone(server, device):
    """Ada's, with a game, a set and a dark page. `player` is her side of the API."""
    page = device(server.url, outages=True, refusals=True)
    button(card(page, "jailbreak"), "Invite friends").click()
    give_name(page, "Ada")
    page.table, page.player = table_of(page), Own(server, token=token(page))
    go(page)
    button(page, "Settings").click()
    page.get_by_role("radio", name="Dark").check()
    name_set(page, "Phone's")
    until(page, lambda: set_names(page.player) == ["Phone's"])
    return page


def expect_all_of(phone, page):
    expect(listed(page, phone.table)).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    go(page, "sets/jailbreak")
    expect(page.locator(".set-shelf")).to_be_visible()
    assert "Phone's" in page.evaluate("JSON.stringify(localStorage)")
    go(page, "me")
    expect(page.get_by_role("textbox", name="Your name")).to_have_value("Ada")


@pytest.mark.slow
def test_two_devices_become_one_player_and_a_removed_one_is_shut_out(server, device, phone):
    laptop = device(server.url, DESKTOP, refusals=True)
    play_now(laptop, "jailbreak")
    table = table_of(laptop)
    name_set(laptop, "Laptop's")
    go(phone, "me")
    button(phone, "Add a device").click()
    code = phone.locator("p.code").inner_text()
    assert_accessible(phone)

    enter_code(laptop, code[::-1])
    expect(laptop.locator("dialog")).to_contain_text("This code is wrong")
    laptop.get_by_label("Code", exact=True).fill(code.lower())
    laptop.keyboard.press("Enter")
    expect(laptop.locator("dialog")).to_contain_text(re.compile(r"Are you Ada\?.*with 1 game\."))
    button(laptop, "Yes, that").click()
    expect(listed(laptop, table)).to_be_visible()
    expect_all_of(phone, laptop)
    expect(phone.locator(".entries li")).to_have_count(2)
    expect(phone.locator("dialog")).to_have_count(0)
    assert_accessible(phone)
    assert set_names(phone.player) == ["Laptop's", "Phone's"]

    go(laptop, f"t/{table}")
    expect(laptop.locator(".hand-card").first).to_be_visible()
    phone.locator(".entries li", has_not_text="This device").get_by_role("button").click()
    phone.locator("dialog .primary").click()
    expect(laptop.locator(".placeholder")).to_contain_text("is not known here")
    laptop.goto(server.url)
    laptop.wait_for_selector(".game-card")
    assert not re.search("Ada|Phone's|Laptop's", laptop.evaluate("JSON.stringify(localStorage)"))
    assert table in phone.player.table_ids


def test_a_wiped_local_storage_loses_nothing(server, phone):
    phone.player.tell("puzzles/jailbreak", solved=[2])
    assert token(phone) not in phone.evaluate("JSON.stringify(localStorage) + document.cookie")
    phone.evaluate("localStorage.clear()")
    phone.goto(server.url)
    expect_all_of(phone, phone)
    go(phone, "puzzles/jailbreak/2")
    expect(phone.locator(".caption").get_by_role("img", name="Solved")).to_be_visible()


def test_the_saved_recovery_code_brings_a_player_back_who_then_downloads_and_deletes_all(server, device, phone):
    go(phone, "me")
    button(phone, "Make a recovery code").click()
    phone.set_viewport_size({"width": 844, "height": 240})
    expect(button(phone, "Save as a file")).to_be_in_viewport(ratio=1)
    phone.set_viewport_size(PHONE)
    with phone.expect_download() as saved:
        button(phone, "Save as a file").click()
    link = saved.value.path().read_text("utf-8-sig").split()[-1]
    phone.context.close()

    new = device(link)
    button(new, "Yes, that").click()
    expect_all_of(phone, new)
    assert link.split("/")[-1] not in new.url
    with new.expect_download() as download:
        button(new, "Download").click()
    assert [game["table"]["id"] for game in json.loads(download.value.path().read_bytes())["games"]] == [phone.table]
    button(new, "Delete everything").click()
    button(new, "Delete for good").click()
    new.wait_for_selector(".game-card")
    new.reload()
    new.wait_for_selector(".game-card")
    assert (token(new), re.search("Ada|Phone's", new.evaluate("JSON.stringify(localStorage)"))) == (None, None)


def test_a_set_that_two_devices_change_becomes_two_and_a_deleted_one_goes_on_both(phone):
    laptop, (first,) = Own(phone.player.server).pair_with(phone.player), phone.player.sets()

    def save(own, name):
        body = {"set": {**own["set"], "name": name}, "version": own["version"]}
        return laptop.request("PUT", f"/api/me/sets/{own['id']}", body, dict)

    second = save(first, "Second")
    come_to_the_front(phone)
    expect(phone.get_by_label("Name of the set")).to_have_value("Second")

    phone.context.set_offline(True)
    phone.get_by_label("Name of the set").fill("Offline")
    save(second, "Third")
    phone.context.set_offline(False)
    expect(phone.locator(".notice")).to_contain_text("also changed on another device")
    expect(phone.get_by_label("Name of the set")).to_have_value("Offline")
    until(phone, lambda: set_names(laptop) == ["Offline", "Third"])

    phone.locator(".set-shelf .icon-button").click()
    phone.locator("dialog .primary").click()
    until(phone, lambda: set_names(laptop) == ["Third"])
    laptop.delete(f"/sets/{first['id']}")
    come_to_the_front(phone)
    expect(phone.locator(".set-shelf .icon-button")).to_have_count(0)


def test_people_on_one_device_are_picked_with_a_tap_and_have_a_score(server, device):
    page = device(server.url)
    set_up(page, "jailbreak", ["human", "human"], ["Anna", "Opa"])
    family = Own(server, table_of(page), token(page))
    family.post("/resign", {"id": new_id(), "seat": 2})
    go(page)
    button(card(page, "jailbreak"), "Pass and play").click()
    for name in ("Anna", "Opa", "Opa", "Anna"):
        button(page.locator(".people"), name).click()
    assert_accessible(page)
    page.locator("dialog .primary").click()
    page.wait_for_selector(".table")
    view = family.at(table_of(page)).post("/resign", {"id": new_id(), "seat": 1})
    assert [seat["name"] for seat in view["seats"]] == ["Opa", "Anna"]

    go(page, "results")
    expect(page.locator(".score")).to_have_text("Anna2 : 0Opa")
    button(page, "Opa").click()
    expect(page.locator(".score")).to_have_text("Opa0 : 2Anna")


def test_a_browser_that_refuses_the_cookie_still_plays(server, device):
    page = device(server.url)

    def without_cookie(route):
        answer = route.fetch()
        page.context.clear_cookies()
        route.fulfill(status=answer.status, json=answer.json())

    page.route("**/api/**", without_cookie)
    play_now(page, "jailbreak")
    page.reload()
    expect(page.locator(".hand-card").first).to_be_visible()
    assert token(page) is None
    page.unroute_all(behavior="wait")
