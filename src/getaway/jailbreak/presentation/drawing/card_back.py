"""The back of a card. It looks the same either way up, so it gives nothing away."""

from getaway.jailbreak.presentation.drawing.art import ORANGE, put, stroke
from getaway.jailbreak.presentation.drawing.layout import HEIGHT, WIDTH

STONE = "#e4e6ee"
BLEED = 6
"""Wider than the front's, since a printer never meets the other side of the paper exactly."""

_NIGHT = "#333949"
_BRICK = 26, 12


def _wall() -> str:
    """It ends well inside the card, so that a cut a little off shows no piece of the neighbour."""
    (long, tall), across, down = _BRICK, WIDTH / 2 - 11, HEIGHT / 2 - 14
    joints = []
    for row in range(round(2 * down / tall)):
        top, shift = row * tall - down, row % 2 * long / 2
        places = (brick * long - shift - across for brick in range(1, round(2 * across / long) + row % 2))
        joints += [f"M{-across} {top}H{across}", *(f"M{x} {top}v{tall}" for x in places)]
    box = f'x="{-across}" y="{-down}" width="{2 * across}" height="{2 * down}"'
    frame = f'<rect {box} rx="3" fill="none" stroke="{_NIGHT}" stroke-width="2.5"/>'
    return f'<rect {box} fill="#b9bfd2"/>' + stroke("".join(joints), STONE, 1.4) + frame


_WINDOW = (
    f'<circle r="25" fill="{_NIGHT}" stroke="{ORANGE}" stroke-width="3"/>'
    '<rect x="-12" y="-15" width="24" height="30" rx="2.5" fill="#ffdf8b"/>'
    + stroke("M-6 -16v32M0 -16v32M6 -16v32M-13 -7h26M-13 7h26", _NIGHT, 2.2)
)


def card_backs(centres: list[complex]) -> str:
    """The backs of cards that lie edge to edge. They have no cut marks: those of the front count."""
    ground = (
        f'<rect x="{-WIDTH / 2 - BLEED}" y="{-HEIGHT / 2 - BLEED}" width="{WIDTH + 2 * BLEED}" '
        f'height="{HEIGHT + 2 * BLEED}" fill="{STONE}"/>'
    )
    return "".join(put(centre, layer) for layer in (ground, _wall() + _WINDOW) for centre in centres)
