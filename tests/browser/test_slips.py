"""Double taps, a control that changes under the finger, and the browser's Back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    card,
    caught_up,
    centre,
    fetch,
    held_back,
    open_table,
    play_on,
    stop_clock,
    view_of,
)
from tests.browser.test_limits import refusal
from tests.browser.wire import Wire

WRITING = ["1 throw RGB", "dice R1 G2 B3", "1 keep"]


@pytest.fixture
def page(server, device):
    """Its clock moves only when the test says so."""
    page = device(server.url, slips=True)
    stop_clock(page)
    return page


def tap(locator):
    """As on an iPhone, where each click is a first one. Playwright's own would wait for the control to settle."""
    x, y = centre(locator)
    locator.dispatch_event("click", {"detail": 1, "clientX": x, "clientY": y})


def press_enter(locator):
    locator.press("Enter")


def press_f(locator):
    locator.page.keyboard.press("f")


@pytest.mark.parametrize("press", [tap, press_enter, press_f])
def test_done_twice_leaves_the_next_sheet_waiting(page, press):
    open_table(page, "safehouse", ["human", "human"], WRITING, real_dice=True)
    press(button(page, "Done"))
    expect(page.locator(".paper.writing.seat-2")).to_be_visible()
    wire = Wire(page)
    page.clock.run_for(500)
    press(button(page, "Done"))
    assert (view_of(page)["moves"][-1], page.title().startswith("●"), wire.untaken) == ("1 done", True, [])
    wire.stop()
    page.clock.run_for(400)
    press(button(page, "Done"))
    caught_up(page, 5)


def test_a_double_tap_on_throw_does_not_keep_but_a_quick_player_is_not_held_up(page):
    open_table(page, "safehouse", ["human"])
    red, green = button(page, "red").first, button(page, "green").first
    for die in (red, red, green):
        tap(die)
    expect(page.locator(".die-button[aria-pressed=true]")).to_have_count(8)
    tap(button(page, "Throw 8"))
    tap(button(page, "Keep"))
    page.clock.run_for(1000)
    tap(page.locator(".thrown [aria-pressed=false]").first)
    tap(button(page, "Reroll"))
    caught_up(page, 4)
    assert view_of(page)["moves"][2].startswith("1 reroll")


def test_a_key_for_a_face_repeats_at_any_speed(page):
    open_table(page, "safehouse", ["human"], ["1 throw RRG"], real_dice=True)
    for _ in range(3):
        tap(page.locator(".faces button").nth(3))
    tap(page.locator(".dock .primary"))
    caught_up(page, 2)
    assert view_of(page)["moves"][1] == "dice R4 R4 G4"


def test_a_control_that_a_move_from_elsewhere_has_just_brought_takes_no_tap(page):
    open_table(page, "safehouse", ["human"], ["1 throw R"], real_dice=True)
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    tap(button(other_tab.locator(".faces"), "red 2"))
    tap(other_tab.locator(".dock .primary"))
    tap(button(page, "Keep"))
    page.clock.run_for(400)
    tap(page.locator(".thrown button"))
    tap(button(page, "Reroll"))
    caught_up(page, 3)
    assert view_of(page)["moves"][2] == "1 reroll R2"


@pytest.mark.parametrize(("game", "seats"), [("safehouse", ["human", "normal"]), ("jailbreak", ["human", "human"])])
def test_the_guard_lets_an_ordinary_game_through(server, device, game, seats):
    page = device(server.url, slips=True)
    open_table(page, game, seats, pace=0)
    play_on([page], turns=4)
    assert len(view_of(page)["moves"]) > 4


def test_a_table_asked_for_twice_on_a_slow_line_is_made_once(page):
    held = held_back(page, "POST")
    for _ in range(2):
        tap(card(page, "safehouse").locator(".primary"))
        page.clock.run_for(1000)
    page.wait_for_timeout(100)
    (request,) = held
    request.fallback()
    page.wait_for_selector(".table")
    assert fetch(page).json()["status"] == "playing"


def test_back_closes_a_menu_and_only_then_leaves_the_game(server, device):
    page = device(server.url)
    card(page, "safehouse").locator(".primary").click()
    button(page, "Menu").click()
    button(page.locator("dialog"), "Rules").click()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".table")).to_be_visible()

    button(page, "Menu").click()
    button(page, "Close").click()
    page.evaluate("history.back()")
    expect(page.locator(".home")).to_be_visible()


@pytest.mark.parametrize("game", ["safehouse", "jailbreak"])
def test_a_button_is_busy_until_its_table_is_made_or_refused(server, device, game):
    page = device(server.url, refusals=True)
    held, play_now = held_back(page, "POST"), card(page, game).locator(".primary")
    play_now.click()
    expect(page.locator("[data-busy]")).to_contain_text("Play now")
    while not held:
        page.wait_for_timeout(20)
    held[0].fulfill(**refusal(429, "too_fast", seconds=9))
    expect(page.locator(".notice")).to_contain_text("9 seconds")
    expect(page.locator("[data-busy]")).to_have_count(0)


def test_a_form_s_button_is_busy_while_it_is_sent(server, device):
    page = device(server.url)
    held_back(page, "POST")
    button(card(page, "jailbreak"), "Invite friends").click()
    page.get_by_placeholder("Your name").fill("Anna")
    page.keyboard.press("Enter")
    expect(page.locator("[data-busy]")).to_have_class(re.compile("primary"))


@pytest.mark.parametrize(("moves", "label"), [([], "Throw"), (WRITING[:2], "Keep"), (WRITING, "Done")])
def test_a_move_s_button_is_busy_until_the_answer(server, device, moves, label):
    page = device(server.url)
    open_table(page, "safehouse", ["human", "human"], moves, real_dice=True)
    wire = Wire(page)
    button(page, label).click()
    wire.take()
    expect(page.locator("[data-busy]")).to_contain_text(label)
    wire.deliver()
    caught_up(page, len(moves) + 1)
    expect(page.locator("[data-busy]")).to_have_count(0)
