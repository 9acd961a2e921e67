"""A view as one picture: the town, the score, and the hand of the seat whose view it is."""

from collections.abc import Sequence

from getaway.core.picture import seat_names
from getaway.jailbreak.presentation.drawing import art
from getaway.jailbreak.presentation.drawing.art import put, stroke, words, xy
from getaway.jailbreak.presentation.drawing.layout import HEIGHT, WIDTH
from getaway.jailbreak.presentation.drawing.town import centre, figure, laid
from getaway.jailbreak.rules.grid import JAIL
from getaway.jailbreak.rules.seating import scores
from getaway.jailbreak.rules.town import Fate, Town
from getaway.jailbreak.rules.view import JailbreakView

_WIDTH, _MARGIN, _LINE = 680, 14, 20
_TALLEST_TOWN = 620
_VERGE = 40
_HAND_SCALE = 0.7


def position(view: JailbreakView, names: Sequence[str] = ()) -> str:
    heading = view.picture(names).plain.partition("\n")[0]
    parts = [words(heading, complex(_MARGIN, 22), min(16, 1150 // len(heading)), art.BOLD, anchor="start")]
    left, top, right, bottom = view.town.extent
    wide, tall = (right - left + 1) * WIDTH + 2 * _VERGE, (bottom - top + 1) * HEIGHT + 2 * _VERGE
    scale = min(0.8, (_WIDTH - 2 * _MARGIN) / wide, _TALLEST_TOWN / tall)
    middle = (centre((left, top)) + centre((right, bottom))) / 2
    parts.append(put(complex(_WIDTH / 2, 38 + tall * scale / 2) - middle * scale, _town(view.town), scale))
    y = 38 + tall * scale
    for line in _facts(view, seat_names(names, view.seating.players)):
        y += _LINE
        parts.append(words(line, complex(_MARGIN, y - 6), 13, anchor="start"))
    for index, face in enumerate(view.hand):
        place = complex(_MARGIN + (index * 1.15 + 0.5) * WIDTH * _HAND_SCALE, y + 10 + HEIGHT * _HAND_SCALE / 2)
        parts.append(put(place, laid([(JAIL, face)]) + words(face, (HEIGHT / 2 + 13) * 1j, 15), _HAND_SCALE))
    height = round(y + _MARGIN + (HEIGHT * _HAND_SCALE + 22 if view.hand else 0))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" viewBox="0 0 {_WIDTH} {height}" '
        f'font-family="Helvetica, Arial, sans-serif"><rect width="{_WIDTH}" height="{height}" rx="10" fill="#f1e9d8"/>'
        f"{''.join(parts)}</svg>"
    )


def _town(town: Town) -> str:
    """The town with the columns' and rows' numbers, and the border where the town has reached its limit."""
    left, top, right, bottom = town.extent
    half = complex(WIDTH, HEIGHT) / 2
    first, last = centre((left, top)) - half, centre((right, bottom)) + half
    size = last - first
    parts = [f'<path d="M{xy(first)}h{size.real}v{size.imag}h{-size.real}z" fill="#dfd3b2"/>']
    parts += [words(x, complex(x * WIDTH, first.imag - 24), 18, "", art.MUTED) for x in range(left, right + 1)]
    parts += [words(y, complex(first.real - 24, y * HEIGHT), 18, "", art.MUTED) for y in range(top, bottom + 1)]
    parts.append(laid([(JAIL, None), *town.cards]))
    borders = ""
    if right - left + 1 == town.width:
        borders += f"M{xy(first)}v{size.imag}M{xy(last)}v{-size.imag}"
    if bottom - top + 1 == town.length:
        borders += f"M{xy(first)}h{size.real}M{xy(last)}h{-size.real}"
    if borders:
        parts.append(stroke(borders, art.RED, 5, 'stroke-dasharray="12 7"'))
    return "".join(parts + [figure(number, spot) for number, spot in town.on_table.items()])


def _facts(view: JailbreakView, names: Sequence[str]) -> list[str]:
    fates = (f"{fate.capitalize()}: {view.town.figures.count(fate)}" for fate in Fate)
    lines = [" · ".join([*fates, f"Stock: {view.stock_size}"])]
    for seat, (name, score) in enumerate(zip(names, scores(len(names), view.stopped), strict=True), 1):
        side = "police" if seat in view.seating.police else "convicts"
        lines.append(f"{name} · {side} · score {score} · {view.hand_sizes[seat - 1]} in hand")
    return lines
