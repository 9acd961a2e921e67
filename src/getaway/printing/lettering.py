"""Sets any text. The PDF's built-in fonts cover Western Europe; other letters are borrowed where they can be found."""

import unicodedata
from contextlib import suppress
from functools import cache
from itertools import groupby

from bidi.algorithm import get_display  # bidi.get_display does not mirror brackets.
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

SANS, BOLD, DISPLAY = "Helvetica", "Helvetica-Bold", "Times-Bold"
LONGEST = 200

# ReportLab looks for these in the system's font folders. The last is its own.
_SPARE_FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "arial.ttf", "NotoSans-Regular.ttf", "Vera.ttf")
# Fonts that PDF readers supply themselves, each with an encoding that has the same letters.
_ASIAN_FONTS = {"HeiseiKakuGo-W5": "shift_jis", "STSong-Light": "gbk", "HYGothic-Medium": "euc_kr"}
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def one_line(text: str) -> str:
    """A user's text without line breaks and invisible signs, and no longer than any page could show."""
    words = " ".join(unicodedata.normalize("NFC", text[: 10 * LONGEST]).split())
    visible = (sign for sign in words if unicodedata.category(sign)[0] != "C" and not "\ufe00" <= sign <= "\ufe0f")
    return "".join(visible)[:LONGEST]


def left_to_right(text: str) -> str:
    """The signs of a `one_line` in the order in which they stand on paper: Hebrew and Arabic run the other way."""
    return str(get_display(text))


def width_of(text: str, font: str, size: float) -> float:
    return sum(pdfmetrics.stringWidth(run, name, size) for name, run in _runs(text, font))


def cut_to(text: str, font: str, size: float, room: float) -> str:
    while len(text) > 1 and width_of(text, font, size) > room:
        text = text[:-2] + "…"
    return text


def wrap(text: str, font: str, size: float, room: float) -> list[str]:
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width_of(f"{lines[-1]} {word}", font, size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def write(canvas: Canvas, text: str, x: float, y: float, font: str, size: float, anchor: str = "start") -> None:
    """One line, in the fill colour, on a canvas whose y grows downward."""
    line = canvas.beginText()
    line.setTextTransform(1, 0, 0, -1, x - width_of(text, font, size) * _ANCHORS[anchor], y)
    for name, run in _runs(text, font):
        line.setFont(name, size)
        line.textOut(run)
    canvas.drawText(line)


def _runs(text: str, font: str) -> list[tuple[str, str]]:
    if _encodes(text, "cp1252"):
        return [(font, text)]
    signs = ((font, sign) if _encodes(sign, "cp1252") else _borrow(sign) for sign in text)
    return [(name, "".join(sign for _, sign in run)) for name, run in groupby(signs, lambda pair: pair[0])]


def _borrow(sign: str) -> tuple[str, str]:
    """The font that has this sign, or else the letter without its accent, or else a question mark."""
    # ReportLab's subsets map only signs of two bytes back to text.
    if sign <= "\uffff":
        for spare in filter(None, map(_spare_font, _SPARE_FONTS)):
            if spare.face.charToGlyph.get(ord(sign)):
                return spare.fontName, sign
        for name, encoding in _ASIAN_FONTS.items():
            if _encodes(sign, encoding):
                return _asian_font(name), sign
    plain = unicodedata.normalize("NFKD", sign)[0]
    return SANS, plain if _encodes(plain, "cp1252") else "?"


def _encodes(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True


@cache
def _spare_font(file: str) -> TTFont | None:
    with suppress(TTFError, OSError):
        font = TTFont(file, file)
        pdfmetrics.registerFont(font)
        return font
    return None


@cache
def _asian_font(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name
