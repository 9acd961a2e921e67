"""Dice, signs and the night. Each sign is drawn round the origin."""

from html import escape
from random import Random

from getaway.texts import Translate

_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))
INK, MUTED, LINE, SUNKEN, PEN, NIGHT = "#22252f", "#595c69", "#d5c9af", "#f4eddc", "#1b2a6b", "#182246"
WHITE = "#ffffff"
SERIF = 'font-family="Rockwell, Georgia, serif" font-weight="bold"'
BOLD = 'font-weight="bold"'
ROUND = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'

PAINT = {"R": "#dc3238", "G": "#1e964c", "B": "#2e74e4", "Y": "#f0ba14", "W": "#faf9f4"}
TINT = {"R": "#fbe0df", "G": "#dcefdf", "B": "#dde9fb", "Y": "#fdf2c8"}
# Each colour has its own shape, about 2 wide, so that none depends on colour alone.
_SHAPES = {
    "R": "M-1 0A1 1 0 1 0 1 0A1 1 0 1 0 -1 0z",
    "G": "M0 -1.15L1.2 0.95h-2.4z",
    "B": "M-0.9 -0.9h1.8v1.8h-1.8z",
    "Y": "M0 -1.3L1.1 0L0 1.3L-1.1 0z",
    "W": "M-0.4 -1.1h0.8v0.7h0.7v0.8h-0.7v0.7h-0.8v-0.7h-0.7v-0.8h0.7z",
}
_CORNERS = ((-1, 1), (1, -1), (-1, -1), (1, 1))

# The signs below are about 20 wide.
HOUSE = (
    '<g transform="translate(0 7) scale(0.45)" stroke-linejoin="round">'
    f'<path d="M9 -27v-8h6v13zM-18 6v-24L0 -33l18 15V6z" fill="#f7efd9" stroke="{INK}" stroke-width="1.2"/>'
    f'<path d="M-23 -16L0 -35l23 19" {ROUND} stroke="#b5431f" stroke-width="6"/>'
    '<path d="M-5 6v-12a5 5 0 0 1 10 0V6zM-14 -13h6v7h-6zM8 -13h6v7H8zM-3 -24h6v6h-6z" fill="#ffb321" '
    'stroke="#7a4a12"/></g>'
)
CHAMELEON = (
    '<g transform="translate(-12 -9)">'
    '<path d="M4 9C4 1 13 0 16.5 4L18 1.5L23.5 8c-1 2.2 -4 2.5 -6.5 2l1 4.5h-2.2L14 10.5h-3.5l0.8 4H9L7.5 10.3z" '
    'fill="#17703c"/>'
    f'<path d="M5 8C0 11 1.5 17 5 16.3c2.3 -0.5 1.7 -3.6 -0.4 -3" {ROUND} stroke="#17703c" stroke-width="2"/>'
    f'<circle cx="18.7" cy="6.3" r="1.3" fill="{WHITE}"/></g>'
)
REROLL = f'<path d="M8 -8v5h-5M7.5 -3A8 8 0 1 0 8 1.5" {ROUND} stroke="{INK}" stroke-width="2.2"/>'
IGNORE = (
    '<path d="M0 -9l7.5 3v6c0 4.5 -3.5 7.5 -7.5 9c-4 -1.5 -7.5 -4.5 -7.5 -9V-6z" '
    f'{ROUND} stroke="{INK}" stroke-width="2.2"/>'
)


def at(x: float, y: float, svg: str, scale: float = 1) -> str:
    return f'<g transform="translate({x:.2f} {y:.2f}) scale({scale:.4f})">{svg}</g>'


def label(
    text: object, x: float, y: float, size: float, style: str = "", *, fill: str = INK, to: str = "middle"
) -> str:
    """Text whose capitals are centred on `y`."""
    place = f'x="{x:.2f}" y="{y + size * 0.35:.2f}" text-anchor="{to}"'
    return f'<text {place} font-size="{size:.2f}" fill="{fill}" {style}>{escape(str(text).translate(_NOT_XML))}</text>'


def box(x: float, y: float, width: float, height: float, corner: float, style: str) -> str:
    return f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" rx="{corner:.2f}" {style}/>'


def shape(colour: str) -> str:
    outline = f'stroke="{INK}" stroke-width="0.16" stroke-linejoin="round"'
    return f'<path d="{_SHAPES[colour]}" fill="{PAINT[colour]}" {outline}/>'


