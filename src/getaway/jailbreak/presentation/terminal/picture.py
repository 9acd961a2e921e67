"""Draws a position for the terminal: the town, the figures, the scores and the seat's own hand."""

from collections.abc import Sequence
from math import ceil

from rich.text import Text

from getaway.core.picture import seat_names, stack
from getaway.jailbreak.presentation.terminal import voice
from getaway.jailbreak.presentation.terminal.cards import DEAD_END, HEIGHT, PORTS, STOP, WIDTH, Point, tile
from getaway.jailbreak.rules.grid import JAIL, Cell
from getaway.jailbreak.rules.seating import scores
from getaway.jailbreak.rules.town import Fate, Town
from getaway.jailbreak.rules.view import JailbreakView
from getaway.texts import Translate, listed

Canvas = dict[Point, tuple[str, str]]
"""A sign and its style at each point."""

_JAIL = ("╭──┴──╮", "┤     ├", "│{:5}│", "┤     ├", "╰──┬──╯")
_STYLES = {STOP: "bold red", DEAD_END: "red"}
_LAST_CARD = "bold cyan"
_FIGURE = "bold black on yellow"
_MARGIN = 4
_LONGEST_LIST = 67
_WAYS_A_ROW = 6
_CARDS_A_ROW = 5


def picture(view: JailbreakView, names: Sequence[str], language: str, *, to_lay: bool = False) -> Text:
    """A view for the terminal.

    `to_lay` names the free cells and leaves the hand out, for a player who is shown it beside the prompt.
    """
    names, t = seat_names(names, view.seating.players), voice(language)
    heading = Text(t("round", round=view.seating.round, rounds=view.rounds, task=_task(view, names, t)), "bold")
    town = _town(view.town, view.town.free_cells if to_lay and view.to_move else (), t)
    lines = [heading, Text(), *town, Text(), _figures(view.town, t), *_seats(view, names, t)]
    if view.hand and not to_lay:
        lines += [Text(), Text(t("hand", name=names[(view.seat or 1) - 1])), *_hand(view.hand)]
    return stack(lines)


def outcome(view: JailbreakView, names: Sequence[str], t: Translate) -> str:
    points = scores(len(names), view.stopped)
    winners = [name for name, score in zip(names, points, strict=True) if score == max(points)]
    return t("tied") if len(winners) == len(names) else t("won", names=listed(winners))


def _task(view: JailbreakView, names: Sequence[str], t: Translate) -> str:
    town = view.town
    if view.over:
        return outcome(view, names, t)
    if town.waiting:
        return t("task.run", name=names[view.to_move[0] - 1], figures=f" {t('or')} ".join(map(str, town.waiting)))
    if not town.on_table or len(town.cards) == len(view.set.deck):
        return t("task.over", stopped=town.stopped)
    return t("task.lay", name=names[view.to_move[0] - 1]) if view.to_move else t("task.deal")


def _figures(town: Town, t: Translate) -> Text:
    groups = {t("running"): [t("figure", figure=figure, spot=spot) for figure, spot in town.on_table.items()]}
    for fate in Fate:
        groups[t(fate)] = [f"#{figure}" for figure, own in enumerate(town.figures, 1) if own == fate]
    lines = []
    for title, group in groups.items():
        rows = [group[:3], group[3:]] if len(", ".join(group)) > _LONGEST_LIST else [group]
        lines += [f"{title}: " + f",\n{' ' * len(title)}  ".join(map(", ".join, rows))] * bool(group)
    return Text("\n".join(lines))


def _seats(view: JailbreakView, names: Sequence[str], t: Translate) -> list[Text]:
    left, top, right, bottom = view.town.extent
    size = {"x": right - left + 1, "y": bottom - top + 1, "width": view.set.width, "length": view.set.length}
    legend = t("legend", stop=STOP, dead_end=DEAD_END)
    lines = [Text(t("town", **size, stock=view.stock_size)), Text(legend, "dim"), Text()]
    width, role_width = max(Text(name).cell_len for name in names) + 4, max(len(t("police")), len(t("convict"))) + 2
    for seat, (name, score) in enumerate(zip(names, scores(len(names), view.stopped), strict=True), 1):
        line = Text(f"{seat} {name}")
        line.truncate(width, pad=True)
        role, style = ("police", "bright_blue") if seat in view.seating.police else ("convict", "yellow")
        facts = t("seat", cards=view.hand_sizes[seat - 1], score=score)
        lines.append(Text.assemble(line, (t(role).ljust(role_width), style), facts))
    return [*lines, Text(t("rounds", stopped=", ".join(map(str, view.stopped))))]


