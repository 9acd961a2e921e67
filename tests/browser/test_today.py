"""Today's game and my results, from the home page."""

import re

import pytest
from playwright.sync_api import expect

from getaway.safehouse import KIND as SAFEHOUSE
from tests.browser.axe import assert_accessible
from tests.browser.playing import button, card, token
from tests.web.client import Device
from tests.web.test_today import EVERYTHING, throw_everything

SMALL_PHONE = {"width": 360, "height": 640}
WITHOUT_CLIPBOARD = """
Object.defineProperty(navigator, "clipboard", { value: undefined });
addEventListener("copy", () => { window.copied = getSelection().toString(); });
"""


def link(page, name):
    return page.get_by_role("link", name=name)


def same_player(server, page):
    return Device(server, page.url.split("/")[-1], token(page))


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    assert_accessible(page)


@pytest.mark.slow
def test_todays_game_is_resumed_compared_and_shared(server, device):
    page = device(server.url, SMALL_PHONE, slips=True)
    expect(card(page, "jailbreak").get_by_role("link", name="Learn")).to_have_attribute("href", "#/learn/jailbreak")
    expect(link(card(page, "jailbreak"), "364 Puzzles")).to_have_attribute("href", "#/puzzles/jailbreak/all")
    link(page, "Today").click()
    expect(button(page, "Start my try")).to_be_in_viewport()
    assert_usable(page)
    button(page, "Start my try").dblclick()
    page.wait_for_selector(".table")
    address, player = page.url, same_player(server, page)
    player.move(EVERYTHING)

    page.get_by_label("Back").click()
    expect(page.locator(".my-games li")).to_contain_text(["game of the day"])
    expect(page.get_by_label("Delete")).to_have_count(0)
    throw_everything(player)
    page.goto(address)
    link(page, "And the expert?").click()
    expect(page.locator(".race")).to_have_count(2)
    expect(page.locator(".duel .panel").first).to_contain_text("24 fields short")
    assert_usable(page)

    page.evaluate(f"() => {{ {WITHOUT_CLIPBOARD} }}")
    button(page, "Copy my result").click()
    expect(page.locator(".notice")).to_have_text("Your result is copied.")
    assert re.match(r"Getaway Safehouse, .* Caught in turn \d+, 24 short\.", page.evaluate("copied"))
    link(page, "Watch").click()
    expect(page.locator(".replay-controls")).to_be_visible()
    button(page, "To the end").click()
    expect(page.locator(".banner")).to_contain_text("This is how Wolf, the expert, played the day\u2019s dice.")
    page.get_by_label("Back", exact=True).click()
    expect(page.locator(".duel h3")).to_have_text(["You", "Wolf, the expert"])
    assert page.url.endswith(address.split("/")[-1])


@pytest.mark.slow
def test_my_results_fill_as_games_are_finished_reviewed_and_deleted(server, device):
    page = device(f"{server.url}/#/results", SMALL_PHONE)
    expect(page.locator("main")).to_contain_text("No results yet")
    button(page, "Play now").click()
    page.wait_for_selector(".table")
    player = same_player(server, page)
    # With the pursuer so close, a game has one turn.
    doomed = SAFEHOUSE.standard_set().to_data() | {"name": "doomed", "pursuer": 14}
    for _ in range(2):
        throw_everything(player.create("safehouse", "human", set=doomed))

    page.goto(f"{server.url}/#/results")
    expect(page.locator(".groups li")).to_have_text(["Own sets0 of 2 won", "Solo0 of 2 won"])
    button(page, "Review 2 games").click()
    expect(page.locator(".trend .dot")).to_have_count(2)
    expect(page.locator(".error-rate button")).to_have_count(0)
    page.get_by_text("Game by game").click()
    expect(page.locator(".reviewed a").first).to_have_attribute("href", f"#/t/{player.table}/review")
    assert_usable(page)

    page.get_by_label("Back").click()
    link(page, "More").click()
    expect(page.locator(".more .my-games li")).to_have_count(2)
    page.get_by_label("Delete").last.click()
    expect(page.locator("dialog")).to_contain_text("no longer counts in your results")
    button(page.locator("dialog"), "Delete").click()
    expect(page.locator(".my-games li")).to_have_count(1)
    link(page, "My results").click()
    expect(page.locator(".tallies li").first).to_have_text("1game")
    expect(page.get_by_label("Back")).to_have_attribute("href", "#/more")
