"""Hints, odds, the review and real dice."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.conftest import DESKTOP
from tests.browser.playing import button, card, caught_up, fetch, open_table, pick_dice, set_up, view_of

EXAMPLES = Path(__file__).parents[1] / "examples"
COMPILING = 240_000  # On a new machine the first use of each expert compiles it.
HINT_COVERS_NOTHING = """() => {
  const [scores, map, card, hint] = [".players", ".map", ".ghost-card .rim", ".hint"].map((selector) =>
    document.querySelector(selector).getBoundingClientRect());
  return scores.bottom <= card.top && card.bottom <= map.bottom && map.bottom <= hint.top;
}"""


def ask_for_hint(page):
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".hint .chip").first).to_be_visible(timeout=COMPILING)


def test_a_safehouse_hint_picks_the_dice_and_pencils_in_the_whole_turn(server, device):
    page = device(server.url)
    open_table(page, "safehouse", ["human"])
    ask_for_hint(page)
    expect(page.locator(".hint .chip")).to_have_text([re.compile(r"\d%"), *[re.compile(r"\d%|as good|field")] * 2])
    expect(page.locator(".hint p")).to_contain_text(re.compile(r"^Throw (all )?\d+ dice"))
    page.locator(".hint .chip").nth(1).click()
    expect(page.locator(".hint small")).to_contain_text(re.compile("^(Just as good|Weaker)"))
    assert_accessible(page)
    expect(page.locator(".die-button[aria-pressed=true]").first).to_be_visible()
    assert view_of(page)["moves"] == []

    open_table(
        page, "safehouse", ["human"], ["1 throw RRGGBBYYWW", "1 keep"], suits=lambda scene: len(scene["sums"]) == 4
    )
    ask_for_hint(page)
    expect(page.locator(".field.fresh").first).to_be_visible()
    expect(page.locator(".status")).to_have_text("Tap Done to play it this way.")
    pencilled = {field.get_attribute("data-field") for field in page.locator(".field.fresh").all()}
    button(page, "Done").click()
    expect(page.locator(".hint")).to_have_count(0)
    assert {move.split()[3] for move in view_of(page)["moves"] if "write" in move} == pencilled
    assert len(fetch(page, "/record").json()["hints"]) == 1


def test_a_jailbreak_hint_and_its_alternatives_lie_on_the_board(server, device):
    page = device(server.url, locale="de")
    open_table(page, "jailbreak", ["human", "easy"])
    page.get_by_role("button", name="Tipp").click()
    expect(page.locator(".hint .chip")).to_have_count(3, timeout=COMPILING)
    expect(page.locator(".hint p")).to_contain_text(re.compile("Nr|Karte|Stadt|anlegen"))
    best = page.locator(".ghost-card").evaluate("card => card.outerHTML")
    page.locator(".hint .chip").nth(1).click()
    assert page.locator(".ghost-card.placed").evaluate("card => card.outerHTML") != best
    page.set_viewport_size({"width": 390, "height": 664})
    page.wait_for_function(HINT_COVERS_NOTHING)
    button(page, "Anlegen").click()
    caught_up(page, 3)


def test_hints_are_off_between_opponents_unless_they_are_turned_on(server, device):
    page = device(server.url)
    set_up(page, "jailbreak", ["human", "human"])
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)

    page.get_by_label("Back").click()
    button(card(page, "jailbreak"), "Pass and play").click()
    page.get_by_text("More settings").click()
    page.get_by_role("radio", name="On").check()
    button(page, "Start").click()
    expect(page.get_by_role("button", name="Hint")).to_be_visible()


def test_the_odds_meter_is_optional_and_follows_the_game(server, device):
    page = device(server.url)
    open_table(page, "safehouse", ["human"], difficulty="master")
    expect(page.locator(".odds")).to_have_count(0)
    page.get_by_label("Menu").click()
    button(page, "Settings").click()
    page.get_by_role("switch", name="Odds meter").click()
    page.keyboard.press("Escape")
    meter = page.locator(".odds:not(.outdated) b")
    expect(meter).to_be_visible(timeout=COMPILING)
    assert_accessible(page)
    at_first = int(meter.inner_text().strip("%"))

    pick_dice(page, ["red"])  # A single die wastes the turn.
    button(page, "Throw").click()
    caught_up(page, 2)
    expect(meter).to_have_text(f"{fetch(page, '/odds').json()['value']:.0%}")
    assert int(meter.inner_text().strip("%")) < at_first


@pytest.mark.slow
@pytest.mark.parametrize("example", ["safehouse-2-players-lost-late", "jailbreak-leaflet-story"])
def test_an_uploaded_record_is_reviewed_and_tried_again(server, device, example):
    page = device(f"{server.url}/#/more", DESKTOP)
    page.locator("input[type=file]").set_input_files(EXAMPLES / f"{example}.json")
    expect(page.locator(".verdict")).to_be_visible(timeout=COMPILING)
    review = fetch(page, "/review").json()
    worst = review["steps"][review["key"][0]]
    for seat in (3 - worst["seat"], worst["seat"]):
        page.get_by_role("group", name="Review for").get_by_role("radio").nth(seat - 1).check()
        own = review["summaries"][seat - 1]
        expect(page.locator(".verdict")).to_have_text(own["verdict"]["en"])
        expect(page.locator(".decision")).to_have_count(len(own["mistakes"][:3]))
    expect(page.locator(".totals")).to_be_hidden()
    page.get_by_text("Details").click()
    expect(page.locator(".totals")).to_be_visible()

    box = page.locator(".plot").bounding_box()
    page.mouse.click(box["x"] + box["width"] - 1, box["y"] + 10)
    caught_up(page, review["steps"][-1]["first"] - 2)

    decision = page.locator(".decision").first
    expect(decision.locator(".played .option-picture")).not_to_be_empty()
    button(decision, "Show the better move").click()
    expect(decision).to_contain_text(worst["better"]["reason"]["en"])
    assert_accessible(page)

    button(decision, "Go there").click()
    expect(page.locator(".status")).to_contain_text("about to make a mistake")
    page.locator(".replay-controls").get_by_label("One move on").click()
    expect(page.locator(".status")).not_to_contain_text("about to")

    page.set_viewport_size({"width": 844, "height": 340})
    stage, dock, plot = (page.locator(part).bounding_box() for part in (".stage", ".dock", ".plot"))
    assert stage["height"] == 340
    assert stage["x"] + stage["width"] <= dock["x"]
    assert min(mark.bounding_box()["y"] for mark in page.locator(".plot .rank").all()) >= plot["y"]

    button(decision, "Try it again").click()
    expect(page.locator(".dock.my-move")).to_be_visible()
    view = view_of(page)
    assert len(view["moves"]) >= worst["first"] - 1
    assert view["acts_for"] == [worst["seat"]]
    assert view["proposal"] is None
    # A throw begins with all dice picked, and any other decision with none.
    advised = ".pool [aria-pressed=false], .thrown.chosen"
    expect(page.locator(f".hint, .ghost-card.placed, {advised}")).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "moves", "confirm"),
    [
        ("safehouse", ["1 throw RGBYWW", "dice R4 G4 B2 Y1 W2 W5", "1 keep", "1 done"], "Done"),
        (
            "jailbreak",
            ["deal 1 14-26-35 14-25-36 14s-26s-35s", "deal 2 126-345 14-26-35 14-26-35", "1 lay 14s-26s-35s 1,0"],
            "Lay",
        ),
    ],
)
def test_my_mistakes_are_dealt_again(server, device, tmp_path, game, moves, confirm):
    record = {"format": 1, "game": game, "players": ["A", "B"], "bots": [None, "easy"], "moves": moves}
    (tmp_path / "game.json").write_text(json.dumps(record))
    page = device(f"{server.url}/#/more")
    page.locator("input[type=file]").set_input_files(tmp_path / "game.json")
    page.get_by_role("link", name="Learn from my mistakes").click(timeout=COMPILING)
    expect(page.locator(".guide")).to_contain_text("Find a better move")
    page.get_by_label("Show the better move").click()
    expect(page.locator(".field.fresh, .ghost-card.placed").first).to_be_visible()
    button(page, confirm).click()
    expect(page.locator(".guide.good")).to_be_visible()
    assert_accessible(page)


def test_the_wait_for_the_coach_is_explained(server, device):
    page = device(server.url)
    page.route("**/hint", lambda route: route.fulfill(json={"ready": False, "compiling": True}))
    open_table(page, "safehouse", ["human"])
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".hint")).to_contain_text("happens only once")


def test_a_bad_record_says_which_move_is_wrong(server, device, tmp_path):
    record = tmp_path / "bad.json"
    record.write_text(json.dumps({"format": 1, "game": "safehouse", "players": ["A"], "moves": ["1 throw W"]}))
    page = device(f"{server.url}/#/more", refusals=True)
    page.locator("input[type=file]").set_input_files(record)
    expect(page.locator(".notice")).to_contain_text("Move 1 of this record cannot be played. A throw needs")


def test_real_dice_are_tapped_in_and_a_slip_is_corrected(server, device):
    page = device(server.url)
    card(page, "safehouse").get_by_label("Choose bots").click()
    page.get_by_role("radio", name="1").check()
    page.get_by_text("More settings").click()
    page.get_by_role("radio", name="Real dice").check()
    button(page, "Start").click()
    button(page, "Pick none").click()
    for colour in ("red", "blue"):
        button(page, colour).first.click()
    button(page, "Throw").click()

    def enter(*faces):
        for face in faces:
            button(page.locator(".faces"), face).click()
        button(page, "That is the throw").click()

    enter("red 3", "blue pursuer")
    button(page, "Keep").click()
    expect(page.locator(".track")).to_have_accessible_name(re.compile("pursuer is on field 2"))
    for decision in ("keeping the throw", "the faces entered"):
        button(page, "Take back").click()
        expect(page.locator("dialog")).to_contain_text(f"This takes back {decision}")
        button(page, "Take it back").click()
        expect(page.locator(".notice")).to_contain_text(f"Taken back: {decision}")
    button(page.locator(".entered"), "blue pursuer").click()
    enter("blue 5")
    expect(page.locator(".status")).to_contain_text("No pursuer!")
    expect(page.locator(".track")).to_have_accessible_name(re.compile("pursuer is on field 1"))
    expect(page.locator(".ticker")).to_have_text("The dice show red 3 and blue 5.")
    assert view_of(page)["moves"] == ["1 throw RB", "dice R3 B5"]
    assert fetch(page, "/record").json()["real_dice"] is True