def _town(town: Town, named: Sequence[Cell], t: Translate) -> list[Text]:
    canvas: Canvas = {}
    _frame(canvas, JAIL)
    jail = [row.format(t("jail")) for row in _JAIL]
    _put(canvas, JAIL, {(x, y): sign for y, row in enumerate(jail) for x, sign in enumerate(row)}, "bright_blue")
    for cell, face in town.cards:
        _frame(canvas, cell)
        _put(canvas, cell, tile(face), _LAST_CARD if cell == town.cards[-1][0] else "")
    for column, row in named:
        x, y = _origin((column, row))
        _label(canvas, (x + WIDTH // 2, y + HEIGHT // 2), f"{column},{row}", "green")
    for figure, spot in town.on_table.items():
        _put(canvas, spot.cell, {PORTS[spot.end][0]: str(figure)}, _FIGURE)
    left, top = (min(values) for values in zip(*canvas, strict=True))
    for column, row in () if named else {JAIL, *town.faces}:
        x, y = _origin((column, row))
        _label(canvas, (x + WIDTH // 2, top - 1), f"x={column}")
        _label(canvas, (left - _MARGIN + 1, y + HEIGHT // 2), f"y={row}")
    return _lines(canvas)


def _hand(hand: Sequence[str]) -> list[Text]:
    canvas: Canvas = {}
    in_a_row = ceil(len(hand) / ceil(len(hand) / _CARDS_A_ROW))
    for index, face in enumerate(hand):
        cell = (index % in_a_row * 2, index // in_a_row * 2)
        _frame(canvas, cell)
        _put(canvas, cell, tile(face))
        x, y = _origin(cell)
        _label(canvas, (x + WIDTH // 2, y + HEIGHT + 1), face, "")
    return _lines(canvas)


def lettered_hand(cards: Sequence[Sequence[tuple[str, str]]]) -> list[Text]:
    """Each card's ways up, given as letter and face, side by side."""
    canvas: Canvas = {}
    left = top = ways_in_row = 0
    for ways in cards:
        if ways_in_row + len(ways) > _WAYS_A_ROW:
            left, top, ways_in_row = 0, top + HEIGHT + 5, 0
        for letter, face in ways:
            card: Canvas = {}
            _frame(card, (0, 0))
            _put(card, (0, 0), tile(face))
            _label(card, (WIDTH // 2, HEIGHT + 1), f"[{letter}]", "bold green")
            if len(face) <= WIDTH + (3 if len(ways) > 1 else 5):  # A longer one would run into the next.
                _label(card, (WIDTH // 2, HEIGHT + 2), face)
            canvas |= {(left + x, top + y): sign for (x, y), sign in card.items()}
            left += WIDTH + 4
        left, ways_in_row = left + 2, ways_in_row + len(ways)
    return _lines(canvas)


def _origin(cell: Cell) -> Point:
    return cell[0] * (WIDTH + 1), cell[1] * (HEIGHT + 1)


def _put(canvas: Canvas, cell: Cell, signs: dict[Point, str], style: str = "") -> None:
    left, top = _origin(cell)
    canvas |= {(left + x, top + y): (sign, _STYLES.get(sign, style)) for (x, y), sign in signs.items()}


def _frame(canvas: Canvas, cell: Cell) -> None:
    """A card's corners, and the bits of road that join it to its neighbours."""
    _put(canvas, cell, {(x, y): "·" for x in (-1, WIDTH) for y in (-1, HEIGHT)}, "dim")
    _put(canvas, cell, {(x + dx, y + dy): "─" if dx else "│" for (x, y), (dx, dy) in PORTS.values()})


def _label(canvas: Canvas, centre: Point, text: str, style: str = "dim") -> None:
    x, y = centre
    canvas |= {(x + offset, y): (sign, style) for offset, sign in enumerate(text, -(len(text) // 2))}


def _lines(canvas: Canvas) -> list[Text]:
    columns, rows = (range(min(values), max(values) + 1) for values in zip(*canvas, strict=True))
    return [Text.assemble(*(canvas.get((x, y), " ") for x in columns)) for y in rows]
