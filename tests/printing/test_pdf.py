import re

import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings

from getaway.jailbreak.presentation.drawing import paper
from getaway.jailbreak.presentation.drawing.layout import ENDS, HEIGHT, ROAD_WIDTH, WIDTH
from getaway.printing import FOOTER, MARGIN, make_pdf
from getaway.registry import GAMES
from tests.strategies import jailbreak_sets, safehouse_sets

SAFEHOUSE, JAILBREAK = GAMES["safehouse"], GAMES["jailbreak"]
POINTS_A_MM = 72 / 25.4


def printed(kind, language="en", size="a4", **changes):
    game_set = kind.read_set(kind.standard_set().to_data() | changes)
    return pypdfium2.PdfDocument(make_pdf(kind, game_set, language, size))


def text_of(page):
    return " ".join(page.get_textpage().get_text_range().split())


def grey(page, pixels_a_mm):
    return page.render(scale=pixels_a_mm / POINTS_A_MM, grayscale=True).to_numpy().squeeze()


def assert_printable(pdf):
    """Nothing lies where a printer cannot reach."""
    for page in pdf:
        ink = grey(page, 1) < 250
        assert ink.any()
        ink[5:-5, 5:-5] = False
        assert not ink.any()


@pytest.mark.parametrize(("language", "size", "points"), [("en", "a4", (595, 842)), ("de", "letter", (612, 792))])
@pytest.mark.parametrize(("kind", "pages", "author"), [(SAFEHOUSE, 5, "Marco Teubner"), (JAILBREAK, 6, "Kindred")])
def test_the_standard_sets_print_as_vectors_with_rules_and_credits(kind, pages, author, language, size, points):
    pdf = printed(kind, language, size)
    assert [tuple(map(round, page.get_size())) for page in pdf] == [points] * pages
    assert not any(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])) for page in pdf)
    rules = text_of(pdf[0])
    assert author in rules
    assert {"en": "What you need", "de": "Das braucht ihr"}[language] in rules
    assert not re.search(r"[{}?]", rules)
    credit = pdf[0].get_textpage().search(author).get_next()[0]
    assert pdf[0].get_textpage().get_charbox(credit)[1] > (MARGIN + FOOTER) * POINTS_A_MM, "the rules overflow"
    assert_printable(pdf)


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_numbers_in_the_rules_follow_the_set(language):
    changes = {"pursuer": 66, "start": 77, "goal": 88, "rerolls": 7, "ignores": 8, "chameleons": [9, 9, 9, 9]}
    numbers = re.findall(r"\d+", text_of(printed(SAFEHOUSE, language, **changes)[0]))
    assert {"67", "77", "88", "7", "8"} <= set(numbers)
    assert not {"16", "40"} & set(numbers)
    numbers = re.findall(r"\d+", text_of(printed(JAILBREAK, language, width=13, length=11, cards={"123456": 17})[0]))
    assert {"13", "11", "17"} <= set(numbers)
    assert not {"8", "7", "54"} & set(numbers)


def test_the_largest_sheet_shows_every_field_of_its_track_and_every_order():
    sheet = [{"rule": "rising", "fields": "RGBYRGBYRG", "steps": 99}] * 12
    pdf = printed(SAFEHOUSE, size="letter", goal=200, sheets=dict.fromkeys("SAFE", sheet), chameleons=[9] * 4)
    words = text_of(pdf[1]).split()
    assert set(map(str, range(1, 201))) <= set(words)
    assert words.count("99") == 1 + 12
    assert_printable(pdf)


@settings(max_examples=6)
@given(safehouse_sets())
def test_any_sheets_fit_their_pages(game_set):
    assert_printable(pypdfium2.PdfDocument(make_pdf(SAFEHOUSE, game_set, "de", "letter")))


@settings(max_examples=3)
@given(jailbreak_sets())
def test_any_deck_fits_its_pages(game_set):
    pdf = pypdfium2.PdfDocument(make_pdf(JAILBREAK, game_set, "de", "letter"))
    assert len(pdf) == 2 + len(game_set.deck) // 16 + 1
    assert_printable(pdf)


def test_every_card_is_printed_and_its_roads_meet_its_edges_at_the_same_places():
    pdf, sharpness = printed(JAILBREAK), 10
    across = np.arange(-ROAD_WIDTH / 2 - 1.5, ROAD_WIDTH / 2 + 1.5, 0.1)
    cards = 0
    for page in list(pdf)[1:-1]:
        picture = grey(page, sharpness)
        middle = complex(*page.get_size()) / POINTS_A_MM / 2 - FOOTER / 2 * 1j
        for row, column in np.ndindex(paper.ROWS, paper.COLUMNS):
            centre = complex((column - 1.5) * WIDTH, (row - 1.5) * HEIGHT)

            def shades(points, centre=centre, middle=middle, picture=picture):
                pixels = (middle + (centre + points) * paper.SCALE) * sharpness
                return picture[pixels.imag.astype(int), pixels.real.astype(int)]

            if shades(np.array([40 + 60j])) == 255:
                continue
            cards += 1
            for place, inward in ENDS.values():
                asphalt = across[shades(place + inward * (0.6 + across * 1j)) < 150]
                # Within 0.2 mm.
                assert [asphalt.min(), asphalt.max()] == pytest.approx([-ROAD_WIDTH / 2, ROAD_WIDTH / 2], abs=0.45)
    assert cards == 55


