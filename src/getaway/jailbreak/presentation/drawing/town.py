"""Cards side by side, with the figures on them."""

from collections.abc import Iterable

from getaway.jailbreak.presentation.drawing import art
from getaway.jailbreak.presentation.drawing.card import card
from getaway.jailbreak.presentation.drawing.layout import ENDS, HEIGHT, WIDTH, inward
from getaway.jailbreak.rules.grid import Cell, Spot

_STANDS_IN = 8


def centre(cell: Cell) -> complex:
    return complex(cell[0] * WIDTH, cell[1] * HEIGHT)


def laid(cards: Iterable[tuple[Cell, str | None]]) -> str:
    """Cards on their cells. A face of None is the jail."""
    edge = f'<rect {art.CARD_BOX} fill="none" stroke="#8b9a78" stroke-width="0.8"/>'
    return "".join(art.put(centre(cell), (card(face) if face else art.jail()) + edge) for cell, face in cards)


def figure(number: int, spot: Spot) -> str:
    return art.put(centre(spot.cell) + inward(spot.end, _STANDS_IN), art.token(number, ENDS[spot.end][1]))
