"""The rules on one page: each section with its picture, in the largest type that fits."""

from reportlab.lib.colors import HexColor, white
from reportlab.pdfgen.canvas import Canvas

from getaway.core.protocol import GameKind, GameSet
from getaway.printing.lettering import BOLD, DISPLAY, SANS, wrap, write
from getaway.printing.svg import draw_svg
from getaway.texts import Translate

INK, MUTED, ACCENT, LINE = map(HexColor, ("#22252f", "#595c69", "#a83a08", "#d5c9af"))
BANNER = 24
PICTURE = 50, 24
"""The room of a picture, which is drawn round the origin."""

_TEXT_LEFT = PICTURE[0] + 5
_SIZES = [size / 20 for size in range(74, 50, -1)]
_LEADING = 1.27
_PADDING = 1.8
_CREDITS = 9

Block = list[list[str]]
"""Paragraphs, each as its lines."""


def draw_rules(canvas: Canvas, kind: GameKind, game_set: GameSet, t: Translate, width: float, height: float) -> None:
    drawing = kind.drawing()
    draw_svg(canvas, drawing.banner(t, width, BANNER))
    canvas.setFillColor(white)
    write(canvas, t("print.rules"), width - 6, BANNER / 2 + 0.5, DISPLAY, 7.5, "end")
    write(canvas, t(f"{kind.name}.facts"), width - 6, BANNER / 2 + 6.5, BOLD, 3.2, "end")

    sections = drawing.rules(game_set, t)
    top = BANNER + 1.0
    room = height - top - _CREDITS
    size, blocks = _fit([text for _, text, _ in sections], width - _TEXT_LEFT, room)
    spare = (room - sum(_row_height(block, size) for block in blocks)) / len(blocks)
    canvas.setStrokeColor(LINE)
    canvas.setLineWidth(0.2)
    for (heading, _, picture), block in zip(sections, blocks, strict=True):
        tall = _row_height(block, size) + spare
        draw_svg(canvas, f'<g transform="translate({PICTURE[0] / 2} {top + tall / 2})">{picture}</g>')
        _draw_text(canvas, heading, block, size, top + (tall - _text_height(block, size)) / 2)
        top += tall
        canvas.line(0, top, width, top)

    canvas.setFillColor(MUTED)
    for index, key in enumerate((f"{kind.name}.credit", "print.unofficial")):
        write(canvas, t(key), width / 2, top + 4.2 + index * 3.5, SANS, 2.6, "middle")


def _fit(texts: list[str], width: float, height: float) -> tuple[float, list[Block]]:
    for size in _SIZES:
        blocks = [[wrap(paragraph, SANS, size, width) for paragraph in text.split("\n")] for text in texts]
        if sum(_row_height(block, size) for block in blocks) <= height:
            break
    return size, blocks


def _text_height(block: Block, size: float) -> float:
    return size * (1.6 + _LEADING * sum(map(len, block)) + 0.25 * (len(block) - 1))


def _row_height(block: Block, size: float) -> float:
    return max(PICTURE[1], _text_height(block, size)) + 2 * _PADDING


def _draw_text(canvas: Canvas, heading: str, block: Block, size: float, top: float) -> None:
    canvas.setFillColor(ACCENT)
    write(canvas, heading, _TEXT_LEFT, top + size * 1.15, DISPLAY, size * 1.4)
    canvas.setFillColor(INK)
    baseline = top + size * 1.35
    for paragraph in block:
        for line in paragraph:
            baseline += size * _LEADING
            write(canvas, line, _TEXT_LEFT, baseline, SANS, size)
        baseline += size * 0.25
