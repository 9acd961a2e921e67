"""Every screen and dialog: no fault that axe-core knows, in either theme, and no target too small for a finger."""

import pytest

from tests.browser.axe import assert_accessible, violations
from tests.browser.conftest import DESKTOP
from tests.browser.playing import button, card, caught_up, open_table

SMALL_PHONE = {"width": 360, "height": 640}
# Places in the town are as large as the zoom makes them.
SMALL_TARGETS = """() =>
  [...(document.querySelector("dialog") ?? document).querySelectorAll("a, button, input, select")]
  .filter((target) => !target.closest("[inert], .unseen") && target.checkVisibility())
  .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 40)
  .map((target) => target.cloneNode().outerHTML)"""


def check(page, shown):
    page.wait_for_selector(shown)
    assert_accessible(page)
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0


def check_dialog(page, *openers, shown="dialog"):
    for opener in openers:
        opener.press("Enter")
    check(page, shown)
    page.keyboard.press("Escape")


def test_the_check_sees_a_fault_in_either_theme(server, device):
    page = device(f"{server.url}/#/t/nosuchtable")
    check(page, ".placeholder a")
    page.locator("h1").evaluate("(text) => text.style.color = '#444'")
    page.locator("a").evaluate("(link) => link.textContent = ''")
    assert {fault.split(" at ")[0] for fault in violations(page)} == {"color-contrast (dark)", "link-name (light)"}


@pytest.mark.slow
def test_home_rules_and_setting_up(server, device):
    page = device(server.url, SMALL_PHONE)
    open_table(page, "jailbreak", ["human", "open", "easy"])
    check(page, ".lobby")
    check_dialog(page, button(page, "Another person"))
    check(device(page.url, DESKTOP), ".lobby")

    page.goto(f"{server.url}/#/")
    check(page, ".my-games")
    check_dialog(page, page.get_by_label("Settings", exact=True))
    check_dialog(page, page.get_by_label("Delete"))
    check_dialog(page, button(card(page, "safehouse"), "Invite friends"))
    for game in ("safehouse", "jailbreak"):
        check_dialog(page, button(card(page, game), "Pass and play"), page.get_by_text("More settings"))
    page.get_by_role("link", name="More").press("Enter")
    check(page, ".more")
    check_dialog(page, button(page, "Print and play Jailbreak"))
    for game in ("safehouse", "jailbreak"):
        page.goto(f"{server.url}/#/rules/{game}")
        check(page, f".rules.{game}")
    check_dialog(page, button(page, "Print"))


@pytest.mark.slow
def test_each_step_of_safehouse(server, device):
    page = device(server.url, SMALL_PHONE)
    open_table(page, "safehouse", ["human"] * 4, real_dice=True)
    check(page, ".pool")
    page.keyboard.type("argbw\n")
    check(page, ".faces")
    page.keyboard.type("6521\n")
    check(page, ".thrown")
    page.keyboard.type("\n")
    page.locator(".writing [data-field='1.2']").click()
    page.wait_for_selector(".writing [data-field='1.2'].filled")
    button(page, "Chameleon").click()
    button(page, "blue sum").click()
    check(page, ".with-chameleon")
    page.set_viewport_size({"width": 1280, "height": 640})
    check(page, ".miniature:visible")
    page.set_viewport_size(DESKTOP)
    check(page, ".paper.other")
    check_dialog(page, page.locator("[data-field='2.4']"))
    for moves in range(5, 9):
        button(page, "Done").press("Enter")
        caught_up(page, moves)
    check(page, ".lid .die")


def test_each_step_of_jailbreak(server, device):
    page = device(server.url, SMALL_PHONE)
    deck = {"game": "jailbreak", "name": "test", "width": 8, "length": 7, "cards": {"126-345": 12}}
    open_table(page, "jailbreak", ["human"] * 3, set=deck)
    check(page, ".curtain")
    button(page, "Show my cards").click()
    page.locator("[data-cell='0,1']").click()
    check(page, ".end-mark.way")
    button(page, "Lay").press("Enter")
    page.set_viewport_size(DESKTOP)
    check(page, ".end-mark.option")


@pytest.mark.slow
def test_the_dialogs_of_a_table_and_its_replay(server, device):
    page = device(server.url, SMALL_PHONE, refusals=True)
    open_table(page, "jailbreak", ["human", "open"])
    page.get_by_label("Player 2").select_option("easy")
    button(page, "Hello!").click()
    button(page, "Start the game").click()
    menu = page.get_by_label("Menu")
    for opener in (".ticker", ".stock", ".aids button >> nth=0", ".aids button >> nth=1", "[aria-label=Chat]"):
        check_dialog(page, page.locator(opener).first)
    check_dialog(page, menu)
    for entry in ("Rules", "Link for spectators", "Carry on", "Abandon"):
        check_dialog(page, menu, button(page.locator("dialog"), entry))
    button(page, "Lay").press("Enter")
    check(page, ".notice")
    page.goto(f"{page.url}/replay")
    check(page, ".replay-controls")


@pytest.mark.parametrize("game", ["safehouse", "jailbreak"])
def test_the_editors(server, device, game):
    page = device(f"{server.url}/#/sets/{game}", SMALL_PHONE)
    check(page, ".editor")
    if game == "jailbreak":
        check_dialog(page, page.locator(".edited-card").first)
        check_dialog(page, button(page, "New"))
    else:
        page.get_by_label("The safehouse’s field", exact=True).fill("3")  # noqa: RUF001
        check(page, "button.wrong")
