"""Print and play. Each game's `drawing` draws its pages as SVG, in millimetres; this package makes a PDF of them."""

from html import escape
from io import BytesIO
from pathlib import Path

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from getaway.core.errors import GetawayError, shorten
from getaway.core.protocol import GameKind, GameSet
from getaway.printing.lettering import SANS, cut_to, left_to_right, one_line, width_of, wrap, write
from getaway.printing.rules_page import MUTED, draw_rules
from getaway.printing.svg import draw_svg
from getaway.texts import LANGUAGES, SHARED, Catalogue, Translate

__all__ = ["make_pdf"]

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 10
FOOTER = 6
_SMALL = 2.4
_TEXTS = Catalogue(Path(__file__).parent)


def make_pdf(
    kind: GameKind, game_set: GameSet, language: str = "en", paper: str = "a4", *, backs: bool = False
) -> bytes:
    """One page of rules, and then all that the game needs on paper.

    With `backs` each page of cards is followed by its back, to print on both sides and flip on the long edge.
    """
    language = _choose(language, LANGUAGES, "language")
    size = PAPERS[_choose(paper, tuple(PAPERS), "paper size")]
    width, height = size[0] / mm - 2 * MARGIN, size[1] / mm - 2 * MARGIN - FOOTER
    drawing = kind.drawing()
    t = (SHARED + _TEXTS + kind.texts + drawing.TEXTS).translator(language)
    name = one_line(game_set.name)

    def title(shown_name: str) -> str:
        return f"{t(kind.name)} · {t('print.set', name=shown_name, house_rules=bool(game_set.house_rules))}"

    # The name is cut first and ordered by itself, so that it keeps its beginning and its own direction.
    footer = title(left_to_right(cut_to(name, SANS, _SMALL, width * 0.6 - width_of(title(""), SANS, _SMALL))))
    fronts = drawing.pages(game_set, t, width, height)
    other_sides = drawing.backs(game_set, width, height) if backs else []
    pages = [(t("print.rules"), None), *(_two_sided(fronts, other_sides, t, width) if other_sides else fronts)]

    file = BytesIO()
    canvas = Canvas(file, pagesize=size, invariant=True, lang=language)
    canvas.setTitle(title(name))
    canvas.setAuthor("Getaway")
    canvas.setSubject(t(f"{kind.name}.credit"))
    canvas.setViewerPreference("PrintScaling", "None")
    if other_sides:
        canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    for number, (heading, svg) in enumerate(pages, 1):
        canvas.bookmarkPage(str(number))
        canvas.addOutlineEntry(heading, str(number))
        canvas.transform(mm, 0, 0, -mm, MARGIN * mm, size[1] - MARGIN * mm)
        if svg is None:
            draw_rules(canvas, kind, game_set, t, width, height)
        else:
            draw_svg(canvas, svg)
        canvas.setFillColor(MUTED)
        baseline = height + FOOTER - 1
        write(canvas, footer, 0, baseline, SANS, _SMALL)
        write(canvas, f"{heading} · Getaway · {number}/{len(pages)}", width, baseline, SANS, _SMALL, "end")
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _two_sided(fronts: list[tuple[str, str]], backs: list[str], t: Translate, width: float) -> list[tuple[str, str]]:
    """The pages after the rules. The rules' own back says how to print, which also puts each front on an odd page."""
    heading = f'<text y="12" font-size="6" font-family="Rockwell, serif">{escape(t("print.both_sides"))}</text>'
    lines = [line for text in t("print.both_sides.text").split("\n") for line in [*wrap(text, SANS, 4, width), ""]]
    advice = "".join(f'<text y="{22 + 5 * row}" font-size="4">{escape(line)}</text>' for row, line in enumerate(lines))
    pages = [(t("print.both_sides"), heading + advice)]
    for front, back in zip(fronts, backs, strict=False):
        pages += [front, (t("print.backs"), back)]
    return pages + fronts[len(backs) :]


def _choose(given: str, choices: tuple[str, ...], what: str) -> str:
    chosen = given.strip().lower()
    if chosen not in choices:
        raise GetawayError(f"{shorten(given)} is not a {what} here; choose from {', '.join(sorted(choices))}")
    return chosen