def pursuer(fill: str = INK, eyes: str = "#d8232e") -> str:
    """A hat, and two eyes in the dark below it."""
    return (
        '<path d="M-5.4 -2.2l1.3 -6.3q4.1 1.7 8.2 0l1.3 6.3q-5.4 1 -10.8 0z'
        f'M-10.5 -0.6q2 -1.2 4.9 -0.7q5.6 1.1 11.2 0q2.9 -0.5 4.9 0.7q-10.5 4.4 -21 0z" fill="{fill}"/>'
        f'<path d="M-6.2 3.2l5.2 2q-3.8 3.6 -5.2 -2zM6.2 3.2L1 5.2q3.8 3.6 5.2 -2z" fill="{eyes}"/>'
    )


def runner(colour: str) -> str:
    """A player on the run, 30 tall."""
    return (
        f'<circle cx="5" cy="-12" r="4" fill="{colour}"/>'
        '<path d="M3 -6L-1 4l7 4l-2 7M-1 4l-4 7l-7 -1M2 -4l5 5l5 -3M2 -5l-7 1l-3 5" '
        f'{ROUND} stroke="{colour}" stroke-width="3.2"/>'
    )


def die(name: str) -> str:
    """A die, 38 wide: `R3`, `Rx`, or the colour alone for a die that has not been thrown."""
    colour, face = name[0], name[1:]
    light = colour in "YW" and face != "x"

    def pip(x: float, y: float, size: float) -> str:
        return at(x * 9.5, y * 9.5, f'<path d="{_SHAPES[colour]}" fill="{INK if light else WHITE}"/>', size)

    if face == "x":
        body = box(-17.5, -17.5, 35, 35, 8, f'fill="#171a26" stroke="{PAINT[colour]}" stroke-width="3"')
        return body + at(0, 1, pursuer(WHITE, "#ff8f96"), 1.25) + pip(1.15, -1.15, 2.6)
    body = box(-19, -19, 38, 38, 9, f'fill="{PAINT[colour]}" stroke="{MUTED}"')
    if not face:
        return body + pip(0, 0, 8)
    spots = [*_CORNERS[: int(face) // 2 * 2], *[(0, 0)] * (int(face) % 2)]
    return body + "".join(pip(x, y, 3.9) for x, y in spots)


def pines(width: float, base: float, size: float, fill: str) -> str:
    rng, trees = Random(size), []
    for index in range(int(2 * width / size) + 1):
        x, tall = (index + rng.random()) * size / 2, size * (0.9 + rng.random())
        side = [(0.15, 2 / 3), (0.075, 2 / 3), (0.225, 1 / 3), (0.15, 1 / 3), (0.3, 0)]
        outline = [(0.0, 1.0), *side, *((-dx, dy) for dx, dy in reversed(side))]
        trees.append("M" + "L".join(f"{x + dx * tall:.2f} {base - dy * tall:.2f}" for dx, dy in outline) + "z")
    return f'<path d="{"".join(trees)}" fill="{fill}"/>'


def banner(t: Translate, width: float, height: float) -> str:
    """The night, with the pursuer before the moon and the game's name. Its right third stays free."""
    rng = Random(1)
    stars = "".join(
        f'<circle cx="{rng.random() * width:.1f}" cy="{rng.random() * height * 0.2 + 1:.1f}" r="0.2" fill="{WHITE}"/>'
        for _ in range(int(width / 6))
    )
    coat = '<path d="M-6.8 -1h13.6v6.5L10 4L9 10q6 1.5 7 6l2 26h-36l2 -26q1 -4.5 7 -6l-1 -6l3.2 1.5z" fill="#080b1a"/>'
    size = f'width="{width:.2f}" height="{height:.2f}"'
    parts = (
        f'<rect {size} fill="#22305f"/>{stars}',
        f'<circle cx="17" cy="{height * 0.46:.2f}" r="{height * 0.4:.2f}" fill="#f6ecc8"/>',
        pines(width, height, height * 0.24, NIGHT),
        at(17, height * 0.45, coat + pursuer("#080b1a", "#ff8f96"), height * 0.026),
        label(t("safehouse"), 32, height * 0.48, 13, SERIF, fill=WHITE, to="start"),
        at(102, height * 0.66, runner("#fff3d6"), height * 0.017),
        at(114, height * 0.68, runner("#fff3d6"), height * 0.018),
    )
    return f'<svg {size} viewBox="0 0 {width:.2f} {height:.2f}">{"".join(parts)}</svg>'
