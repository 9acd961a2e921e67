"""Draws on a PDF page the part of SVG that the games' drawings use.

That is `g`, `path`, `rect`, `circle` and `text`, styled by attributes, with solid colours in hex. An inner `svg` only
clips, so its viewBox must repeat its place and size. A text's `data-room` is the width that it shrinks to fit.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from reportlab.graphics.svgpath import SvgPath
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from getaway.printing.lettering import BOLD, DISPLAY, SANS, width_of, write

Style = Mapping[str, str]

_DEFAULTS = {"fill": "#000000", "stroke": "none", "stroke-width": "1", "text-anchor": "start"}
_NON_ZERO = 1  # SVG's rule for what is inside a path.
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


def draw_svg(canvas: Canvas, svg: str) -> None:
    _draw(canvas, fromstring(f"<g>{svg}</g>"), _DEFAULTS)


def _draw(canvas: Canvas, element: Element, inherited: Style) -> None:
    style = {**inherited, **element.attrib}
    canvas.saveState()
    _transform(canvas, element.get("transform", ""))
    if element.tag == "svg":
        canvas.clipPath(_outline(element), stroke=0, fill=0)
    if element.tag in ("g", "svg"):
        for child in element:
            _draw(canvas, child, style)
    elif element.tag == "text":
        _write(canvas, element, style)
    else:
        _paint(canvas, _outline(element), style)
    canvas.restoreState()


def _transform(canvas: Canvas, steps: str) -> None:
    for name, values in re.findall(r"(\w+)\(([^)]*)\)", steps):
        numbers = _numbers(values)
        if name == "rotate":
            canvas.rotate(*numbers)
        else:
            {"translate": canvas.translate, "scale": canvas.scale}[name](numbers[0], numbers[-1])


def _numbers(text: str) -> list[float]:
    return [float(number) for number in text.split()]


def _outline(element: Element) -> PDFPathObject:
    def read(*names: str) -> list[float]:
        return [float(element.get(name, 0)) for name in names]

    if element.tag == "path":
        return _path(element.attrib["d"])
    path = PDFPathObject()
    if element.tag == "circle":
        path.circle(*read("cx", "cy", "r"))
    elif "rx" in element.attrib:
        path.roundRect(*read("x", "y", "width", "height", "rx"))
    else:
        path.rect(*read("x", "y", "width", "height"))
    return path


@lru_cache(maxsize=256)
def _path(data: str) -> PDFPathObject:
    parsed, path = SvgPath(data), PDFPathObject()
    numbers = iter(parsed.points)
    steps = ((path.moveTo, 2), (path.lineTo, 2), (path.curveTo, 6), (path.close, 0))
    for operator in parsed.operators:
        step, count = steps[int(operator)]
        step(*(next(numbers) for _ in range(count)))
    return path


def _paint(canvas: Canvas, path: PDFPathObject, style: Style) -> None:
    fill, stroke = style["fill"] != "none", style["stroke"] != "none"
    if fill:
        canvas.setFillColor(HexColor(style["fill"]))
    if stroke:
        canvas.setStrokeColor(HexColor(style["stroke"]))
        canvas.setLineWidth(float(style["stroke-width"]))
        canvas.setLineCap(_CAPS[style.get("stroke-linecap", "butt")])
        canvas.setLineJoin(_JOINS[style.get("stroke-linejoin", "miter")])
        if "stroke-dasharray" in style:
            canvas.setDash(_numbers(style["stroke-dasharray"]), float(style.get("stroke-dashoffset", 0)))
    canvas.drawPath(path, stroke=int(stroke), fill=int(fill), fillMode=_NON_ZERO)


def _write(canvas: Canvas, element: Element, style: Style) -> None:
    text, size = element.text or "", float(style["font-size"])
    font = BOLD if style.get("font-weight") == "bold" else SANS
    if style.get("font-family", "").endswith(" serif"):
        font = DISPLAY
    if text and "data-room" in style:
        size = min(size, float(style["data-room"]) / width_of(text, font, 1))
    canvas.setFillColor(HexColor(style["fill"]))
    write(canvas, text, float(element.get("x", 0)), float(element.get("y", 0)), font, size, style["text-anchor"])
