import re

import pytest
from playwright.sync_api import expect

from getaway.jailbreak.learning.puzzles.collection import collection
from getaway.jailbreak.learning.puzzles.judging import judge
from getaway.learning.lessons import steps_of
from getaway.registry import GAMES
from tests.browser.axe import assert_accessible
from tests.browser.conftest import DESKTOP
from tests.browser.playing import button

SMALL_PHONE = {"width": 360, "height": 640}
MAIN = ".dock .actions .primary"


def at_step(page, game, key):
    keys = [step.key for step in steps_of(GAMES[game])]
    expect(page.locator(".progress")).to_have_text(f"{keys.index(key) + 1}/{len(keys)}")


def heard(page):
    return page.locator("[role=log]").last


def try_card(page, move):
    _, _, face, cell = move.split()
    cards = page.locator(".hand-card")
    cards.first.wait_for()
    for card in (cards.nth(place) for place in range(cards.count()) for _ in range(3)):
        if card.get_attribute("aria-pressed") == "true" and card.get_attribute("data-face") == face:
            break
        card.click()
    page.locator(f"[data-cell='{cell}']").press("Enter")


def lay(page, move):
    try_card(page, move)
    page.locator(MAIN).click()


def test_enter_alone_follows_the_rings_through_safehouse_to_a_real_game(device, server):
    page = device(f"{server.url}/#/learn/safehouse", SMALL_PHONE, locale="de")
    page.locator(MAIN).focus()
    for _ in range(60):
        target = page.wait_for_selector(f"[data-pointed]:focus, .resting {MAIN}:focus")
        assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
        if "Jetzt spielen" in target.inner_text():
            break
        page.keyboard.press("Enter")
        page.wait_for_function(f"(target) => !target.matches('[data-pointed], .resting {MAIN}')", arg=target)
    at_step(page, "safehouse", "chameleon")
    expect(heard(page)).to_contain_text("Jetzt kannst du spielen!")
    assert_accessible(page)
    expect(page.get_by_role("link", name="Regeln")).to_have_attribute("href", "#/rules/safehouse")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("#/t/"))


def test_jailbreak_is_learnt_with_the_rings_and_the_bulb_and_each_step_is_announced(device, server):
    page = device(f"{server.url}/#/learn/jailbreak", DESKTOP)
    steps = steps_of(GAMES["jailbreak"])
    for number, step in enumerate(steps, 1):
        expect(heard(page)).to_contain_text(f"Step {number} of {len(steps)}.")
        if step.goal:
            button(page, "Show me").click()
        elif step.solution:
            for _ in range(4):
                if page.wait_for_selector("[data-pointed]").evaluate("(ringed) => ringed.matches('.primary')"):
                    break
                page.locator("[data-pointed]").click()
        if step.key == "stop":
            opponent = page.locator(".players .name").last.inner_text()
            expect(page.locator(".guide")).to_contain_text(f"{opponent} stopped 3")
        if step.key == "escape":
            assert_accessible(page)
        if step.solution:
            page.locator(MAIN).click()
        if number < len(steps) and (steps[number].start or not step.solution):
            page.locator(f".resting {MAIN}").click()
    expect(page.locator(".guide")).to_contain_text("You are ready to play!")
    expect(heard(page)).to_contain_text(re.compile("stopped in a dead end.*You lead 4 to 3"))


def test_a_way_that_was_tapped_with_its_card_does_not_play_the_next_step(device, server):
    page = device(f"{server.url}/#/learn/jailbreak/4")
    button(page, "Show me").click()
    page.locator(".end-mark.way").first.click()
    page.locator(MAIN).click()
    at_step(page, "jailbreak", "junction")
    expect(page.locator(".end-mark.option [data-pointed]").first).to_be_attached()
    expect(page.locator(".guide")).to_contain_text("Junctions.")


