"""The pages to cut out, in millimetres: the jail and the deck, and then the figures."""

from getaway.jailbreak.presentation.drawing import art
from getaway.jailbreak.presentation.drawing.art import BOLD, INK, MUTED, SERIF, put, stroke, words, xy
from getaway.jailbreak.presentation.drawing.card import card
from getaway.jailbreak.presentation.drawing.card_back import card_backs
from getaway.jailbreak.presentation.drawing.layout import HEIGHT, WIDTH
from getaway.jailbreak.presentation.drawing.pictures import SCALE, banner
from getaway.jailbreak.rules.grid import DOORS
from getaway.jailbreak.rules.sets import JailbreakSet
from getaway.texts import Translate

COLUMNS = ROWS = 4
BLEED = 3
"""How far the ground and the roads go on beyond a card's edge, so that a cut a little off leaves no white."""

_MARK = 7
_FIGURES = range(1, len(DOORS) + 1)
_SCORE_ROUNDS = 6


def pages(game_set: JailbreakSet, t: Translate, width: float, height: float) -> list[tuple[str, str]]:
    """Each page's heading and drawing."""
    cards = [art.jail(), *map(card, game_set.deck)]
    batches = (cards[start : start + COLUMNS * ROWS] for start in range(0, len(cards), COLUMNS * ROWS))
    deck = [(t("print.cards"), _centred(_block(batch), width, height)) for batch in batches]
    return [*deck, (t("print.figures"), _figures_page(t, width, height))]


def backs(game_set: JailbreakSet, width: float, height: float) -> list[str]:
    """The other side of each page of cards. Turning the paper over swaps left and right."""
    cards = 1 + len(game_set.deck)
    batches = (_centres(min(left, COLUMNS * ROWS)) for left in range(cards, 0, -COLUMNS * ROWS))
    mirrored = ([(COLUMNS - 1) * WIDTH - centre.conjugate() for centre in batch] for batch in batches)
    return [_centred(card_backs(centres), width, height) for centres in mirrored]


def _centres(cards: int) -> list[complex]:
    return [complex(index % COLUMNS * WIDTH, index // COLUMNS * HEIGHT) for index in range(cards)]


def _centred(block: str, width: float, height: float) -> str:
    return put(complex(width - (COLUMNS - 1) * WIDTH * SCALE, height - (ROWS - 1) * HEIGHT * SCALE) / 2, block, SCALE)


def _block(cards: list[str]) -> str:
    """Cards edge to edge: one cut parts two of them, and each is the other's bleed."""
    centres = _centres(len(cards))
    ground = (
        f'<rect x="{-WIDTH / 2 - BLEED}" y="{-HEIGHT / 2 - BLEED}" width="{WIDTH + 2 * BLEED}" '
        f'height="{HEIGHT + 2 * BLEED}" fill="{art.LAWN}"/>'
    )
    stubs = stroke(art.doorways(-BLEED, 1), art.KERB, 18) + stroke(art.doorways(-BLEED, 1), art.ASPHALT, 14)
    layers = [put(centre, layer) for layer in (ground, stubs) for centre in centres]
    edge = f'<rect {art.CARD_BOX} fill="none" stroke="#7f9468" stroke-width="0.25"/>'
    edges = (put(centre, edge) for centre in centres)
    return "".join([*layers, *map(put, centres, cards), *edges, _cut_marks(centres)])


def _cut_marks(centres: list[complex]) -> str:
    """A line outside the block for each cut, and a small cross on each corner for when the margin is gone."""
    corners = {centre + complex(x * WIDTH, y * HEIGHT) / 2 for centre in centres for x in (-1, 1) for y in (-1, 1)}
    marks = []
    for corner in sorted(corners, key=lambda point: (point.imag, point.real)):
        for step in (WIDTH, -WIDTH, HEIGHT * 1j, -HEIGHT * 1j):
            reach = 3 if corner + step in corners else BLEED + _MARK
            marks.append(f"M{xy(corner)}L{xy(corner + step / abs(step) * reach)}")
    return stroke("".join(marks), INK, 0.35)


def _figures_page(t: Translate, width: float, height: float) -> str:
    pitch = 28
    left = width / 2 - pitch * 2.5
    cut = f'<circle r="19" fill="none" stroke="{INK}" stroke-width="0.4"/>'
    parts = [
        banner(t, width, 24),
        _heading(t, "figures", 33),
        *(put(complex(left + (number - 1) * pitch, 87), _stand(number), 0.5) for number in _FIGURES),
        *(put(complex(left + (number - 1) * pitch, 140), art.token(number) + cut, SCALE) for number in _FIGURES),
        _heading(t, "score", 160),
        put(171j, _score_table(t, width, height - 173)),
    ]
    return "".join(parts)


def _heading(t: Translate, name: str, y: float) -> str:
    title = words(t(f"print.{name}"), y * 1j, 5.5, SERIF, anchor="start")
    return title + words(t(f"print.{name}.text"), (y + 6) * 1j, 3.2, 'data-room="185"', anchor="start")


def _stand(number: int) -> str:
    """A strip that folds into a tent, with the convict on both sides and two flaps that overlap below."""
    side = f'<rect x="-19" width="38" height="62" fill="#fde8d2"/>{put(32j, art.convict(number))}'
    outline = f'<rect x="-19" y="-82" width="38" height="164" fill="none" stroke="{INK}" stroke-width="0.4"/>'
    folds = stroke("M-19 -62h38M-19 0h38M-19 62h38", MUTED, 0.4, 'stroke-dasharray="2 2"')
    return side + put(0, side, heading=-1) + folds + outline


def _score_table(t: Translate, width: float, height: float) -> str:
    """A row for each round, with the six figures to cross off."""
    tall, first = height / (_SCORE_ROUNDS + 2), 22
    wide = (width - first) / 4
    names = [t("jailbreak.round.head"), *range(1, _SCORE_ROUNDS + 1), t("print.total")]
    lines = [f"M0 {row * tall:.2f}H{width:.2f}" for row in range(1, len(names))]
    lines += [f"M{first + column * wide:.2f} 0V{height:.2f}" for column in range(4)]
    parts = [
        f'<rect y="{row * tall:.2f}" width="{width:.2f}" height="{tall:.2f}" fill="#f4eddc"/>'
        for row in (0, len(names) - 1)
    ]
    parts += [words(name, complex(first / 2, (row + 0.5) * tall), 3.8, BOLD) for row, name in enumerate(names)]
    ring = f'<circle r="2.3" fill="none" stroke="{MUTED}" stroke-width="0.2"/>'
    for column in range(4):
        left = first + column * wide
        parts.append(words(t("player", seat=column + 1), complex(left + 1.5, 2.4), 2.3, "", MUTED, "start"))
        parts += [
            put(complex(left + wide * number / 7, (row + 1.5) * tall), ring)
            for row in range(_SCORE_ROUNDS)
            for number in _FIGURES
        ]
    frame = f'<rect width="{width:.2f}" height="{height:.2f}" fill="none" stroke="{INK}" stroke-width="0.35"/>'
    return "".join(parts) + stroke("".join(lines), MUTED, 0.2) + frame
