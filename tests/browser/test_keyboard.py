"""Playing with no pointer, and what a screen reader is told meanwhile."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.conftest import DESKTOP
from tests.browser.playing import COLOURS, button, caught_up, centre, open_table, view_of
from tests.browser.wire import Wire

LISTEN = """
window.heard = [];
new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  heard.push(...added.filter((node) => node.parentElement?.role === "log").map((node) => node.textContent));
}).observe(document, { childList: true, subtree: true });
"""
READY = """(before) => {
  const step = document.querySelector(".table")?.dataset.step;
  if (document.querySelector(".result")) return "over";
  if (document.querySelector("dialog")) return "asked";
  return step !== before && document.activeElement.matches("[data-start]:focus-visible") && step;
}"""


@pytest.fixture
def page(server, device):
    page = device("about:blank", DESKTOP)
    page.add_init_script(LISTEN)
    page.goto(server.url)
    page.wait_for_selector(".game-card")
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def heard(page):
    return " ".join(page.evaluate("heard"))


def focused(page):
    return page.locator(":focus-visible")


def tab_to(page, selector):
    for _ in range(30):
        press(page, "Tab")
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"Tab does not reach {selector}")


def place_name(x, y):
    across, along = f"{abs(x)} {'left' if x < 0 else 'right'}", f"{abs(y)} {'up' if y < 0 else 'down'}"
    return " ".join([across] * (x != 0) + [along] * (y != 0))


def telling(event):
    """A pattern for what must be said of an event."""
    kind = event["type"]
    if kind == "dice":
        return ".+?".join(f"{COLOURS[colour]} {face.replace('x', 'pursuer')}" for colour, face in event["dice"])
    if kind == "write":
        return f"{COLOURS[event['colour']]} {event['value']} into order {event['order']}, field {event['field']}"
    if kind == "lay":
        return f"a card on place {place_name(*event['cell'])}: (road|junction|dead end)"
    if kind == "run":
        return rf"No\.\s{event['figure']} .+?[Pp]lace {place_name(*event['path'][-1][:2])}"
    patterns = {
        "turn": "Turn {turn}:",
        "throw": r"throws? \d+ di",
        "reroll": "rerolls? ",
        "ignore": "ignores? {pursuers} ",
        "pursuer": "pursuer [^.]*to {to}",
        "order": "order {order} and runs? to {to}",
        "safe": "in the safehouse",
        "pass": "nothing",
        "continue": "stay in the lid",
        "recall": "are recalled",
        "won": "Everyone is safe",
        "lost": "Caught!",
        "deal": "gets? {count} card",
        "round": "Round {round} is over: {stopped} of 6",
    }
    return patterns[kind].format(**event)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["safehouse", "jailbreak"])
def test_a_game_is_played_to_its_end_by_keyboard_and_every_event_is_told(page, game):
    tab_to(page, f".game-card.{game} .primary")
    press(page, "Enter")
    page.wait_for_selector(".table")
    known = len(view_of(page)["moves"])

    # After each step the focus is on what comes next, and shows, so Enter alone gets through a game.
    step = None
    while (state := page.wait_for_function(READY, arg=step).json_value()) != "over":
        if state == "asked":
            expect(button(page, "Cancel")).to_be_focused()
            press(page, "Escape", "f")
        else:
            step = state
            press(page, "Enter")

    view = view_of(page)
    assert view["over"]
    caught_up(page, len(view["moves"]))
    expect(focused(page)).to_have_class("result")
    expect(page.locator(".rung-result")).to_be_visible()
    tab_to(page, ".dock .primary")
    expect(focused(page)).to_have_text(re.compile("^Next ") if view["ladder"]["stars"] else "Play again")
    events = [event for entry in view["log"][known:] for event in entry["events"]]
    assert len(events) > 20
    rest = heard(page)
    for event in events:
        told = re.search(telling(event), rest)
        assert told, f"{event} was not told: {rest[:300]}"
        rest = rest[told.end() :]
    assert_accessible(page)


def throw_with_real_dice(page):
    """Red 2 and 3, blue 4, white 1."""
    open_table(page, "safehouse", ["human"], real_dice=True)
    press(page, "a", "r", "r", "b", "w")
    expect(focused(page)).to_have_text("Throw 4 dice")
    press(page, "Enter")
    page.wait_for_selector(".faces")
    press(page, "2", "3", "4", "1", "Enter")
    expect(focused(page)).to_contain_text("Keep")


def test_a_chosen_safehouse_turn_takes_a_few_keys(page):
    throw_with_real_dice(page)
    press(page, "b")
    expect(focused(page)).to_contain_text("Reroll")
    press(page, "b", "Enter")
    expect(focused(page)).to_have_accessible_name("Field 1, red empty, write 5")

    press(page, "Enter")
    expect(page.locator(".field.fresh")).to_have_count(1)
    press(page, "Backspace")
    expect(page.locator(".field.fresh")).to_have_count(0)
    press(page, "3", "3", "w")
    expect(focused(page)).to_have_accessible_name("Field 3, red empty, write 6")
    press(page, "Enter")
    expect(focused(page)).to_have_accessible_name("Field 1, blue empty, at most 6, write 4")
    press(page, "ArrowDown", "ArrowUp", "Enter")
    expect(focused(page)).to_have_text("Done")
    press(page, "f")
    caught_up(page, 6)

    assert view_of(page)["moves"] == [
        *("1 throw RRBW", "dice R2 R3 B4 W1", "1 keep"),
        *("1 write R+W1 3.3", "1 write B 3.1", "1 done"),
    ]
    assert "Pencilled in: red 5 in order 1, field 1. Order 1, field 1 is empty again." in heard(page)


def test_the_safehouse_position_is_told_and_follows_a_late_answer(page):
    throw_with_real_dice(page)
    assert "The pursuer is on field 1, 15 behind. You are on 16. Sums: red 5 and blue 4." in heard(page)
    press(page, "Enter")
    page.wait_for_selector(".writing")
    wire = Wire(page, "preview")
    press(page, "Enter")
    wire.take()
    press(page, "p")
    words = page.get_by_role("dialog", name="The position in words")
    expect(words).to_contain_text("Dice left: green, green, blue, yellow, yellow, and white.")
    wire.deliver()
    expect(words).to_contain_text(
        "Order 1, all the same, 3 steps, open: red 5; green empty, only 5; blue empty, only 5."
    )
    press(page, "Escape")
    expect(focused(page)).to_have_class(re.compile("target"))


def lay_table(page, face):
    deck = {"game": "jailbreak", "name": "test", "width": 8, "length": 7, "cards": {face: 8}}
    open_table(page, "jailbreak", ["human", "human"], set=deck)
    press(page, "ArrowDown")
    expect(focused(page)).to_have_text("Show my cards")
    press(page, "Enter")


def test_arrow_keys_carry_a_card_through_the_town(page):
    lay_table(page, "14-26s-35")
    expect(focused(page)).to_have_accessible_name(re.compile("Place 1 left, in front of convicts 5 and 6"))
    press(page, "ArrowDown")
    expect(focused(page)).to_have_accessible_name(
        "Place 1 down, in front of convict 4. No. 4 runs up to place 2 down, top end."
    )
    assert centre(page.locator(".ghost-card .rim")) == pytest.approx(centre(focused(page)), abs=1)
    press(page, "Enter")
    expect(focused(page)).to_have_text("Lay the card")
    press(page, "Escape", "ArrowRight", "2", "t")
    expect(focused(page)).to_have_accessible_name(re.compile(r"Place 1 right.*No\.\s3 is stopped at a barrier"))
    assert "Card 2 in hand: road from top to bottom;" in page.evaluate("heard.at(-1)")
    press(page, "Enter", "Enter")
    caught_up(page, 3)
    assert view_of(page)["moves"][2] == "1 lay 14-26-35s 1,0"

    press(page, "p")
    words = page.get_by_role("dialog")
    expect(words).to_contain_text("No. 2 faces place 2 right, upper left end.")
    expect(words).to_contain_text("Convict 3 is stopped.")
    expect(words).to_contain_text("On place 1 right: road from top to bottom;")
    expect(words).not_to_contain_text("in hand")  # The curtain is down.


def test_the_ways_at_a_junction_are_told_apart(page):
    lay_table(page, "126-345")
    press(page, "ArrowDown", "Enter", "Enter")
    expect(page.locator(".end-mark.option")).to_have_count(2)
    press(page, "ArrowRight")
    expect(focused(page)).to_have_accessible_name("No. 4 runs up to place 1 right 1 down, upper left end.")
    press(page, "ArrowLeft")
    expect(focused(page)).to_have_accessible_name("No. 4 runs up to place 1 left 1 down, upper right end.")
    press(page, "Enter", "Enter")
    caught_up(page, 4)
    assert view_of(page)["moves"][3] == "1 run 4 -1,1:2"


def test_a_held_key_presses_once_and_shortcuts_can_be_turned_off(page):
    open_table(page, "safehouse", ["human"])
    press(page, "r")
    page.keyboard.down("Enter")
    expect(focused(page)).to_contain_text("Keep")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")

    pursuers = page.locator(".throw .pursuer").count()
    press(page, "?")
    page.get_by_role("radio", name="On").press("ArrowRight")
    press(page, "Escape", "r")
    expect(page.locator(".throw .chosen")).to_have_count(pursuers)
    assert len(view_of(page)["moves"]) == 2


def test_a_new_screen_begins_at_its_heading(page):
    tab_to(page, "a[href='#/more']")
    press(page, "Enter")
    expect(page.get_by_role("heading", name="More")).to_be_focused()
    tab_to(page, "a[href='#/sets/safehouse']")
    press(page, "Enter")
    expect(page.get_by_role("heading", name="Safehouse: your own sets")).to_be_focused()
    assert page.evaluate("scrollY") == 0


def test_the_settings_and_more_are_worked_by_keyboard(page):
    tab_to(page, ".masthead .icon-button")
    press(page, "Enter")
    tab_to(page, "[role=switch][aria-checked=true]")
    press(page, "Space")
    expect(focused(page)).to_have_text(re.compile("remarks"))
    expect(focused(page)).not_to_be_checked()
    press(page, "Escape")
    tab_to(page, "a[href='#/more']")
    press(page, "Enter")
    page.wait_for_selector(".more")
    tab_to(page, "a[href='#/me']")
    press(page, "Enter")
    expect(page.get_by_label("Back")).to_have_attribute("href", "#/more")
    page.get_by_label("Back").press("Enter")
    page.wait_for_selector(".more")
    tab_to(page, "input[type=file]")