@pytest.mark.slow
def test_a_wrong_tap_says_why_and_the_learner_can_move_about(device, server):
    page = device(f"{server.url}/#/learn/safehouse/4", SMALL_PHONE)
    notice = page.locator(".notice")
    page.locator("[data-field='3.3']").click()
    expect(notice).to_contain_text("Both 3s belong in order 1")
    page.locator("[data-field='1.3']").click()
    expect(notice).to_have_text("This throw has no blue sum.")
    page.locator("[data-field='1.1']").click()
    button(page, "Done").click()
    expect(notice).to_contain_text("There is still something to write.")
    expect(page.locator(".field.filled:not(.printed)")).to_have_count(1)
    assert_accessible(page)

    button(page, "Skip this step").click()
    at_step(page, "safehouse", "lid")
    page.reload()
    at_step(page, "safehouse", "lid")
    button(page, "One step back").click()
    at_step(page, "safehouse", "write")
    expect(page.locator(".field.filled:not(.printed)")).to_have_count(0)
    button(page, "Menu").click()
    assert_accessible(page)
    button(page.locator("dialog"), "Settings").click()
    page.get_by_role("radio", name="Deutsch").click()
    expect(page.locator(".guide")).to_contain_text("Zahlen eintragen")
    page.keyboard.press("Escape")
    button(page, "Menü").click()
    button(page.locator("dialog"), "Von vorn").click()
    at_step(page, "safehouse", "goal")


@pytest.mark.slow
def test_a_puzzle_is_failed_then_solved_and_shared(device, server):
    puzzle = collection()[0]
    tries = {str(move): judge(puzzle, [str(move)]) for move in puzzle.state.legal_moves}
    page = device(f"{server.url}/#/puzzles/jailbreak/1", SMALL_PHONE)
    guide = page.locator(".guide")
    expect(guide).to_contain_text(f"Stop {puzzle.count} with one card.")
    assert_accessible(page)
    right = next(move for move, attempt in tries.items() if attempt.solved)
    try_card(page, right)
    expect(page.locator(".ghost-card.placed")).to_be_visible()
    told = page.locator(".status, [data-cell]").evaluate_all("(all) => all.map((it) => it.outerHTML).join()")
    assert not re.search("stopped|nobody", told, re.IGNORECASE)
    expect(page.locator(".end-mark")).to_have_count(0)
    button(page, "Start the puzzle again").click()
    lay(page, next(move for move, attempt in tries.items() if attempt.failure == {"code": "short", "got": 0}))
    expect(guide).to_contain_text(f"Stopped: 0, and the task is {puzzle.count}.")
    assert_accessible(page)
    button(page, "Try again").click()
    lay(page, right)
    expect(guide).to_contain_text("You have solved 1 of")
    button(page, "Share").click()
    expect(page.locator("dialog input")).to_have_value(page.url)
    page.keyboard.press("Escape")
    page.locator(MAIN).click()
    expect(page).to_have_url(re.compile("/jailbreak/4$"))  # The next of its kind.


@pytest.mark.slow
def test_a_solution_that_was_seen_before_a_reload_does_not_count(device, server):
    puzzle = collection()[0]
    page = device(f"{server.url}/#/puzzles/jailbreak/1")
    button(page, "Solution").click()
    expect(page.locator(".guide")).to_contain_text("The solution.")
    page.reload()
    lay(page, next(move for move in map(str, puzzle.state.legal_moves) if judge(puzzle, [move]).solved))
    expect(page.locator(".guide")).to_contain_text("That is the solution.")
    expect(page.locator(".caption [role=img]")).to_have_count(0)


def test_the_solution_of_a_two_card_puzzle_is_shown_and_does_not_count(device, server):
    page = device(f"{server.url}/#/puzzles/jailbreak", DESKTOP)
    expect(page.locator(".caption")).to_have_text("Puzzle of the day")
    page.goto(f"{server.url}/#/puzzles/jailbreak/100000")
    expect(page.locator("h1")).to_contain_text("There is no such puzzle")
    page.goto(f"{server.url}/#/puzzles/jailbreak/3")
    expect(page.locator(".guide")).to_contain_text("Get one out with two cards.")
    button(page, "Solution").click()
    ready = page.locator(f"{MAIN}[aria-disabled=false], .guide.good").first
    while (target := ready.element_handle()).evaluate("(element) => element.matches('button')"):
        made = page.locator(".table").get_attribute("data-moves")
        target.click()
        expect(page.locator(".table")).not_to_have_attribute("data-moves", made)
    expect(page.locator(".guide")).to_contain_text("That is the solution.")
    expect(page.locator(".caption [role=img]")).to_have_count(0)
