"""Draws a position for the terminal: the track, the dice and the sheets."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.text import Text

from getaway.core.picture import seat_names, stack
from getaway.safehouse.presentation.terminal import voice
from getaway.safehouse.rules.orders import EMPTY, PRINTED_SIX, Order, Row, Rule
from getaway.safehouse.rules.player import Player
from getaway.safehouse.rules.sets import SHEET_NAMES
from getaway.safehouse.rules.state import SafehouseState, SafehouseView
from getaway.texts import Translate

TRACK_WIDTH = 50
_STYLES = {"R": "red", "G": "green", "B": "bright_blue", "Y": "yellow", "W": ""}
_RULES = {Rule.EQUAL: "=", Rule.STRICT: "<", Rule.RISING: "<="}


def picture(view: SafehouseView, names: Sequence[str], language: str) -> Text:
    state, t = view.state, voice(language)
    names = seat_names(names, state.players)
    task = t(
        f"task.{state.phase}",
        roller=names[state.roller - 1],
        writers=", ".join(names[seat - 1] for seat in state.to_move),
        cost=state.recall_cost,
        caught=", ".join(names[seat - 1] for seat in state.caught),
    )
    lines = [
        Text(t("turn", turn=state.turn, task=task), "bold"),
        Text(),
        *_track(state, names, t),
        Text(),
        *_dice(state, t),
    ]
    for player in state.team:
        lines += [Text(), *sheet(player, names[player.seat - 1], t)]
    return stack(lines)


def _track(state: SafehouseState, names: Sequence[str], t: Translate) -> list[Text]:
    goal = state.set.goal
    width = min(goal, TRACK_WIDTH)
    labels = [Text(t("pursuer"), "red"), *(Text(f"{seat} {name}") for seat, name in enumerate(names, 1))]
    indent = max(label.cell_len for label in labels) + 1
    lines = []
    for seat, (label, field) in enumerate(zip(labels, (state.pursuer, *state.positions), strict=True)):
        marked = max(1, field * width // goal)
        label.truncate(indent, pad=True)
        marks = Text("─" * (marked - 1) + "●", "green") if seat else Text("x" * marked, "red")
        ahead = ("." * (width - marked), "dim")
        place = t("safe") if field == goal else t("place", field=field, goal=goal)
        lines.append(Text.assemble(label, marks, ahead, "│ ", place))
    return lines


def _dice(state: SafehouseState, t: Translate) -> list[Text]:
    groups = {"rolling": state.rolling, "thrown": tuple(map(str, state.dice)), "left": state.pool, "lid": state.lid}
    dice = Text("   ").join(Text.assemble(t(title), ": ", coloured(group)) for title, group in groups.items() if group)
    return [dice, Text(t("helps", ignores=state.ignores, rerolls=state.rerolls))]


def coloured(dice: Iterable[str]) -> Text:
    return Text(" ").join(Text(die, _STYLES[die[0]]) for die in dice)


def sheet(player: Player, name: str, t: Translate, *, ruler: bool = False) -> list[Text]:
    """A player's sheet, in two columns if they fit. A `ruler` above each gives the fields' numbers."""
    facts = t("sheet", letter=SHEET_NAMES[player.seat - 1], chameleons=player.chameleons, open=player.open_orders)
    orders = [_order(number, *pair, t) for number, pair in enumerate(zip(player.sheet, player.rows, strict=True), 1)]
    half = (len(orders) + 1) // 2
    width = max(order.cell_len for order in orders[:half]) + 2
    if width + max((order.cell_len for order in orders[half:]), default=0) >= 80:
        half = len(orders)
    left = [_ruler(player.rows[:half])] * ruler + orders[:half]
    right = [_ruler(player.rows[half:])] * ruler + orders[half:]
    for line in left:
        line.truncate(width if orders[half:] else line.cell_len, pad=True)
    lines = [Text.assemble(*pair) for pair in zip_longest(left, right, fillvalue=Text())]
    return [Text.assemble((f"{player.seat} {name}", "bold"), "   ", facts), *lines]


def _ruler(rows: Sequence[Row]) -> Text:
    fields = range(1, max(map(len, rows), default=0) + 1)
    return Text(" " * 6 + "".join(f".{field:<3}" for field in fields), "dim")


def _order(number: int, order: Order, row: Row, t: Translate) -> Text:
    """Its number, its rule, its fields and its steps, or `done` once it is crossed out."""
    line = Text(f"{number:2} {_RULES[order.rule]:2} ")
    for colour, value in zip(order.fields, row, strict=True):
        if colour == PRINTED_SIX:
            line.append("(6) ")
        elif value == EMPTY:
            line.append(f"{colour}__ ", _STYLES[colour])
        else:
            line.append(f"{colour}{value:<2} ", f"bold {_STYLES[colour]}")
    line.append(f"+{order.steps}" if EMPTY in row else t("finished"), "dim" if EMPTY in row else "bold")
    return line
