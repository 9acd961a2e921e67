"""The jail, the convicts, and what stands beside the roads. Each is drawn round the origin, to a card's scale."""

from cmath import phase
from html import escape
from math import degrees

from getaway.jailbreak.presentation.drawing.layout import ENDS, HEIGHT, WIDTH, inward

_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))
INK, MUTED, WHITE, ORANGE, RED = "#22252f", "#595c69", "#ffffff", "#f2760c", "#dc2430"
LAWN, ASPHALT, CLOSED, KERB = "#c4dda2", "#555b69", "#8a3a42", "#f4f0e4"
BOLD = 'font-weight="bold"'
SERIF = f'font-family="Rockwell, Georgia, serif" {BOLD}'
CARD_BOX = f'x="{-WIDTH // 2}" y="{-HEIGHT // 2}" width="{WIDTH}" height="{HEIGHT}"'

TREE = '<circle r="6.5" fill="#4f8a52"/><circle cx="-1.5" cy="-1.5" r="3.8" fill="#6fa868"/>'
ROOFS = [
    f'<rect x="-10" y="-8" width="20" height="16" fill="{light}"/><path d="M-10 8l6 -8h8l6 8z" fill="{dark}"/>'
    f'<path d="M-10 -8l6 8l-6 8zM10 -8L4 0l6 8z" fill="{middle}"/>'
    for light, middle, dark in (
        ("#d99873", "#c98d6b", "#b98162"),
        ("#96a6ba", "#8b9aad", "#808d9e"),
        ("#d8b878", "#c8aa6f", "#b39863"),
    )
]
WALL = (
    '<rect x="-2" y="-14" width="9" height="28" rx="1.5" fill="#b4472e" stroke="#52200f"/>'
    '<path d="M2.5 -14v28M-2 -7h4.5M-2 2h4.5M-2 9h4.5M2.5 -10H7M2.5 -2H7M2.5 6H7" stroke="#f3d9c4" stroke-width="0.9"/>'
)
POLE = (
    f'<rect x="-2.5" y="-17.5" width="5" height="35" rx="1" fill="{WHITE}" stroke="{INK}" stroke-width="0.7"/>'
    f'<path d="M0 -15.75v31.5" stroke="{RED}" stroke-width="4.3" stroke-dasharray="3.5 3.5"/>'
)
_OCTAGON = "M-3.7 -9h7.4L9 -3.7v7.4L3.7 9h-7.4L-9 3.7v-7.4z"
STOP_SIGN = (
    f'<path d="{_OCTAGON}" stroke="{INK}" stroke-width="3"/>'
    f'<path d="{_OCTAGON}" fill="{RED}" stroke="{WHITE}" stroke-width="1.6"/>'
    f'<path d="M-5 0H5" stroke="{WHITE}" stroke-width="3"/>'
)


def put(point: complex, svg: str, scale: float = 1, heading: complex = 1) -> str:
    """Places a drawing, with its x axis along `heading`."""
    turn = degrees(phase(heading))
    return f'<g transform="translate({xy(point)}) rotate({turn:.1f}) scale({scale:.4f})">{svg}</g>'


def xy(point: complex) -> str:
    return f"{point.real:.2f} {point.imag:.2f}"


def words(text: object, point: complex, size: float, style: str = "", colour: str = INK, anchor: str = "middle") -> str:
    """Text whose capitals are centred on the point's height."""
    return (
        f'<text x="{point.real:.2f}" y="{point.imag + size * 0.35:.2f}" font-size="{size}" text-anchor="{anchor}" '
        f'fill="{colour}" stroke="none" {style}>{escape(str(text).translate(_NOT_XML))}</text>'
    )


def stroke(data: str, colour: str, width: float, style: str = "") -> str:
    return f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width}" {style}/>'


def doorways(outer: float, inner: float) -> str:
    """The path of a straight piece at each of the six ends, between two depths."""
    return "".join(f"M{xy(inward(end, outer))}L{xy(inward(end, inner))}" for end in ENDS)