def test_the_colours_of_fields_differ_in_shape():
    sheets = {
        name: [{"rule": "equal", "fields": colour, "steps": 30}] for name, colour in zip("SAFE", "RGBY", strict=True)
    }
    # The first field's corner, as a printer without any grey would show it.
    pages = [grey(page, 10)[1010:1090, 415:490] < 205 for page in list(printed(SAFEHOUSE, sheets=sheets))[1:]]
    assert min((one != other).sum() for index, one in enumerate(pages) for other in pages[:index]) > 150


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Jörgs <b>&amp; (1) {x} \\", "Jörgs <b>&amp; (1) {x} \\"),
        ("two\nlines\x00\u202e\ud83d", "two lines"),
        ("dice 🎲 日本語 Привет", "dice ?"),
        ("W" * 100_000, "WWW…"),
        ("", "Set:"),
    ],
    ids=["markup", "controls", "scripts", "long", "empty"],
)
def test_any_text_can_be_the_name(name, shown):
    pdf = printed(JAILBREAK, name=name, cards={"123456": 1})
    assert shown in text_of(pdf[1])
    assert_printable(pdf)


@pytest.mark.parametrize(
    ("name", "from_the_left"),
    [
        ("שלום 12 עולם", "עולם"[::-1] + " 12 " + "שלום"[::-1]),
        ("لعبة ١٢٣", "١٢٣ " + "لعبة"[::-1]),
        ("שלום (עולם)!", "!(" + "עולם"[::-1] + ") " + "שלום"[::-1]),
        ("Ada שלום", "Ada " + "שלום"[::-1]),
        ("ש" * 199 + "ל", "…ששש"),
    ],
    ids=["hebrew", "arabic", "brackets", "mixed", "long"],
)
def test_a_name_that_runs_from_the_right_is_set_in_its_order(name, from_the_left, monkeypatch):
    lines = []  # Not read from the PDF: its reader would order them again, and the system may lack the letters.
    monkeypatch.setattr("getaway.printing.write", lambda canvas, text, *_: lines.append(text))
    printed(JAILBREAK, name=name, cards={"123456": 1})
    assert lines[0].startswith(f"Jailbreak · Set: {from_the_left}")


@pytest.mark.parametrize(("size", "cards"), [("a4", 20), ("letter", 17)])
def test_each_card_has_a_back_right_behind_it(size, cards):
    game_set = JAILBREAK.read_set(JAILBREAK.standard_set().to_data() | {"cards": {"14-26-35": cards}})
    pdf, sharpness = pypdfium2.PdfDocument(make_pdf(JAILBREAK, game_set, "en", size, backs=True)), 5
    assert (len(pdf), "long edge" in text_of(pdf[1])) == (7, True)
    middle = complex(*pdf[0].get_size()) / POINTS_A_MM / 2 - FOOTER / 2 * 1j
    half, found = complex(WIDTH, HEIGHT) / 2, 0
    for sheet in (2, 4):
        # The back as it shows through the paper, once that is flipped on its long edge.
        front, back = grey(pdf[sheet], sharpness), np.fliplr(grey(pdf[sheet + 1], sharpness))
        for row, column in np.ndindex(paper.ROWS, paper.COLUMNS):
            centre = complex((column - 1.5) * WIDTH, (row - 1.5) * HEIGHT)
            first, last = ((middle + (centre + side * 0.85 * half) * paper.SCALE) * sharpness for side in (-1, 1))
            inside = np.s_[round(first.imag) : round(last.imag), round(first.real) : round(last.real)]
            assert (front[inside].min() < 255) == (back[inside].min() < 255)
            if (dark := np.argwhere(back[inside] < 100)).size:
                found += 1
                frame_middle = (dark.min(axis=0) + dark.max(axis=0) + 1) / 2
                assert frame_middle == pytest.approx(np.array(back[inside].shape) / 2, abs=0.3 * sharpness)
    assert found == cards + 1
    assert_printable(pdf)


def test_sheets_get_no_backs():
    assert make_pdf(SAFEHOUSE, SAFEHOUSE.standard_set(), backs=True) == make_pdf(SAFEHOUSE, SAFEHOUSE.standard_set())


@pytest.mark.parametrize(
    ("kind", "rules", "said", "unsaid"),
    [
        (SAFEHOUSE, {"reuse_whites": True}, "as many of your sums", "to one of your sums"),
        (SAFEHOUSE, {"safe_orders_count": False}, "do not count at a recall", "still count"),
        (SAFEHOUSE, {"head_starts": [0, 5, 0, 0]}, "Sheet A has a head start, on field 21", "Sheet S has"),
        (JAILBREAK, {"hand": 5, "cards": {"123456": 1}}, "holds 10 cards", "deal 3 each"),
        (JAILBREAK, {"margin": 0, "cards": {"123456": 1}}, "may end up on its edge", "four places"),
        (JAILBREAK, {"margin": 3, "cards": {"123456": 1}}, "3 places always count", "four places"),
    ],
)
def test_the_rules_page_follows_the_house_rules(kind, rules, said, unsaid):
    text = text_of(printed(kind, **rules)[0])
    assert (said in text, unsaid in text, "with house rules" in text) == (True, False, True)
