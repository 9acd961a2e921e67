"""The set editor, as someone uses it who copies a boxed game or invents a set."""

import tomllib

import pypdfium2
import pytest
from playwright.sync_api import expect

import getaway
from getaway.jailbreak.presentation.drawing.layout import lay_out
from getaway.jailbreak.rules.cards import ways_up
from getaway.registry import GAMES
from tests.browser.axe import assert_accessible
from tests.browser.conftest import DESKTOP, PHONE

SAVED = "Ready to play, and saved"


@pytest.fixture
def editor(server, device):
    def open_editor(game, viewport=PHONE, **options):
        page = device(f"{server.url}/#/sets/{game}", viewport, **options)
        expect(page.locator(".editor")).to_be_visible()
        return page

    return open_editor


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def field(page, place):
    return page.locator(f'[data-field="{place}"]')


def verdict(page):
    return page.locator(".set-verdict [role=status]")


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path()


def exported(page):
    return getaway.load_set(downloaded(page, "Export")).to_data()


def upload(page, content):
    page.locator("input[type=file]").set_input_files({"name": "set.toml", "mimeType": "text/plain", "buffer": content})


def test_a_painted_sheet_is_exported_and_played(editor):
    page = editor("safehouse")
    page.get_by_label("Name of the set").fill('Oma\'s "Box" <b>')
    press(page, "yellow")
    field(page, "1.1").tap()
    field(page, "1.4").tap()
    press(page, "remove fields")
    field(page, "1.2").tap()
    page.get_by_label("Rule of order 1").select_option("strict")
    press(page, "Steps of order 1: more")
    page.get_by_role("spinbutton", name="The safehouse").fill("38")
    data = exported(page)
    assert (data["name"], data["goal"]) == ('Oma\'s "Box" <b>', 38)
    assert data["sheets"]["S"][0] == {"rule": "strict", "fields": "YBY", "steps": 4}

    press(page, "Play this set")
    press(page, "Start the game")
    expect(page.locator(".table .order").first).to_have_attribute(
        "aria-label", "Order 1, each higher, 4 steps, not begun"
    )


def test_a_sheet_is_typed_on_the_keyboard_and_undone(editor):
    page = editor("safehouse", DESKTOP)
    field(page, "1.1").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.type("gg6byrr")
    page.keyboard.press("Backspace")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowUp")
    assert exported(page)["sheets"]["S"][1] == {"rule": "rising", "fields": "GG6BYR", "steps": 4}
    for _ in range(12):
        page.keyboard.press("Control+z")
    page.keyboard.press("Control+y")
    assert exported(page)["sheets"]["S"][1] == {"rule": "strict", "fields": "GRGB", "steps": 3}


