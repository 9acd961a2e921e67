"""The home page, the rules and the settings."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.playing import button, card, caught_up, open_table, play_now, view_of


def test_the_language_follows_the_browser_and_can_be_switched(server, device):
    page = device(server.url, locale="de-AT")
    expect(card(page, "safehouse")).to_contain_text("Verfolger")
    button(page, "English").click()
    expect(card(page, "safehouse")).to_contain_text("pursuer")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_the_theme_follows_the_system_and_can_be_switched(server, device):
    page = device(server.url, color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_label("Settings", exact=True).click()
    page.get_by_role("radio", name="Light").check()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize("locale", ["en", "de"])
@pytest.mark.parametrize("game", ["safehouse", "jailbreak"])
def test_the_rules_have_pictures_and_fit_a_small_phone(server, device, game, locale):
    page = device(server.url, {"width": 360, "height": 640}, locale=locale)
    card(page, game).get_by_role("link").last.click()
    expect(page.locator(".rules section .picture")).to_have_count(6)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator(".actions .primary").click()
    expect(page.locator(f".table.{game}")).to_be_visible()


def test_a_game_can_be_removed_from_my_list(server, device):
    page = device(server.url)
    play_now(page, "safehouse")
    page.get_by_label("Back").click()
    page.get_by_label("Delete").click()
    page.locator("dialog .primary").click()
    expect(page.locator(".my-games")).to_have_count(0)


def test_an_unknown_table_says_so(server, device):
    page = device(f"{server.url}/#/t/nosuchtable")
    expect(page.locator("h1")).to_have_text("There is no such table. Check the link.")


def press(page, name):
    """Tabs to the control whose label or text begins so, and presses it."""
    for _ in range(100):
        label = page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")
        if re.match(name, label):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"the keyboard cannot reach {name}")


def test_a_safehouse_turn_is_played_by_keyboard(server, device):
    page = device(server.url, DESKTOP)
    open_table(page, "safehouse", ["human"])
    for name in ("All", "Throw 10"):
        press(page, name)
    expect(button(page, "Keep")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".field.target").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".field.fresh")).to_be_focused()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".field.fresh")).not_to_be_focused()
    press(page, "Done")
    caught_up(page, 5)


def test_a_jailbreak_turn_is_played_by_keyboard(server, device):
    page = device(server.url, DESKTOP)
    open_table(page, "jailbreak", ["human", "easy"])
    press(page, "Column -1, row 0, in front of convicts 5, 6")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    press(page, "Lay the card")
    caught_up(page, 3)
    assert view_of(page)["moves"][2].split()[-1] in ("0,-1", "1,0")
