"""The list of puzzles, and Safehouse's puzzles on its board."""

import re

from playwright.sync_api import expect

from getaway.safehouse.learning.puzzles.collection import Goal, collection
from getaway.safehouse.learning.puzzles.judging import judge
from tests.browser.conftest import DESKTOP
from tests.browser.playing import COLOURS, button, card
from tests.browser.test_accessible import SMALL_PHONE, check


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def write(page, move):
    field = page.locator(f".writing [data-field='{move.order}.{move.field}']")
    if move.chameleon:
        button(page, "Chameleon").click()
    button(page, f"{COLOURS[move.colour]} sum").click()
    for face in move.whites:
        page.get_by_role("button", name=f"white {face}", pressed=False).first.click()
    field.click()
    expect(field).to_have_class(re.compile("filled"))
    expect(page.locator(".sheet[aria-busy]")).to_have_count(0)


def test_a_puzzle_from_the_list_is_failed_then_solved_and_counted(device, server):
    number, puzzle = next(each for each in enumerate(collection(), 1) if each[1].goal is Goal.ESCAPE)
    page = device(f"{server.url}/#/puzzles/safehouse/all", SMALL_PHONE)
    check(page, ".puzzle-list li")
    link(page, f"Puzzle {number}").click()
    guide = page.locator(".guide")
    expect(guide).to_contain_text("Escape the pursuer.")
    check(page, ".writing")
    button(page, "Done").click()
    expect(guide).to_contain_text("He has caught you.")
    button(page, "Try again").click()
    for move in judge(puzzle, [], reveal=True).solution[:-1]:
        write(page, move)
    button(page, "Done").click()
    expect(guide).to_contain_text(f"You have solved 1 of {len(collection())} puzzles.")
    check(page, ".guide.good")
    link(page, "Back").click()
    expect(link(page, f"Puzzle {number}, solved")).to_be_in_viewport()
    expect(button(page, "Easy")).to_contain_text("1 of 15")
    link(page, "Back").click()
    expect(card(page, "safehouse").get_by_role("link", name="Puzzles")).to_contain_text(f"1/{len(collection())}")


def test_the_keyboard_finds_a_puzzle_for_two_and_plays_its_solution(device, server):
    number = next(number for number, puzzle in enumerate(collection(), 1) if len(puzzle.seats) == 2)
    page = device(f"{server.url}/#/puzzles/safehouse/all", DESKTOP)
    button(page, "Easy").press("Enter")
    expect(link(page, "Puzzle 1")).to_have_count(0)
    for _ in range(1 + number - 15):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    guide = page.locator(".guide")
    expect(guide).to_contain_text("Get everyone home.")
    button(page, "Solution").press("Enter")
    for seat in (1, 2):
        page.wait_for_selector(f".paper.seat-{seat}.writing .fresh")
        expect(guide).to_contain_text(re.compile(r"The solution\. Order \d: \w+ \d"))
        page.keyboard.press("f")
    expect(guide).to_contain_text("That is the solution. Both are in the safehouse.")
    link(page, "Back").press("Enter")
    expect(link(page, f"Puzzle {number}, solution seen")).to_be_visible()
    check(page, ".puzzle-list")