def test_a_mistake_is_named_in_german_and_outlives_a_reload(editor):
    page = editor("safehouse", {"width": 360, "height": 640}, locale="de")
    page.get_by_role("radio", name="A", exact=True).check()
    press(page, "vorgedruckte 6")
    field(page, "2.1").tap()
    field(page, "2.3").tap()
    page.reload()
    expect(verdict(page)).to_contain_text("Blatt A, Auftrag 2: Wo jede Zahl höher sein muss")
    press(page, "Set spielen")
    expect(field(page, "2.1")).to_be_focused()
    expect(field(page, "2.1")).to_have_text("6")
    expect(page.locator("dialog")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    playable = "import('./static/editor/shelf.js').then((shelf) => shelf.savedSets('safehouse').length)"
    assert page.evaluate(playable) == 0
    field(page, "2.1").tap()
    expect(verdict(page)).to_contain_text("Spielbereit")
    assert page.evaluate(playable) == 1


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_cards_are_drawn_by_joining_ends(editor, viewport):
    page = editor("jailbreak", viewport)

    def draw(*ends):
        press(page, "Draw a card")
        for end in ends:
            page.locator(f'[data-end="{end}"]').click()

    press(page, "New")
    press(page, "Start from nothing")
    expect(verdict(page)).to_contain_text("takes 1 to 55 cards, not 0")
    draw(1, 2, 2, 6)
    page.locator('[data-end="3"]').drag_to(page.locator('[data-end="5"]'))
    page.get_by_role("group", name="Road 3").get_by_role("button", name="Stop", exact=True).click()
    press(page, "Add to the deck")
    page.get_by_role("spinbutton", name="126-35s-4").fill("7")
    draw(1, 2, 3, 4, 5, 6)
    press(page, "Add to the deck")
    draw(1, 6, 2, 3, 4, 5)
    press(page, "Add to the deck")
    expect(page.locator(".notice")).to_contain_text("already has this card")
    assert exported(page)["cards"] == {"12-34-56": 2, "126-35s-4": 7}

    page.locator('[data-face="126-35s-4"] .edited-card').click()
    page.get_by_label("Remove: Road 3").click()
    press(page, "Keep the change")
    press(page, "Remove card 12-34-56")
    assert exported(page)["cards"] == {"126-3-4-5": 7}


def test_files_are_imported_as_saved_and_a_bad_one_changes_nothing(editor):
    page = editor("safehouse")
    kind = GAMES["safehouse"]
    text = kind.set_files.to_toml(kind.standard_set()).replace('"standard"', '"Für Jörg"')
    upload(page, text.replace('"YBG", steps = 2', '"YPG", steps = 2').encode())
    expect(page.locator("dialog")).to_contain_text("Sheet A, order 3: 'P' is not a colour")
    assert_accessible(page)
    press(page, "Close")
    expect(page.get_by_label("Name of the set")).to_have_value("My set")

    for mistaken, cause in [
        (b"", "The file is empty"),
        (f"```toml\n{text}```".encode(), "Line 1: remove the lines of ```"),
        (text.replace("goal = 40", 'goal = "40"').encode(), "'goal' must be a whole number. Remove the quotes"),
        (text.encode() + b"# B\xe4r\n", "The file mixes encodings"),
    ]:
        upload(page, mistaken)
        expect(page.locator("dialog")).to_contain_text(cause)
        press(page, "Close")

    upload(page, text.replace("\n", "\r\n").encode("cp1252"))
    expect(page.get_by_label("Name of the set")).to_have_value("Für Jörg")
    assert exported(page) == tomllib.loads(text)


def test_several_sets_are_kept_apart_also_from_two_tabs(editor):
    page = editor("jailbreak", DESKTOP)
    page.get_by_label("Name of the set").fill("Wide")
    press(page, "Width in cards: more")
    other = page.context.new_page()
    other.goto(page.url)
    press(other, "New")
    press(other, "Copy this set")
    press(other, "Length in cards: more")
    expect(verdict(other)).to_contain_text(SAVED)
    press(page, "Width in cards: more")
    expect(page.get_by_label("Your sets").locator("option")).to_have_text(["Wide", "Wide (2)"])
    assert [(data["width"], data["length"]) for data in map(exported, (page, other))] == [(10, 7), (9, 8)]

    press(other, "Delete this set")
    press(other, "Delete")
    expect(other.get_by_role("spinbutton", name="Width")).to_have_value("10")


def test_a_change_made_without_a_connection_is_kept(editor):
    page = editor("jailbreak", outages=True)
    page.context.set_offline(True)
    press(page, "Width in cards: more")
    expect(verdict(page)).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(verdict(page)).to_contain_text(SAVED)
    assert exported(page)["width"] == 9


def test_a_browser_that_stores_nothing_says_so_until_the_server_has_the_set(editor):
    page, held = editor("jailbreak"), []
    page.route("**/api/me/sets/*", lambda route: held.append(route))
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    press(page, "Width in cards: more")
    expect(verdict(page)).to_contain_text("not saved yet")
    assert exported(page)["width"] == 9
    while not held:
        page.wait_for_timeout(20)
    held[0].fallback()
    expect(verdict(page)).to_contain_text(SAVED)


def test_a_safehouse_behind_the_start_is_given_no_distance(editor):
    page = editor("safehouse")
    expect(page.locator(".sheet-foot")).to_contain_text("24 to the safehouse")
    page.get_by_label("The safehouse’s field", exact=True).fill("3")  # noqa: RUF001
    expect(page.locator(".sheet-foot")).not_to_contain_text("to the safehouse")


def test_the_size_of_the_town_has_its_own_heading(editor):
    expect(editor("jailbreak").locator(".set-side h2").first).to_have_text("The size of the town")


def test_a_trial_words_shares_near_the_ends_and_says_what_they_are_shares_of(editor):
    page = editor("safehouse")

    def near_the_ends(route):
        shares = {"won": (0.997, 0.962, 0.999), "lost_by.dice": (0.002, 0.0004, 0.008)}
        figures = [
            {"key": key, "bot": "easy", "value": value, "low": low, "high": high, "unit": "share"}
            for key, (value, low, high) in shares.items()
        ]
        route.fulfill(json=route.fetch().json() | {"done": True, "games": 12, "figures": figures})

    page.route(
        "**/api/trials/*", lambda route: near_the_ends(route) if route.request.method == "GET" else route.fallback()
    )
    press(page, "Test this set")
    expect(page.locator(".reading > :last-child")).to_have_text(["> 99% (96\N{EN DASH}100%)", "< 1% (0\N{EN DASH}1%)"])
    expect(page.locator(".trial h3").last).to_contain_text("Share of the losses")
    expect(page.locator(".trial [role=status]")).to_contain_text("only 12 of 400 games")


def test_a_set_is_printed_and_tested(editor):
    page = editor("safehouse")
    press(page, "Print")
    page.get_by_role("radio", name="Deutsch").check()
    page.get_by_role("radio", name="US Letter").check()
    first = pypdfium2.PdfDocument(downloaded(page, "Download the PDF"))[0]
    assert first.get_size() == (612, 792)
    assert "Verfolger" in first.get_textpage().get_text_range()

    press(page, "Test this set")
    expect(page.locator(".reading").first).to_contain_text("%")
    assert_accessible(page)
    with page.expect_request(lambda request: request.method == "DELETE"):
        press(page, "Close")


def test_cards_are_printed_with_backs(editor):
    page = editor("jailbreak")
    press(page, "Print")
    page.get_by_role("radio", name="Printed").check()
    expect(page.get_by_role("dialog")).to_contain_text("flip on the long edge")
    assert len(pypdfium2.PdfDocument(downloaded(page, "Download the PDF"))) == 11


def test_paper_and_page_lay_out_the_standard_cards_alike(editor):
    faces = [min(ways_up(face)) for face, _ in GAMES["jailbreak"].standard_set().cards]
    script = "(faces) => import('./static/jailbreak/roads.js').then((roads) => faces.map(roads.roadsOf))"
    for face, roads in zip(faces, editor("jailbreak").evaluate(script, faces), strict=True):
        assert [complex(*road["hub"]) for road in roads] == pytest.approx([way.hub for way in lay_out(face)], abs=1e-6)


def test_a_town_that_shrinks_shows_all_its_mistakes_and_thins_its_deck(editor):
    page = editor("jailbreak")
    page.get_by_role("group", name="Cards in a hand").get_by_role("radio", name="4").click()
    page.get_by_role("group", name="Room round the jail").get_by_role("radio", name="3").click()
    expect(verdict(page)).to_contain_text(SAVED)
    page.get_by_role("spinbutton", name="Width in cards").fill("4")
    mistakes = verdict(page).get_by_role("button")
    expect(mistakes).to_contain_text(["takes 1 to 27 cards, not 54", "from 0 to 1, not 3"])
    expect(page.locator("[data-wrong]")).to_have_count(2)
    assert_accessible(page)

    press(page, "Thin the deck to 27")
    expect(mistakes).to_have_count(1)
    mistakes.click()
    page.get_by_role("group", name="Room round the jail").get_by_role("radio", name="1").click()
    data = exported(page)
    assert (sum(data["cards"].values()), data["hand"], "margin" in data) == (27, 4, False)


@pytest.mark.parametrize("locale", ["en", "de"])
def test_each_mistake_leads_to_its_place_and_no_rule_is_cut_off(editor, locale):
    page = editor("safehouse", {"width": 360, "height": 640}, locale=locale)
    too_long = """(list) => {
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.font = getComputedStyle(list).font;
      const texts = [...list.options].map(({ text }) => text);
      return texts.filter((text) => pen.measureText(text).width + 30 > list.clientWidth);
    }"""
    assert page.locator(".order-controls select").first.evaluate(too_long) == []

    steps = page.locator(".order-controls input")
    head_start = page.locator(".set-side .panel").last.get_by_role("spinbutton").nth(1)
    head_start.fill("30")
    for order in (1, 4):
        steps.nth(order).fill("100")
    mistakes = verdict(page).get_by_role("button")
    expect(mistakes).to_have_count(3)
    mistakes.nth(1).click()
    expect(field(page, "5.1")).to_be_focused()
    mistakes.nth(2).click()
    expect(head_start).to_be_focused()
    expect(head_start).to_be_in_viewport()
