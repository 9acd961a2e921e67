"""A position as one picture: the track, the dice and every sheet."""

from collections.abc import Sequence

from getaway.core.picture import seat_names
from getaway.safehouse.presentation.drawing import art, orders
from getaway.safehouse.presentation.drawing.art import BOLD, MUTED, at, box, label
from getaway.safehouse.presentation.drawing.track import HUNTER, Track
from getaway.safehouse.rules.dice import ALL_DICE, without
from getaway.safehouse.rules.player import Player
from getaway.safehouse.rules.sets import SHEET_NAMES
from getaway.safehouse.rules.state import SafehouseState, SafehouseView

_WIDTH, _MARGIN, _PIXELS = 190, 4, 3.6
_SHEET_WIDTH = 93
_SEATS = ("#7d43d1", "#08787f", "#c22a7f", "#96580f")


def position(view: SafehouseView, names: Sequence[str] = ()) -> str:
    state = view.state
    heading = view.picture(names).plain.partition("\n")[0]
    shown = seat_names(names, state.players)
    track = Track.fitted(state.set.goal, _WIDTH, min(72, 12 + state.set.goal * 0.6))
    longest = max(len(order.fields) for player in state.team for order in player.sheet)
    scale = min(0.7, (_SHEET_WIDTH - 9) / (orders.length_of(longest) + 12))
    tall = 11 + max(len(player.sheet) for player in state.team) * 11.6 * scale
    top = 26 + track.height
    parts = [
        label(heading, 0, 3, min(4.6, 330 / len(heading)), BOLD, to="start"),
        at(0, 9, _chase(track, state)),
        at(0, top - 8, _dice(state)),
    ]
    for index, player in enumerate(state.team):
        row, column = divmod(index, 2)
        sheet = _sheet(player, shown[index], scale, tall)
        parts.append(at(column * (_WIDTH - _SHEET_WIDTH), top + row * (tall + 3), sheet))
    width, height = _WIDTH + 2 * _MARGIN, top + (state.players + 1) // 2 * (tall + 3) - 3 + 2 * _MARGIN
    paper = box(0, 0, width, height, 3, 'fill="#f1e9d8"')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * _PIXELS:.0f}" height="{height * _PIXELS:.0f}" '
        f'viewBox="0 0 {width} {height:.1f}" font-family="Helvetica, Arial, sans-serif">'
        f"{paper}{at(_MARGIN, _MARGIN, ''.join(parts))}</svg>"
    )


def _token(seat: int) -> str:
    disc = f'<circle r="10" fill="{_SEATS[seat - 1]}" stroke="{art.WHITE}" stroke-width="1.5"/>'
    return disc + label(seat, 0, 0, 12, BOLD, fill=art.WHITE)


def _chase(track: Track, state: SafehouseState) -> str:
    parts = [track.draw(state.pursuer, state.set.start, 0), track.on(state.pursuer, HUNTER)]
    for player in state.team:
        together = [other.seat for other in state.team if other.position == player.position]
        shift = (together.index(player.seat) - (len(together) - 1) / 2) * 10
        aside = player.position in (state.pursuer, state.set.goal)
        token = at(0, 0, _token(player.seat), 0.7 if aside or len(together) > 1 else 1)
        parts.append(track.on(player.position, token, complex(shift, -9 * aside)))
    return "".join(parts)


def _dice(state: SafehouseState) -> str:
    thrown = [*map(str, state.dice), *state.rolling]
    lid = without(ALL_DICE, [*state.pool, *(name[0] for name in thrown)])
    parts, left = [], 0.0
    for title, dice in (("Thrown", thrown), ("Left", state.pool), ("Lid", lid)):
        if dice:
            parts.append(label(title, left, 0, 3.2, fill=MUTED, to="start"))
            left += len(title) * 1.9 + 5.5
            parts += [at(left + index * 8.6, 0, art.die(name), 0.2) for index, name in enumerate(dice)]
            left += len(dice) * 8.6
    helps = f"Ignores {state.ignores} · rerolls {state.rerolls}"
    return "".join(parts) + label(helps, _WIDTH, 0, 3.2, fill=MUTED, to="end")


def _sheet(player: Player, name: str, scale: float, tall: float) -> str:
    facts = f"{SHEET_NAMES[player.seat - 1]} · field {player.position}"
    parts = [
        box(0, 0, _SHEET_WIDTH, tall, 2.5, 'fill="#fffdf6"'),
        at(5, 5, _token(player.seat), 0.3),
        label(name, 10, 5, 3.6, BOLD, to="start"),
        label(facts, _SHEET_WIDTH - 14, 5, 3, fill=MUTED, to="end"),
        at(_SHEET_WIDTH - 9, 5, art.CHAMELEON, 0.22),
        label(player.chameleons, _SHEET_WIDTH - 4, 5, 3.2, BOLD),
    ]
    for index, (order, row) in enumerate(zip(player.sheet, player.rows, strict=True)):
        y = 9.5 + (index + 0.5) * 11.6 * scale
        parts += [label(index + 1, 3.6, y, 2.8, BOLD, fill=MUTED), at(7, y, orders.with_arrow(order, row), scale)]
    return "".join(parts)
