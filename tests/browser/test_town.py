"""What the Jailbreak board shows of a game: its people, its log, its endings, and a town too large for a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.elsewhere import post
from tests.browser.playing import button, caught_up, centre, open_table, view_of
from tests.web.client import Device

IPHONE = {"width": 390, "height": 664}


@pytest.fixture
def town(server, device):
    """Gives the page of two people with open hands, who have laid one kind of card on some places."""

    def start(face, places=(), size=(8, 7), count=20, players=2, viewport=IPHONE, **options):
        page = device(server.url, viewport, **options)
        deck = {"game": "jailbreak", "name": "test", "width": size[0], "length": size[1], "cards": {face: count}}
        moves = [f"{turn % 2 + 1} lay {face} {place}" for turn, place in enumerate(places)]
        open_table(page, "jailbreak", ["human"] * players, moves, set=deck, open_hands=True)
        return page

    return start


def lay(page, place):
    page.locator(f"[data-cell='{place}']").click()
    button(page, "Lay").click()


def in_frame(page, selector):
    frame, box = page.locator(".map").bounding_box(), page.locator(selector).bounding_box()
    return all(
        frame[start] <= box[start] and box[start] + box[length] <= frame[start] + frame[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


def test_a_long_town_stays_readable_and_all_of_it_can_be_reached(town):
    page = town("14-26-35", ["0,-1", "0,-2", "0,1", "0,2"])
    top, bottom = "[data-cell='0,-3']", "[data-cell='0,3']"
    expect(page.locator(".room")).to_contain_text("Room to build")
    assert page.locator(".jail .ground").bounding_box()["width"] >= 46
    assert (in_frame(page, bottom), in_frame(page, top)) == (True, False)  # Convict 4 ran last.
    assert_accessible(page)

    button(page, "Show convict 1").click()
    assert in_frame(page, top)
    page.set_viewport_size({"width": 390, "height": 640})
    page.locator(top).click()
    assert in_frame(page, ".ghost-card .rim")
    button(page, "Show the whole town").click()
    assert (in_frame(page, bottom), in_frame(page, top)) == (True, True)
    button(page, "Close up").click()
    assert not in_frame(page, top)

    post(page, "moves", move="1 lay 14-26-35 0,-3", id="far")
    expect(page.locator(".ticker")).to_have_text("Player 1 lays a road and moves No. 1 on.")
    assert in_frame(page, "[data-cell='0,-4']")


@pytest.mark.parametrize(
    ("face", "line", "convicts", "officers"),
    [
        ("14-26s-35", "Player 1 lays a barrier, stops No. 2, and moves No. 3 on.", ["2"], 1),
        ("14-23-56", "Player 1 lays a road and runs No. 2 into No. 3.", ["2", "3"], 0),
    ],
)
def test_the_end_of_a_run_is_acted_out_and_told(town, face, line, convicts, officers):
    page = town(face, reduced_motion="no-preference")
    lay(page, "1,0")
    expect(page.locator(".ticker")).to_have_text(line)
    expect(page.locator(".fate.stopped .convict")).to_have_text(convicts)
    expect(page.locator(".fate .officer")).to_have_count(officers)
    expect(page.locator("[data-figure='2']")).to_be_hidden()


def test_a_way_that_is_plainly_best_needs_only_confirming(town):
    page = town("126-345", size=(3, 7))  # One way from 1,0 leaves the town.
    lay(page, "1,0")
    expect(page.locator(".status")).to_contain_text("No. 2 escapes! Confirm, or tap another way.")
    assert len(view_of(page)["moves"]) == 3
    button(page, "Run").click()
    caught_up(page, 4)
    expect(page.locator(".ticker")).to_have_text("Player 1 picks a way and lets No. 2 escape.")
    expect(page.locator(".end-mark.option[aria-pressed=true]")).to_have_count(1)

    other = page.locator(".end-mark.option[aria-pressed=false]")
    label, (x, y) = other.get_attribute("aria-label"), centre(other)
    page.touchscreen.tap(x, y + 26)  # Just beside it.
    expect(page.locator(".end-mark.option[aria-pressed=true]")).to_have_attribute("aria-label", label)


def test_a_round_and_the_match_end_with_a_picture_of_their_score(town):
    page = town("1-2-3-4-5-6", ["1,0"], count=2)
    lay(page, "0,1")
    expect(page.locator(".finale .cell-window.lit")).to_have_count(3)
    expect(page.locator(".finale .convict")).to_have_text(["1", "5", "6"])
    assert_accessible(page)
    button(page, "Next round").click()
    expect(page.locator(".finale")).to_have_count(0)
    for move in ("2 lay 1-2-3-4-5-6 1,0", "1 lay 1-2-3-4-5-6 -1,0"):
        post(page, "moves", move=move, id=move)
    expect(page.locator(".finale .step + text")).to_have_text(["4", "3"])
    expect(page.locator(".finale .step.won + text")).to_have_text("4")


def test_the_six_cards_of_the_police_are_large_on_every_screen(town):
    page = town("14-26-35", ["1,0"], players=3)
    expect(page.locator(".hand-card")).to_have_count(6)
    for width, height, least in ((390, 664, 56), (844, 340, 48), (1024, 768, 60)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(".hand-card").last.bounding_box()["width"] > least
        expect(button(page, "Lay")).to_be_in_viewport(ratio=1)
        expect(page.locator(".stock")).to_be_in_viewport(ratio=1)


def test_a_finger_puts_a_card_down_the_better_way_up_unless_the_player_has_turned_it(town):
    page = town("146-2-35")
    left, right, status = (page.locator(name) for name in ("[data-cell='-1,0']", "[data-cell='1,0']", ".status"))
    expect(left).to_have_accessible_name(re.compile("dead end"))
    left.tap()
    expect(status).to_contain_text("No. 6 runs on.")
    right.tap()
    expect(status).to_contain_text("No. 3 runs on.")
    button(page, "Turn").tap()
    left.tap()
    right.tap()
    expect(status).to_contain_text("No. 3 is stopped in a dead end.")
    assert len(view_of(page)["moves"]) == 2


def test_convicts_leave_the_roads_in_sight_in_a_small_picture_of_the_town(town):
    page = town("14-26-35", ["0,-1", "0,-2", "0,1", "0,2"])
    button(page, "Show the whole town").click()
    jail, head = (page.locator(name).bounding_box() for name in (".jail .ground", "[data-figure='2'] .convict .person"))
    assert jail["width"] < 40
    assert head["x"] > jail["x"] + jail["width"] - 1

    page.locator("[data-cell='1,0']").click()
    expect(page.locator(".status")).to_have_text("No. 2 and 3 run on.")
    head = page.locator("[data-figure='2'] .convict .person").bounding_box()
    assert head["x"] + head["width"] < jail["x"] + jail["width"] + 4  # It has stepped back from the tried card.


def test_the_chat_is_in_view_beside_the_town_on_a_tablet(server, device):
    page = device(server.url, {"width": 1024, "height": 768})
    open_table(page, "jailbreak", ["human", "open"])
    Device(server, view_of(page)["id"]).join()
    post(page, "start")
    for number in range(4):
        post(page, "chat", text="Hello", id=str(number))
    expect(page.locator(".side .chat li")).to_have_count(4)
    expect(page.locator(".side .chat input")).to_be_in_viewport(ratio=1)
