"""Trying, laying and running on the Jailbreak board, with decks of one card so that the hands are known."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.elsewhere import post
from tests.browser.playing import button, caught_up, centre, open_table, view_of
from tests.browser.wire import Wire


@pytest.fixture
def holding(server, device):
    """Gives the page of two people on one device, with the first one's cards uncovered."""

    def start(face, moves=(), size=(8, 7), count=8, **options):
        page = device(server.url, DESKTOP, **options)
        deck = {"game": "jailbreak", "name": "test", "width": size[0], "length": size[1], "cards": {face: count}}
        open_table(page, "jailbreak", ["human", "human"], moves, set=deck)
        button(page, "Show my cards").click()
        return page

    return start


def cell(page, place):
    return page.locator(f"[data-cell='{place}']")


def test_a_ghost_shows_each_run_and_nothing_is_laid_before_it_is_confirmed(holding):
    page = holding("14-26s-35")
    cell(page, "1,0").click()
    expect(page.locator(".status")).to_have_text("No. 2 is stopped at a barrier. No. 3 runs on.")
    button(page, "Turn").click()
    expect(page.locator(".status")).to_have_text("No. 2 runs on. No. 3 is stopped at a barrier.")
    expect(page.locator(".trail.certain.stopped")).to_have_count(1)
    assert len(view_of(page)["moves"]) == 2

    button(page, "Lay").click()
    caught_up(page, 3)
    assert view_of(page)["moves"][2] == "1 lay 14-26-35s 1,0"


def test_a_card_is_tried_and_laid_at_once_though_its_preview_is_slow(server, device):
    page = device(server.url)
    wire = Wire(page, "pick")
    view = open_table(page, "jailbreak", ["human", "human"])
    assert wire.untaken == []  # Even the question would name a covered card.
    button(page, "Show my cards").click()
    assert wire.take()["piece"] == view["scene"]["hands"]["1"][0][0]
    prompt = page.locator(".status").inner_text()
    cell(page, "0,1").click()
    expect(page.locator(".ghost-card.placed")).to_have_count(1)
    expect(page.locator(".status")).to_have_text(prompt)  # It does not claim that nobody would run.
    wire.deliver()
    expect(page.locator(".status")).to_contain_text("4")
    button(page, "Lay").click()
    expect(page.locator(".town .laid")).to_have_count(1)


def test_cards_that_are_only_leafed_through_are_not_asked_about(server, device):
    page = device(server.url)
    wire = Wire(page, "pick")
    view = open_table(
        page, "jailbreak", ["human", "human"], suits=lambda scene: len({*map(str, scene["hands"]["1"])}) == 3
    )
    button(page, "Show my cards").click()
    wire.take()
    page.locator(".hand-card").evaluate_all(
        """async ([, second, third]) => {
          second.click();
          while (second.ariaPressed !== "true") await null;
          third.click();
        }"""
    )
    assert wire.take()["piece"] == view["scene"]["hands"]["1"][2][0]


def test_a_card_can_be_dragged(holding):
    page = holding("14-26-35")
    page.locator(".hand-card").last.drag_to(cell(page, "0,1"))
    expect(page.locator(".status")).to_have_text("No. 4 runs on.")
    button(page, "Lay").click()
    caught_up(page, 3)
    assert view_of(page)["moves"][2] == "1 lay 14-26-35 0,1"


def test_a_place_that_takes_no_card_says_why(holding):
    page = holding("14-26-35")
    page.mouse.click(centre(cell(page, "1,0"))[0], centre(cell(page, "0,1"))[1])
    expect(page.locator(".notice")).to_have_text("A card must share a side with one that already lies.")


def test_a_junction_is_asked_about(holding):
    page = holding("126-345")
    cell(page, "0,1").click()
    button(page, "Lay").click()
    expect(page.locator(".end-mark.option")).to_have_count(2)
    ends = sorted(page.locator(".end-mark.option").all(), key=centre)
    ends[0].click()
    button(page, "Run").click()
    caught_up(page, 4)
    assert view_of(page)["moves"][3] == "1 run 4 -1,1:2"


def test_a_way_tapped_on_the_tried_card_is_not_asked_about_again(holding):
    page = holding("126-345")
    cell(page, "0,1").click()
    expect(page.locator(".end-mark.way")).to_have_count(2)
    sorted(page.locator(".end-mark.way").all(), key=centre)[0].click()
    expect(page.locator(".status")).to_have_text("No. 4 runs on.")
    button(page, "Lay").click()
    caught_up(page, 4)
    assert view_of(page)["moves"][2:4] == ["1 lay 126-345 0,1", "1 run 4 -1,1:2"]


def test_a_way_is_forgotten_when_the_card_moves(holding):
    page = holding("126-345")
    cell(page, "0,1").click()
    page.locator(".end-mark.way").first.click()
    cell(page, "0,-1").click()
    button(page, "Lay").click()
    expect(page.locator(".end-mark.option")).to_have_count(2)


