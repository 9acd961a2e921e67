"""Writing and deciding on the Safehouse board. The dice are the server's, so each test waits for a throw that suits."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

import getaway
from tests.browser.playing import COLOURS, button, caught_up, next_decision, open_table, take_turn, view_of
from tests.browser.wire import Wire


@pytest.fixture
def writing(server, device):
    """Gives a solo game's page in its first writing, with a scene that passes a check."""

    def find(suits):
        page = device(server.url)
        return page, open_table(page, "safehouse", ["human"], ["1 throw RRGBYW", "1 keep"], suits=suits)["scene"]

    return find


def field(page, place):
    return page.locator(f"[data-field='{place}']")


def test_a_number_can_be_undone_and_survives_a_reload_until_done(writing):
    page, scene = writing(lambda scene: "R" in scene["sums"])
    field(page, "1.1").click()
    expect(field(page, "1.2")).to_contain_text(f"={scene['sums']['R']}")
    button(page, "Undo").click()
    expect(field(page, "1.1")).not_to_have_class(re.compile("filled"))

    field(page, "3.3").click()
    expect(field(page, "3.3")).to_have_class(re.compile("filled"))
    page.reload()
    expect(field(page, "3.3")).to_have_class(re.compile("filled"))
    assert view_of(page)["moves"][-1] == "1 keep"

    button(page, "Done").click()
    caught_up(page, 5)
    assert view_of(page)["moves"][3:5] == ["1 write R 3.3", "1 done"]


def test_a_number_shows_before_the_server_answers_and_goes_if_it_is_refused(server, device):
    page = device(server.url, refusals=True)
    open_table(page, "safehouse", ["human"], ["1 throw RGW", "dice R2 G1 W1", "1 keep"], real_dice=True)
    wire = Wire(page, "preview")
    field(page, "3.3").click()
    wire.take()
    expect(field(page, "3.3")).to_have_accessible_name("Field 3, red 2")
    wire.refuse("not_your_turn", seat=1)
    expect(page.locator(".field.fresh")).to_have_count(0)

    # What is tapped meanwhile belongs to the next number.
    field(page, "1.1").click()
    wire.take()
    button(page, "white 1").click()
    wire.deliver()
    expect(page.locator(".status")).to_have_text("Where does green 2 go?")


def test_a_field_that_cannot_be_written_says_why(writing):
    page, scene = writing(lambda scene: scene["sums"].get("G", 6) + sum(scene["team"][0]["whites"]) < 6)
    field(page, "7.5").click()
    reason = f"Order 7 must never fall: field 5 needs at least 6, not {scene['sums']['G']}."
    expect(page.locator(".notice")).to_have_text(reason)


def test_a_number_that_blocks_an_order_is_asked_about(writing):
    page, _ = writing(lambda scene: scene["sums"].get("B", 9) <= 3)
    field(page, "2.4").click()
    expect(page.locator("dialog")).to_contain_text("order 2 can never be finished")
    button(page, "Cancel").click()
    expect(button(page, "Undo")).to_be_disabled()
    field(page, "2.4").click()
    button(page, "Write it anyway").click()
    expect(page.locator(".order.stuck")).to_have_count(1)


def test_a_white_die_and_a_chameleon_go_into_one_number(writing):
    page, scene = writing(lambda scene: "G" in scene["sums"] and scene["team"][0]["whites"])
    (white,) = scene["team"][0]["whites"]
    button(page, "Chameleon").click()
    button(page, f"{COLOURS['G']} sum").click()
    button(page, f"white {white}").click()
    expect(field(page, "1.1")).to_have_accessible_name(
        re.compile(f"write {scene['sums']['G'] + white} with a chameleon")
    )
    field(page, "1.1").click()
    button(page, "Done").click()
    caught_up(page, 5)
    assert view_of(page)["moves"][3] == f"1 write G+W{white} 1.1 chameleon"


def test_a_field_that_needs_white_dice_takes_the_least_that_will_do(server, device):
    page = device(server.url)
    open_table(page, "safehouse", ["human"], ["1 throw GWW", "dice G4 W2 W5", "1 keep"], real_dice=True)
    expect(field(page, "7.5").locator(".boost")).to_have_text("+2")
    expect(field(page, "1.2").locator(".boost")).to_have_count(0)
    field(page, "7.5").click()
    button(page, "Done").click()
    caught_up(page, 5)
    assert view_of(page)["moves"][3] == "1 write G+W2 7.5"


def test_all_dice_are_picked_to_begin_with(server, device):
    page = device(server.url)
    open_table(page, "safehouse", ["human"])
    expect(button(page, "Throw all 10")).to_be_visible()
    expect(page.locator(".risk, .lid")).to_have_count(0)
    button(page, "Throw all 10").click()
    caught_up(page, 2)
    assert view_of(page)["moves"][0] == "1 throw RRGGBBYYWW"


def test_the_rollers_last_choice_is_picked_again_and_so_are_the_pursuers_for_a_reroll(server, device):
    page = device(server.url)
    moves = ["1 throw RGW", "dice R1 G1 W1", "1 keep", "1 done", "1 recall"]
    open_table(page, "safehouse", ["human"], moves, real_dice=True)
    expect(page.locator(".status")).to_have_text("The same dice as last time?")
    button(page, "Throw 3 dice").click()
    page.wait_for_selector(".faces")
    page.keyboard.type("266")
    button(page, "That is the throw").click()
    expect(page.locator(".dock .primary")).to_contain_text("Keep")
    button(page, "Reroll").click()
    caught_up(page, 8)
    assert view_of(page)["moves"][5:] == ["1 throw RGW", "dice R2 Gx Wx", "1 reroll Gx Wx"]


def test_the_risk_of_a_throw_is_exact_and_a_forced_step_plays_itself(server, device):
    data = getaway.new("safehouse").state.set.to_data() | {"pursuer": 13, "ignores": 0, "rerolls": 0}
    page = device(server.url)
    open_table(page, "safehouse", ["human"], set=data)
    button(page, "Pick none").click()
    for colour in ("red", "green", "blue"):
        button(page, colour).first.click()
    expect(page.locator(".risk b")).to_have_text("7%")  # Two or three pursuers on three dice: 16 in 216.
    button(page, "Throw").click()
    caught_up(page, 3)
    assert view_of(page)["moves"][2] == "1 keep"


def test_a_bot_roller_only_proposes(server, device):
    page = device(server.url)
    open_table(page, "safehouse", ["normal", "human"])
    expect(page.locator(".status")).to_have_text("Lynx suggests throwing these dice. You decide.")
    _, view = next_decision([page])
    expect(page.locator(".die-button[aria-pressed=true]")).to_have_count(len(view["proposal"].split()[2]))
    assert take_turn(page, view, Random(0))[0].startswith("1 throw")
