"""The banner, and the rules with their pictures, in millimetres."""

from math import ceil

from getaway.jailbreak.presentation.drawing import art
from getaway.jailbreak.presentation.drawing.art import put, stroke, words
from getaway.jailbreak.presentation.drawing.layout import HEIGHT, WIDTH
from getaway.jailbreak.presentation.drawing.town import figure, laid
from getaway.jailbreak.rules.grid import DOORS, JAIL, Spot
from getaway.jailbreak.rules.seating import largest_hand
from getaway.jailbreak.rules.sets import JailbreakSet
from getaway.texts import Translate

SCALE = 0.45
"""A printed card's millimetres for each unit of its drawing."""


def banner(t: Translate, width: float, height: float) -> str:
    """The jail's wall under a searchlight, with the game's name. Its right third stays free."""
    course = height / 6
    joints = "".join(
        f"M0 {row * course:.2f}H{width:.2f}"
        + "".join(f"M{x + row % 2 * 5} {row * course:.2f}v{course:.2f}" for x in range(2, int(width) - 5, 10))
        for row in range(6)
    )
    light = f'<circle r="{height * 0.44:.2f}" fill="#ffe9a8"/>' + put(0, art.convict(1), height * 0.0135)
    parts = (
        f'<rect width="{width:.2f}" height="{height:.2f}" fill="#333949"/>',
        stroke(joints, "#454c60", 0.35),
        put(complex(17, height / 2), light),
        words(t("jailbreak"), complex(32, height * 0.48), 13, art.SERIF, art.WHITE, "start"),
    )
    return "".join(parts)


def rules(game_set: JailbreakSet, t: Translate) -> list[tuple[str, str, str]]:
    """Each section's heading, text and picture."""
    values = {
        "cards": len(game_set.deck),
        "width": game_set.width,
        "length": game_set.length,
        "hand": game_set.hand,
        "police_hand": largest_hand(game_set.hand),
        "margin": t(f"jailbreak.rules.escape.margin.{min(game_set.margin, 2)}", places=game_set.margin),
        "across": ceil(game_set.width * WIDTH * SCALE / 10),
        "down": ceil(game_set.length * HEIGHT * SCALE / 10),
    }
    return [
        (t(f"jailbreak.rules.{name}"), t(f"jailbreak.rules.{name}.text", **values), picture)
        for name, picture in _pictures(t).items()
    ]


def _pictures(t: Translate) -> dict[str, str]:
    def specimens(**faces: str) -> str:
        return "".join(
            put(
                (index - (len(faces) - 1) / 2) * 17,
                put(-1.8j, laid([(JAIL, face)]), 0.148) + words(t(f"jailbreak.specimen.{name}"), 10.6j, 2.5),
            )
            for index, (name, face) in enumerate(faces.items())
        )

    fan = (put(complex(x, abs(x) / 6), laid([(JAIL, face)]), 0.145, 1 + x / 60 * 1j) for x, face in _FAN)
    doors = laid([(JAIL, None)]) + "".join(figure(number, spot) for number, spot in enumerate(DOORS, 1))
    row = laid([((-1, 0), None), (JAIL, "14-26-35"), ((1, 0), "14-25-36")])
    run = stroke("M-50 -27H45C85 -27 115 27 150 27", art.ORANGE, 6, 'stroke-linejoin="round"')
    border = stroke("M100 -80V80", art.RED, 5, 'stroke-dasharray="12 7"')
    edge = put(-50, laid([(JAIL, "12-36-45"), ((1, 0), "14-26-35")])) + border + put(-30, figure(3, Spot(2, 0, 5)))
    swap = stroke("M-5 -1.2H5l-2 -1.8M5 1.2H-5l2 1.8", art.INK, 0.6, 'stroke-linejoin="round"')
    return {
        "needs": "".join(fan),
        "goal": put(0, doors, 0.125),
        "lay": put(-2, row + run + figure(2, Spot(2, 0, 5)), 0.145),
        "stop": specimens(stop="14-26s-35", dead_end="14-2-35-6", turn_back="14-23-56"),
        "junction": specimens(junction="126-345", bridge="14-26-35"),
        "escape": put(-3, edge, 0.145),
        "score": words(t("jailbreak.convicts"), -7j, 5, art.SERIF, "#a8480a")
        + swap
        + words(t("jailbreak.police"), 7j, 5, art.SERIF, "#1f56c4"),
    }


_FAN = ((-12, "12-36-45"), (0, "14-26-35"), (12, "126-345"))
