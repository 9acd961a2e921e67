"""Draws one topic's findings, each with its interval, as SVG."""

import io
import warnings
from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from getaway.core.picture import printable
from getaway.lab.measuring.statistics import Estimate
from getaway.lab.measuring.topics import Topic
from getaway.lab.reporting.findings import Finding
from getaway.lab.running.study import Study

# Colours that stay apart with colour blindness; the markers differ too.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "osD^vPX*"
FEWEST_GAMES = 5
_WIDTH, _MOST_COLUMNS, _LONGEST_LABEL = 10.0, 4, 40


class _Point(NamedTuple):
    panel: str
    series: str
    place: str
    estimate: Estimate


def plot(study: Study, topic: Topic, found: Sequence[Finding], *, changes: bool = False) -> str:
    """A topic's plot as SVG: of the figures or, with `changes`, of their differences from the first set."""
    faint = set(too_faint(found))
    points = [
        _Point(*_arrange(study, topic, each), estimate)
        for each in found
        if (estimate := each.change if changes else each.estimate) and each not in faint
    ]
    listed = bool(found[0].key.item) and not topic.scale
    axis = topic.scale or ("" if listed else study.setting or "players")
    series = _distinct(_arrange(study, topic, each)[1] for each in found)
    style = {"svg.fonttype": "none", "svg.hashsalt": "getaway", "text.parse_math": False, "font.size": 9.5}
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # The browser draws the text, with its own fonts.
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(style)  # type: ignore[arg-type]
        figure = _draw(points, series, topic, axis, listed=listed, around_zero=changes or topic.signed)
        file = io.StringIO()
        figure.savefig(file, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return file.getvalue()


def too_faint(found: Sequence[Finding]) -> list[Finding]:
    """The findings to leave out of a plot, since their long bars would hide the better founded ones."""
    faint = [each for each in found if each.games < FEWEST_GAMES and each.key.item]
    return faint if len(faint) < len(found) else []


def _arrange(study: Study, topic: Topic, finding: Finding) -> tuple[str, str, str]:
    """A finding's panel, series and place along the axis."""
    table = f"{finding.players} player{'s' * (finding.players > 1)}"
    if finding.key.item and len(study.variants) > 1:
        variant = f"{study.setting}={finding.variant}" if study.setting else finding.variant
        return f"{table}, {finding.bots}", variant, topic.label(finding.key.item)
    if finding.key.item:
        return table, finding.bots, topic.label(finding.key.item)
    if study.setting:
        return table, finding.bots, finding.variant
    if len(study.variants) > 1:
        return finding.bots, finding.variant, str(finding.players)
    return "", finding.bots, str(finding.players)


def _draw(
    points: list[_Point], series: list[str], topic: Topic, axis: str, *, listed: bool, around_zero: bool
) -> Figure:
    panels, places = _distinct(point.panel for point in points), _distinct(point.place for point in points)
    if topic.signed:
        places.sort(key=lambda place: -next(point.estimate.value for point in points if point.place == place))
    numbered = not listed and all(place.isdecimal() for place in places)
    position: Callable[[str], int] = int if numbered else places.index
    columns = min(len(panels), 2 if topic.scale and len(places) > 10 else _MOST_COLUMNS)
    rows = ceil(len(panels) / columns)
    columns = ceil(len(panels) / rows)
    height = 0.6 + len(places) * (0.13 + 0.06 * len(series)) if listed else 2.5
    figure = Figure((_WIDTH if columns > 1 else 0.7 * _WIDTH, 0.4 + rows * height), layout="constrained")
    grid = list(
        figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False, gridspec_kw={"wspace": 0.06}).flat
    )
    step = min(0.6 / len(series), 0.2) * (1 if listed else min(0.8, len(places) / 6))
    for axes, panel in zip(grid, panels, strict=False):
        for index, name in enumerate(series):
            shift = (index - (len(series) - 1) / 2) * step
            own = [point for point in points if (point.panel, point.series) == (panel, name)]
            marks = sorted((position(point.place) + shift, point.estimate) for point in own)
            _mark(axes, marks, _look(index, len(series)), listed=listed, joined=numbered)
        axes.set_title(_label(panel), fontsize=10)
        _dress(axes, topic, {position(place): place for place in places}, listed=listed, around_zero=around_zero)
        axes.set_xlabel(_label(axis))
    for axes in grid[len(panels) :]:
        axes.set_visible(False)
    if topic.unit == "share" and not around_zero:
        top = min(1, 1.05 * max(point.estimate.high or 0 for point in points))
        (grid[0].set_xlim if listed else grid[0].set_ylim)(-0.03 * top, 1.03 * top)
    shown = [index for index, name in enumerate(series) if any(point.series == name for point in points)]
    handles = [Line2D([], [], linestyle="", **_look(index, len(series))) for index in shown]
    labels = [_label(series[index]) for index in shown]
    across = max(1, min(len(shown), int(figure.get_figwidth() * 12 / (8 + max(map(len, labels))))))
    figure.legend(handles, labels, loc="outside upper center", ncols=across, frameon=False)
    return figure


def _mark(axes: Axes, marks: list[tuple[float, Estimate]], look: dict[str, Any], *, listed: bool, joined: bool) -> None:
    places, values = [place for place, _ in marks], [estimate.value for _, estimate in marks]
    for place, (_, low, high) in marks:
        if low is not None and high is not None:
            span = ([low, high], [place, place]) if listed else ([place, place], [low, high])
            axes.plot(*span, color=look["color"], linewidth=1.3, solid_capstyle="butt")
    line = "-" if joined else ""
    axes.plot(*((values, places) if listed else (places, values)), **look, ls=line, lw=0.7, markersize=4.5)


def _dress(axes: Axes, topic: Topic, ticks: dict[int, str], *, listed: bool, around_zero: bool) -> None:
    along, measured = (axes.yaxis, axes.xaxis) if listed else (axes.xaxis, axes.yaxis)
    if listed or len(ticks) <= 12:
        along.set_ticks(list(ticks), [_label(place) for place in ticks.values()])
    else:
        along.set_major_locator(MaxNLocator(integer=True))
    if listed:
        axes.set_ylim(len(ticks) - 0.5, -0.5)
        for row in range(0, len(ticks), 2):
            axes.axhspan(row - 0.5, row + 0.5, color="#f4f1ea", linewidth=0, zorder=0)
    else:
        axes.set_xlim(min(ticks) - 0.5, max(ticks) + 0.5)
    measured.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
    if topic.unit == "share":
        measured.set_major_formatter(lambda value, _: f"{round(100 * value, 6) + 0:g}%")
    if around_zero:
        (axes.axvline if listed else axes.axhline)(0, color="#555555", linewidth=0.8)
    measured.grid(color="#dddddd", linewidth=0.6)
    axes.set_axisbelow(True)
    axes.tick_params(length=0, labelbottom=True)
    axes.spines[:].set_visible(False)


def _look(index: int, count: int) -> dict[str, Any]:
    colour = _COLOURS[index] if count <= len(_COLOURS) else matplotlib.colormaps["viridis"](0.9 * index / (count - 1))
    return {"color": colour, "marker": _MARKERS[index % len(_MARKERS)]}


def _label(text: str) -> str:
    """Fit for XML, and short enough to leave room for the plot. Its end is kept, as that tells variants apart."""
    shown = "".join(sign if sign.isprintable() else " " for sign in printable(text))
    half = _LONGEST_LABEL // 2
    return shown if len(shown) <= _LONGEST_LABEL else f"{shown[:half]}…{shown[-half:]}"


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))
