"""What Safehouse's table shows, and that it fits the screen. The dice are real, so that each test chooses them."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing import button, open_table
from tests.browser.test_coach import COMPILING
from tests.browser.test_taking_back import with_lead

IPHONE = {"width": 390, "height": 664}
SMALL = {"width": 360, "height": 640}
NAMES = ["Großmutter", "Großvater", "Mia", "Maximilian"]
WRITING = ["1 throw RRGGBBYYWW", "dice R2 R3 G1 G3 B4 Bx Y4 Y5 W1 W5", "1 keep"]
# Those that are cut off, covered, or closer than some pixels to the side of the screen.
OUT_OF_VIEW = """(parts, margin) => parts.filter((part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const shows = (y) => part.contains(document.elementFromPoint((left + right) / 2, y));
  return left < margin || right > innerWidth - margin || !shows(top + 2) || !shows(bottom - 2);
}).map((part) => part.ariaLabel ?? part.textContent)"""


def table(page, players, moves=(), **settings):
    open_table(page, "safehouse", ["human"] * players, moves, real_dice=True, names=NAMES[:players], **settings)


def assert_in_view(page, shown, sheets=1):
    page.wait_for_selector(shown)
    expect(page.locator(".order")).to_have_count(8 * sheets)
    assert page.locator(".order, .dock .actions .button").evaluate_all(OUT_OF_VIEW, 6) == []
    assert page.locator(".stage").evaluate("(stage) => stage.scrollHeight - stage.clientHeight") <= 0
    numbers = page.locator(".track text").evaluate_all(
        """(texts) => texts.map((text) => [text.textContent, text.getBoundingClientRect()])
             .filter(([, box]) => box.height >= 9 && box.left >= 0).map(([text]) => text)"""
    )
    assert {*map(str, range(2, 18)), "40"} <= set(numbers)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_a_phone_shows_the_whole_sheet_and_the_numbers_of_the_track_in_every_phase(server, device, players):
    page = device(server.url, IPHONE, locale="de")
    table(page, players)
    assert_in_view(page, ".pool")
    cut_short = "(names) => names.filter((name) => name.scrollWidth > name.clientWidth).length"
    assert page.locator(".tab .name").evaluate_all(cut_short) == 0
    page.keyboard.type("r\n")
    assert_in_view(page, ".faces")
    page.keyboard.type("313464515\n")
    assert_in_view(page, ".thrown")
    page.keyboard.type("\n")
    for seat in range(1, players + 1):
        assert_in_view(page, f".paper.writing.seat-{seat}")
        button(page, "Fertig").click()
    assert_in_view(page, ".lid")


@pytest.mark.slow
def test_a_hint_leaves_the_sheet_and_the_track_in_view(server, device):
    page = device(server.url, IPHONE, locale="de")
    table(page, 4, WRITING[:2])
    page.keyboard.press("h")
    page.wait_for_selector(".hint .chip", timeout=COMPILING)
    assert_in_view(page, ".hint")
    assert page.locator(".hint").bounding_box()["y"] > page.locator(".paper").bounding_box()["y"]
    page.set_viewport_size(SMALL)
    expect(page.locator(".order").last).to_be_in_viewport(ratio=0.99)
    assert page.locator(".chase").bounding_box()["height"] >= 76


def test_the_lesson_for_two_leaves_a_small_phone_its_sheet_and_track(server, device):
    page = device(f"{server.url}/#/learn/safehouse/13", SMALL, locale="de")
    expect(page.locator(".order").last).to_be_in_viewport(ratio=0.99)
    assert page.locator(".chase").bounding_box()["height"] >= 76


def test_the_last_picture_leaves_the_sheets_in_view(server, device):
    page = device(server.url, SMALL, locale="de")
    table(page, 4, ["1 throw R", "dice Rx", "1 keep"], set=with_lead(1))
    for width, height, sheets in ((360, 640, 1), (844, 340, 1), (1024, 768, 4)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".last-scene")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".order")).to_have_count(8 * sheets)
        expect(page.locator(".order").last).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (768, 1024), (1366, 650)])
def test_a_tablet_or_a_laptop_shows_every_sheet_at_full_size(server, device, width, height):
    page = device(server.url, {"width": width, "height": height})
    table(page, 4, WRITING)
    assert_in_view(page, ".writing.seat-1", sheets=4)
    sizes = page.locator(".field").evaluate_all("(all) => all.flatMap((one) => [one.offsetWidth, one.offsetHeight])")
    assert min(sizes) >= 40
    page.locator(".paper.other").last.click()
    expect(page.locator(".writing.seat-4")).to_be_visible()


def test_only_the_places_of_the_sum_in_hand_are_lit(server, device):
    page = device(server.url, IPHONE)
    table(page, 1, WRITING)
    lit = page.locator(".lit .ghost")
    expect(page.locator(".status")).to_have_text("Where does red 5 go?")
    expect(lit).to_have_text(["5", "5", "5", "5", "5", "6", "5", "5"])
    button(page, "yellow sum").click()
    expect(page.locator(".lit:not(.colour-Y), .with-chameleon")).to_have_count(0)
    expect(lit).to_have_text(["9"] * 7)

    # Any other field still takes its own colour at one tap, and then the next sum is in hand.
    page.locator("[data-field='1.2']").click()
    expect(page.locator("[data-field='1.2']")).to_have_accessible_name("Field 2, green 4")
    expect(page.locator(".status")).to_have_text("Where does blue 4 go?")


@pytest.mark.parametrize(("lead", "close"), [(12, False), (2, True)])
def test_the_night_reddens_as_the_pursuer_closes_in(server, device, lead, close):
    page = device(server.url, IPHONE)
    table(page, 2, set=with_lead(lead))
    red = page.locator(".chase").evaluate("(chase) => Number(getComputedStyle(chase, '::after').opacity)")
    assert red > 0.8 if close else red == 0
    expect(page.locator(".runner.scared")).to_have_count(2 * close)


def test_the_pursuer_stands_beside_whom_he_caught_on_the_track_and_in_the_last_picture(server, device):
    page = device(server.url, IPHONE)
    table(page, 4, ["1 throw R", "dice Rx", "1 keep"], set=with_lead(1))
    for picture in (page.locator(".track"), page.locator(".last-scene.lost")):
        heads = picture.locator(".runner.caught .skin")
        expect(heads).to_have_count(4)
        hat = picture.locator(".hat").bounding_box()
        assert all(head.bounding_box()["x"] > hat["x"] + hat["width"] for head in heads.all())


def test_a_bot_runs_with_its_own_face(server, device):
    page = device(server.url, IPHONE)
    open_table(page, "safehouse", ["human", "easy"], names=["Mia", None])
    expect(page.locator(".track .runner.seat-2")).to_have_attribute("data-runner", "owl")
    expect(page.locator(".track .runner text")).to_have_text(["M"])


def test_a_win_ends_with_everyone_cheering_at_the_house(server, device):
    page = device(server.url, IPHONE)
    writes = [f"1 write {colour} 1.{field}" for field, colour in enumerate("RGB", 1)]
    table(page, 1, ["1 throw RGB", "dice R2 G2 B2", "1 keep", *writes], set=with_lead(9, goal=19))
    expect(page.locator(".last-scene.won .runner.cheering")).to_be_visible()
    assert_accessible(page)