def test_a_choice_that_changes_nothing_is_not_asked_about(holding):
    page = holding("1-236-4-5", size=(3, 3))  # Both ways on from 1,0 cross the border.
    expect(page.locator(".border")).to_have_count(2)
    cell(page, "1,0").click()
    button(page, "Lay").click()
    caught_up(page, 4)
    assert view_of(page)["scene"]["town"]["figures"][1] == "escaped"


def test_the_town_is_panned_zoomed_and_fitted_again(holding):
    page = holding("14-26-35")
    jail = page.locator(".town .jail")
    fitted = jail.bounding_box()
    page.mouse.move(*centre(jail))
    page.mouse.wheel(0, -100)
    page.mouse.down()
    page.mouse.move(centre(jail)[0] + 90, centre(jail)[1], steps=3)
    page.mouse.up()
    assert jail.bounding_box()["width"] > fitted["width"]
    assert centre(jail)[0] > fitted["x"] + fitted["width"] / 2 + 50
    expect(page.locator(".notice")).to_have_count(0)
    page.get_by_label("Show the whole town").click()
    assert jail.bounding_box() == pytest.approx(fitted)


def test_the_unseen_cards_leave_out_the_own_hand(holding):
    page = holding("14-26-35", count=10)
    page.locator(".stock").click()
    expect(page.locator(".unseen-cards li")).to_have_text(["\N{MULTIPLICATION SIGN}7"])


def test_the_end_of_a_round_stays_on_show(holding):
    moves = [f"{seat} lay 1-2-3-4-5-6 {place}" for seat, place in ((1, "1,0"), (2, "-1,0"), (1, "0,1"))]
    page = holding("1-2-3-4-5-6", moves)
    cell(page, "0,-1").click()
    button(page, "Lay").click()
    expect(page.locator(".status")).to_have_text("Round 1 is over: 6 of 6 stopped.")
    expect(page.locator(".town .laid")).to_have_count(4)
    button(page, "Next round").click()
    expect(page.locator(".town .laid")).to_have_count(0)
    expect(page.locator(".round-facts")).to_contain_text("To beat: 6")


def test_the_end_of_a_round_is_not_mixed_with_the_next(holding):
    moves = [f"{seat} lay 1-2-3-4-5-6 {place}" for seat, place in ((1, "1,0"), (2, "-1,0"), (1, "0,1"))]
    page = holding("1-2-3-4-5-6", moves)
    cell(page, "0,-1").click()
    button(page, "Lay").click()
    expect(page.locator(".interval")).to_be_visible()
    made = len(post(page, "moves", move="2 lay 1-2-3-4-5-6 1,0", id="on")["moves"])
    caught_up(page, made)
    expect(page.locator(".ticker")).to_contain_text("Round 1 is over")
    expect(page.locator(".players .score")).to_have_text(["0", "6"])

    post(page, "take-back", after=made, id="back")
    expect(page.locator(".round-facts")).to_contain_text("Round 2")
    expect(page.locator(".curtain")).to_be_visible()


def test_a_card_that_is_taken_back_leaves_no_way_agreed(holding):
    page = holding("126-345")
    cell(page, "0,1").click()
    page.locator(".end-mark.way").first.click()
    button(page, "Lay").click()
    caught_up(page, 4)
    while (view := view_of(page))["take_back"]:
        post(page, "take-back", after=len(view["moves"]), id=f"back {view['corrections']}")
    expect(page.locator(".town .laid")).to_have_count(0)
    button(page, "Show my cards").click()
    expect(page.locator(".ghost-card.placed")).to_have_count(0)
    cell(page, "0,1").click()
    button(page, "Lay").click()
    expect(page.locator(".end-mark.option")).to_have_count(2)


def test_a_card_whose_move_was_refused_is_covered_and_still_in_its_place(holding):
    page = holding("14-26-35", refusals=True)
    wire = Wire(page)
    cell(page, "0,1").click()
    button(page, "Lay").click()
    wire.take()
    wire.refuse("busy")
    expect(page.locator(".notice")).to_be_visible()
    expect(page.locator(".hand-card, .ghost-card")).to_have_count(0)
    button(page, "Show my cards").click()
    expect(page.locator(".status")).to_have_text("No. 4 runs on.")


def test_resigning_in_the_middle_of_a_round_clears_the_tried_card(holding):
    page = holding("14-26-35", ["1 lay 14-26-35 0,1"])
    cell(page, "1,0").click()
    post(page, "resign", id="enough")
    expect(page.locator(".result")).to_be_visible()
    expect(page.locator(".ghost-card, .cell")).to_have_count(0)
    expect(page.locator(".town .laid")).to_have_count(1)
