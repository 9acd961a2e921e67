"""What the page says about a table's set is true of its content, whatever its name."""

import pytest
from playwright.sync_api import expect

from getaway.registry import GAMES
from tests.browser.conftest import DESKTOP
from tests.browser.playing import button, fetch, open_table


def altered(game, **changes):
    return GAMES[game].standard_set().to_data() | changes


def rules(page):
    page.get_by_role("button", name="Rules").click()
    return page.locator(".rules")


def test_the_rules_at_a_table_are_those_of_its_set(server, device):
    page = device(server.url, DESKTOP)
    short = altered("safehouse", goal=23, rerolls=3, ignores=0, chameleons=[2, 4, 0, 0])
    open_table(page, "safehouse", ["human", "human"], set=short, difficulty="hard")
    text = rules(page)
    for words in ("on field 23", "11 fields behind", "3 times a game", "never be ignored", "Each player has 4."):
        expect(text).to_contain_text(words)
    expect(text).not_to_contain_text("once a game")
    expect(page.locator(".rules .track .stone")).to_have_count(22)
    expect(page.locator(".rules section:not(.principle) .help-field")).to_have_count(2)

    open_table(page, "jailbreak", ["human", "easy"], set=altered("jailbreak", width=9, length=10))
    expect(page.locator(".tip")).to_contain_text("9 cards wide, 10 long")
    expect(rules(page)).to_contain_text("9 cards wide and 10 long")
    page.goto(f"{server.url}/#/rules/jailbreak")
    expect(page.locator("main .rules")).to_contain_text("8 cards wide and 7 long")


@pytest.mark.parametrize("changes", [{"goal": 23}, {"pursuer": 5}], ids=["another goal", "as hard as a difficulty"])
def test_a_guest_is_told_that_a_set_named_standard_is_not(server, device, changes):
    host = device(server.url)
    open_table(host, "safehouse", ["human", "open"], set=altered("safehouse", **changes))
    guest = device(host.url)
    expect(guest.locator(".set-choice")).to_contain_text("home-made")
    expect(guest.locator(".lobby")).not_to_contain_text("The printed rules")
    expect(rules(guest)).to_contain_text("This table plays a home-made set")

    host.get_by_label("Set", exact=True).select_option("The standard set")
    expect(guest.locator(".rules .banner")).to_have_count(0)
    expect(guest.locator(".rules")).to_contain_text("on field 40")
    expect(guest.locator(".lobby")).to_contain_text("The printed rules")


def set_goal(editor, goal):
    editor.get_by_label("The safehouse\N{RIGHT SINGLE QUOTATION MARK}s field", exact=True).fill(str(goal))
    editor.keyboard.press("Tab")


@pytest.mark.slow
@pytest.mark.parametrize(("place", "goal"), [("waiting room", 30), ("waiting room", 40), ("set-up dialog", 30)])
def test_a_set_that_is_corrected_after_it_was_picked_can_be_renewed(server, device, place, goal):
    editor = device(f"{server.url}/#/sets/safehouse", DESKTOP)
    editor.get_by_label("Name of the set").fill("Ours")
    set_goal(editor, goal)
    page = editor.context.new_page()
    page.goto(server.url)
    if place == "waiting room":
        open_table(page, "safehouse", ["human", "easy"], lobby=True)
    else:
        page.locator(".game-card.safehouse .ways button").first.click()
    page.get_by_label("Set", exact=True).select_option("Ours")
    expect(page.get_by_role("group", name="Difficulty")).to_have_count(0)

    set_goal(editor, 25)
    expect(page.locator(".banner")).to_contain_text("has been changed since it was picked")
    expect(page.get_by_label("Set", exact=True).locator("option:checked")).to_have_text("Ours (old form)")
    button(page, "Use the new one").click()
    expect(page.get_by_label("Set", exact=True).locator("option:checked")).to_have_text("Ours")
    button(page, "Start the game").click()
    page.wait_for_selector(".table")
    assert fetch(page, "/set").json()["set"]["goal"] == 25
