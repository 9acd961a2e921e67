"""What the Jailbreak board shows of a game: its people, its log, its endings, and a town too large for a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.elsewhere import post
from tests.browser.playing import button, caught_up, open_table, view_of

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


def test_the_six_cards_of_the_police_are_large_on_a_tablet(town):
    page = town("14-26-35", ["1,0"], players=3, viewport={"width": 1024, "height": 768})
    expect(page.locator(".hand-card")).to_have_count(6)
    assert page.locator(".hand-card").last.bounding_box()["width"] > 60
