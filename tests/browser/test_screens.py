"""The home page, the rules and the settings."""

import pytest
from playwright.sync_api import expect

from getaway.registry import GAMES
from tests import third_game
from tests.browser.playing import button, card, play_now, token
from tests.server import Server
from tests.web.client import Device


def test_the_language_follows_the_browser_and_can_be_switched(server, device):
    page = device(server.url, locale="de-AT")
    expect(card(page, "safehouse")).to_contain_text("Verfolger")
    button(page, "English").click()
    expect(card(page, "safehouse")).to_contain_text("pursuer")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "en")


def brightness_of_cover(page):
    return page.locator(".jailbreak .cover img[src]").evaluate(
        """async (image) => {
          await image.decode();
          const canvas = new OffscreenCanvas(60, 20).getContext("2d");
          canvas.drawImage(image, 0, 0, 60, 20);
          const greens = canvas.getImageData(0, 0, 60, 20).data.filter((_, index) => index % 4 === 1);
          return greens.reduce((sum, green) => sum + green, 0) / greens.length;
        }"""
    )


def test_the_theme_follows_the_system_and_can_be_switched(server, device):
    page = device(server.url, color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    night = brightness_of_cover(page)
    page.get_by_label("Settings", exact=True).click()
    page.get_by_role("radio", name="Light").check()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    assert 40 < night < brightness_of_cover(page) - 30  # Without its style it would be black.


@pytest.mark.parametrize("locale", ["en", "de"])
@pytest.mark.parametrize("game", ["safehouse", "jailbreak"])
def test_the_rules_have_pictures_and_fit_a_small_phone(server, device, game, locale):
    page = device(server.url, {"width": 360, "height": 640}, locale=locale)
    card(page, game).locator(".pitch a").click()
    expect(page.locator(".rules section:not(.principle) .picture")).to_have_count(6)
    principles = GAMES[game].strategy().principles
    titles = [GAMES[game].texts.text(locale, f"{game}.principle.{key}") for key in principles]
    expect(page.locator(".principle:has(.picture > *) h3")).to_have_text(titles)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    past_the_text = "(shapes) => shapes.filter((shape) => shape.getBoundingClientRect().right > 331).length"
    assert page.locator(".picture .die").evaluate_all(past_the_text) == 0
    expect(page.locator(".tile")).to_have_attribute("href", f"#/learn/{game}")
    page.locator(".principle").last.scroll_into_view_if_needed()
    expect(page.locator(".bar a")).to_be_in_viewport()
    page.locator(".actions .primary").click()
    expect(page.locator(f".table.{game}")).to_be_visible()


def test_play_now_is_in_view_on_a_phone_on_its_side(server, device):
    page = device(server.url, {"width": 844, "height": 340}, locale="de")
    for game in GAMES:
        expect(card(page, game).locator(".primary")).to_be_in_viewport(ratio=1)
    card(page, "jailbreak").locator(".pitch a").click()
    expect(page.locator(".rules + .actions .primary")).to_be_in_viewport(ratio=1)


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


def test_the_rules_page_prints_the_standard_set(server, device):
    page = device(f"{server.url}/#/rules/safehouse")
    button(page, "Print").click()
    with page.expect_download() as download:
        button(page, "Download the PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


@pytest.mark.slow
def test_the_page_passes_over_a_game_that_it_has_no_board_for(device, tmp_path):
    with Server(tmp_path / "data", env=third_game.environment()) as server:
        page = device(server.url)
        page.get_by_role("button", name="Play now").first.click()
        page.wait_for_selector(".table")
        table = Device(server, token=token(page)).create("heist", "human", "human").table
        for address in (f"t/{table}", f"t/{table}/replay"):
            page.goto(f"{server.url}/#/results")
            expect(page.locator("main")).to_contain_text("No results yet")
            page.goto(f"{server.url}/#/{address}")
            expect(page.locator("main")).to_contain_text("There is no such game here.")
        page.goto(f"{server.url}/#/sets/heist")
        expect(page.locator(".my-games li")).to_have_count(1)
        expect(page.locator(".game-card")).to_have_count(2)
        page.close()
