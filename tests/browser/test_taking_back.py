"""Taking back, and the questions before a tap that would cost the game."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

import getaway
from tests.browser.axe import assert_accessible
from tests.browser.playing import button, caught_up, open_table, play_on, stop_clock, take_turn, view_of

FILLED = re.compile("filled")


@pytest.fixture
def page(server, device):
    return device(server.url)


def with_lead(lead, **changes):
    """A set in which the first throw is made at this lead."""
    return getaway.new("safehouse").state.set.to_data() | {"pursuer": 15 - lead, **changes}


def take_back(page, what):
    button(page, "Take back").click()
    expect(page.locator("dialog")).to_contain_text(f"This takes back {what}")
    button(page, "Take it back").click()
    expect(page.locator(".notice")).to_contain_text(f"Taken back: {what}")


def entered(page, *labels):
    dice = page.locator(".entered button")
    expect(dice).to_have_count(len(labels))
    for place, label in enumerate(labels):
        expect(dice.nth(place)).to_have_accessible_name(label)


def test_a_wrong_choice_of_real_dice_goes_and_the_turn_before_stays(page):
    turn = ["1 throw R", "dice R3", "1 keep", "1 write R 1.1", "2 done", "1 done", "3 done", "1 recall"]
    open_table(page, "safehouse", ["human"] * 3, turn, real_dice=True)
    button(page, "Throw all 10").click()
    caught_up(page, 9)
    take_back(page, "the choice of dice")
    assert view_of(page)["moves"] == turn
    expect(page.locator(".die-button[aria-pressed=true]")).to_have_count(10)


def test_entered_faces_outlast_a_reload_and_a_new_choice_of_colours(page):
    open_table(page, "safehouse", ["human"], ["1 throw RGB"], real_dice=True)
    for face in ("red 3", "green 5"):
        button(page.locator(".faces"), face).click()
    page.reload()
    entered(page, "red 3", "green 5", "blue")
    take_back(page, "the choice of dice")
    for colour in ("blue", "yellow"):
        button(page, colour).first.click()
    button(page, "Throw 3").click()
    button(page.locator(".faces"), "yellow 1").click()
    button(page, "That is the throw").click()
    button(page, "Keep").click()
    button(page, "Done").click()
    button(page, "Recall").click()
    for colour in ("green", "yellow"):
        button(page, colour).first.click()
    button(page, "Throw 1").click()
    entered(page, "red")
    assert view_of(page)["moves"][:2] == ["1 throw RGY", "dice R3 G5 Y1"]


def test_a_game_lost_to_a_wrong_face_is_reopened_with_its_faces(page):
    game_set = with_lead(1, ignores=0, rerolls=0)
    open_table(page, "safehouse", ["human"], ["1 throw RG", "dice R2 Gx"], real_dice=True, set=game_set, pace=0)
    expect(page.locator(".status")).to_have_text("Caught!")
    take_back(page, "the faces entered")
    entered(page, "red 2", "green pursuer")
    assert view_of(page)["moves"] == ["1 throw RG"]


def test_a_forced_step_does_not_play_itself_behind_the_question(page):
    stop_clock(page)
    game_set = with_lead(9, ignores=0, rerolls=0)
    open_table(page, "safehouse", ["human"], ["1 throw R", "dice R2"], real_dice=True, set=game_set, pace=1)
    button(page, "Take back").click()
    page.clock.run_for(3000)
    button(page, "Take it back").click()
    entered(page, "red 2")
    assert view_of(page)["corrections"] == 1


def test_reopened_writing_comes_back_in_pencil(page):
    moves = ["1 throw RRGGBBYY", "1 keep"]
    open_table(page, "safehouse", ["human", "human"], moves, suits=lambda scene: "R" in scene["sums"])
    field = page.locator(".seat-1 [data-field='1.1']")
    field.click()
    button(page, "Done").click()
    expect(page.locator(".paper.writing.seat-2")).to_be_visible()
    page.keyboard.press("u")
    expect(page.locator(".notice")).to_contain_text("writing (Player 1)")
    expect(field).to_have_class(FILLED)
    assert view_of(page)["moves"][-1] == "1 keep"
    button(page, "Undo").click()
    expect(field).not_to_have_class(FILLED)


def test_the_button_says_why_a_throw_stands(page):
    open_table(page, "safehouse", ["human"], ["1 throw R"])
    button(page, "Take back").click(force=True)
    expect(page.locator(".notice")).to_contain_text("Dice that the game has thrown")


def test_a_card_is_taken_back_with_the_bots_answer_after_a_word_on_the_look(page):
    def has_no_junction(scene):
        """At one, the bot's answer would wait for the choice of a way."""
        return not re.search(r"\d{3}", str(scene["hands"]["1"]))

    open_table(page, "jailbreak", ["human", "easy"], suits=has_no_junction, pace=0)
    view = view_of(page)
    take_turn(page, view, Random(0))
    laid = page.locator(".town .laid")
    expect(laid).to_have_count(2)
    button(page, "Take back").click()
    expect(page.locator("dialog")).to_contain_text("the record notes it")
    assert_accessible(page)
    button(page, "Take it back").click()
    expect(laid).to_have_count(0)
    play_on([page], turns=1)


@pytest.mark.parametrize(
    ("game_set", "moves", "tap", "way_out"),
    [
        (with_lead(1), ["dice R1 Gx"], "Keep", "still ignore"),
        (with_lead(1, ignores=0), ["dice R1 Gx"], "Keep", "still reroll"),
        (with_lead(2), ["dice R1 G1", "1 keep", "1 write R 1.1", "1 done"], "Recall", "still go on"),
    ],
)
def test_a_tap_that_loses_needlessly_is_asked_about(page, game_set, moves, tap, way_out):
    before = open_table(page, "safehouse", ["human"], ["1 throw RG", *moves], real_dice=True, set=game_set)
    expect(button(page, tap)).not_to_have_class(re.compile("primary"))
    button(page, tap).click()
    expect(page.locator("dialog")).to_contain_text(way_out)
    button(page, "Think again").click()
    assert view_of(page)["moves"] == before["moves"]
    button(page, tap).click()
    button(page, "Get caught").click()
    expect(page.locator(".status")).to_have_text("Caught!")


def test_at_a_lead_of_one_only_an_order_helps_and_both_ends_of_the_turn_warn(page):
    sheets = {name: [{"rule": "equal", "fields": "R", "steps": 30}] for name in "SAFE"}
    moves = ["1 throw R", "dice R1", "1 keep"]
    open_table(page, "safehouse", ["human"], moves, real_dice=True, set=with_lead(1, sheets=sheets))
    button(page, "Done").click()
    expect(page.locator("dialog")).to_contain_text("still finish an order")
    button(page, "Get caught").click()
    for choice in ("Recall", "Continue"):
        expect(button(page, choice)).to_contain_text("you are caught")
    button(page, "Recall").click()
    expect(page.locator(".status")).to_have_text("Caught!")