def jail() -> str:
    towers = '<circle r="8.5" fill="#3a3e4a" stroke="#23262f"/><circle r="3" fill="#ffdf6b"/>'
    number = f'<circle r="6" fill="{WHITE}" stroke="{ORANGE}" stroke-width="1.4"/>'
    parts = (
        f'<rect {CARD_BOX} fill="{LAWN}"/>',
        stroke(doorways(0, 22), KERB, 18),
        '<rect x="-37" y="-54" width="74" height="108" rx="3" fill="#dcd6c4" stroke="#4b4f5c" stroke-width="7"/>',
        stroke(doorways(0, 19), ASPHALT, 14),
        *(put(complex(x, y), towers) for x in (-37, 37) for y in (-54, 54)),
        '<rect x="-23" y="-36" width="46" height="72" rx="3" fill="#666c7d" stroke="#2b2e38" stroke-width="2"/>',
        '<rect x="-15" y="-19" width="30" height="38" rx="3" fill="#ffdf8b" stroke="#23262f" stroke-width="3"/>',
        stroke("M-7.5 -19v38M0 -19v38M7.5 -19v38M-15 -9h30M-15 9h30", "#23262f", 3),
        *(put(inward(end, 18), number + words(end, 0, 9, BOLD)) for end in ENDS),
    )
    return "".join(parts)


def token(number: int, heading: complex | None = None) -> str:
    """A convict from above, in stripes, with a nose that points the way."""
    nose = f'<path d="M12 -10L25 0L12 10z" fill="{ORANGE}" stroke="#52200f" stroke-linejoin="round"/>'
    return (
        (put(0, nose, heading=heading) if heading else "")
        + f'<circle r="16" fill="{WHITE}"/>'
        + stroke("M-10 -11h20M-10 11h20M-15.5 -4h6M9.5 -4h6M-15.5 4h6M9.5 4h6", "#9aa0b0", 3.4)
        + f'<circle r="16" fill="none" stroke="{ORANGE}" stroke-width="3.5"/>'
        + words(number, 0, 19, BOLD)
    )


def convict(number: int) -> str:
    """A convict on the run, seen from the front: 36 wide and 58 tall."""
    limbs = "M-4 8L-9 16L-8 25M4 8L11 13L8 22M-7 -8L-14 -3L-12 4M7 -8L14 -11L14 -18"
    joints = 'stroke-linejoin="round" stroke-linecap="round"'
    parts = (
        stroke(limbs, INK, 6, joints),
        stroke(limbs, WHITE, 4.4, 'stroke-linejoin="round" stroke-dasharray="2.2 2.2"'),
        stroke("M-8 26h-4M8 23l4 1.5", INK, 4, joints),
        f'<rect x="-9" y="-12" width="18" height="22" rx="3" fill="{WHITE}" stroke="{INK}" stroke-width="0.9"/>',
        stroke("M-9 -8.5h18M-9 -3.5h18M-9 1.5h18M-9 6.5h18", INK, 2.3),
        f'<circle cy="-18" r="6.5" fill="#f6d3ae" stroke="{INK}" stroke-width="0.9"/>',
        f'<rect x="-6.5" y="-27" width="13" height="5.5" rx="1.2" fill="{WHITE}" stroke="{INK}" stroke-width="0.9"/>',
        stroke("M-6.5 -24.2h13", INK, 1.8),
        stroke("M-2.4 -18.6v0.4M2.4 -18.6v0.4", INK, 1.5, joints),
        stroke("M-2.4 -15.2q2.6 1.8 5 -0.4", INK, 0.8, joints),
        f'<circle cy="-1" r="7.6" fill="{WHITE}" stroke="{ORANGE}" stroke-width="1.8"/>',
        words(number, -1j, 12.5, BOLD),
    )
    return "".join(parts)
