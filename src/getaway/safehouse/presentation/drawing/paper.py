"""The four sheets and the rules' pictures, in millimetres."""

from getaway.safehouse.presentation.drawing import art, orders
from getaway.safehouse.presentation.drawing.art import BOLD, MUTED, SERIF, at, box, label
from getaway.safehouse.presentation.drawing.track import HUNTER, Track
from getaway.safehouse.rules.dice import COLOURS
from getaway.safehouse.rules.dice import WHITE as WHITE_DIE
from getaway.safehouse.rules.orders import Order, Row, Rule
from getaway.safehouse.rules.sets import SHEET_NAMES, SafehouseSet, Sheet
from getaway.texts import Translate

_BANNER, _LEGEND, _HELP, _TURN, _GAP = 22, 8, 23, 13, 2.5
_RUNNER = f'<circle r="10" fill="#08787f" stroke="{art.WHITE}"/>' + at(0, 0, art.runner(art.WHITE), 0.48)


def pages(game_set: SafehouseSet, t: Translate, width: float, height: float) -> list[tuple[str, str]]:
    """Each page's heading and drawing."""
    return [
        (t("safehouse.sheet", letter=letter), _page(game_set, letter, sheet, t, width, height))
        for letter, sheet in zip(SHEET_NAMES, game_set.sheets, strict=True)
    ]


def backs(game_set: SafehouseSet, width: float, height: float) -> list[str]:
    """Sheets need none."""
    return []


def _page(game_set: SafehouseSet, letter: str, sheet: Sheet, t: Translate, width: float, height: float) -> str:
    track = Track.fitted(game_set.goal, width, min(72, 26 + game_set.goal * 0.62))
    top = _BANNER + _GAP + 1
    legend_top = top + track.height + _GAP
    turn_top = height - _TURN
    help_top = turn_top - _GAP - _HELP
    parts = (
        art.banner(t, width, _BANNER),
        at(width - 9, _BANNER / 2, _letters(letter)),
        at(0, top, _track(track, game_set, game_set.start_of(SHEET_NAMES.index(letter) + 1))),
        at(0, legend_top + _LEGEND / 2, _legend(t, width)),
        at(0, legend_top + _LEGEND, _orders(sheet, t, width, help_top - _GAP - legend_top - _LEGEND)),
        at(0, help_top, _help_fields(game_set, t, width)),
        at(0, turn_top, _turn(game_set, t, width)),
    )
    return "".join(parts)


def _letters(own: str) -> str:
    """S, A, F and E, ending at the origin, with the sheet's own lit like a window."""
    lit = box(-6, -7.5, 12, 15, 2, 'fill="#ffc65c"') + label(own, 0, 0, 13, SERIF)
    return "".join(
        at((index - 3) * 11.5, 0, lit if letter == own else label(letter, 0, 0, 7, SERIF, fill="#8f9bcc"))
        for index, letter in enumerate(SHEET_NAMES)
    )


def _track(track: Track, game_set: SafehouseSet, own_start: int) -> str:
    marked = track.draw(game_set.pursuer, game_set.start, own_start)
    badge = track.on(own_start, at(0, 0, _RUNNER, 0.62), -7 - 8j)
    return marked + track.on(0, HUNTER) + badge


def _legend(t: Translate, width: float) -> str:
    """Which shape is which die, for a sheet printed in black and white."""
    parts = [
        at(3 + index * 19, 0, at(0, 0, art.shape(colour), 1.6) + label(t(f"fact.{colour}"), 3, 0, 3.2, to="start"))
        for index, colour in enumerate(COLOURS)
    ]
    line = f'<path d="M{width - 62:.1f} 1.6H{width:.1f}" stroke="{MUTED}" stroke-width="0.2"/>'
    return "".join(parts) + label(t("print.name"), width - 64, 0, 3.2, fill=MUTED, to="end") + line


def _orders(sheet: Sheet, t: Translate, width: float, height: float) -> str:
    tall = min(22, height / len(sheet))
    left, longest = 31, max(len(order.fields) for order in sheet)
    scale = min(tall * 0.84 / orders.FIELD, (width - left - 3) / (orders.length_of(longest) + 13), 1.6)
    arrow_left = width - 2 - 10 * scale
    rows = []
    for index, order in enumerate(sheet):
        end = left + orders.length_of(len(order.fields)) * scale + 2.5
        leader = f'<path d="M{end:.1f} 0H{arrow_left - 1:.1f}" stroke-dasharray="0.01 1.6"'
        parts = (
            box(0, -tall / 2, width, tall, 2, f'fill="{art.SUNKEN}"') if index % 2 == 0 else "",
            label(index + 1, 4.6, 0, 5.5, SERIF),
            label(t(f"safehouse.rule.{order.rule}"), 9, 0, 2.5, 'data-room="20.5"', fill=MUTED, to="start"),
            at(left, 0, orders.fields(order, order.blank_row), scale),
            f'{leader} {art.ROUND} stroke="{MUTED}" stroke-width="0.4"/>' if arrow_left - end > 4 else "",
            at(arrow_left, 0, orders.arrow(order.steps), scale),
        )
        rows.append(at(0, (index + 0.5) * tall, "".join(parts)))
    return "".join(rows)


def _help_fields(game_set: SafehouseSet, t: Translate, width: float) -> str:
    """A ring to cross for each. Under a chameleon stand the numbers of players who get it."""
    chameleons = [
        _spans([players for players, count in enumerate(game_set.chameleons, 1) if count > index])
        for index in range(max(game_set.chameleons))
    ]
    groups = [
        (t("safehouse.reroll"), t("print.for_team"), art.REROLL, [""] * game_set.rerolls),
        (t("safehouse.ignore"), t("print.for_team"), art.IGNORE, [""] * game_set.ignores),
        (t("safehouse.chameleons"), t("print.by_players"), art.CHAMELEON, chameleons),
    ]
    groups = [group for group in groups if group[3]]
    shares = [max(len(notes), 4) + 0.5 for *_, notes in groups]
    parts, left = [], 0.0
    for (name, whose, sign, notes), share in zip(groups, shares, strict=True):
        wide = (width - _GAP * (len(groups) - 1)) * share / sum(shares)
        pitch = min(13, (wide - 2) / len(notes))
        ring = f'<circle r="14" fill="{art.WHITE}" stroke="{art.INK}" stroke-width="0.8"/>' + at(0, 0, sign, 0.85)
        parts += [
            box(left, 0, wide, _HELP, 2.5, f'fill="none" stroke="{MUTED}" stroke-width="0.25"'),
            label(name, left + wide / 2, 3.2, 3.8, SERIF),
            label(whose, left + wide / 2, 6.6, 2.3, f'data-room="{wide - 2:.1f}"', fill=MUTED),
        ]
        for index, note in enumerate(notes):
            x = left + wide / 2 + (index - (len(notes) - 1) / 2) * pitch
            parts.append(at(x, 14, ring, min(pitch * 0.45, 5) / 14))
            parts.append(label(note, x, 20.9, 2.5, f'{BOLD} data-room="{pitch - 1:.1f}"'))
        left += wide + _GAP
    return "".join(parts)


def _spans(numbers: list[int]) -> str:
    unbroken = len(numbers) > 1 and numbers[-1] - numbers[0] == len(numbers) - 1
    return f"{numbers[0]}\u2013{numbers[-1]}" if unbroken else ", ".join(map(str, numbers))


def _turn(game_set: SafehouseSet, t: Translate, width: float) -> str:
    signs = (
        at(0, 0, art.pursuer(), 0.27),
        at(0, 0, art.die("R3"), 0.135),
        at(0, 0, orders.field("B", 7), 0.52),
        at(0, 0, _RUNNER, 0.3),
        at(-1, -1, art.die("Y"), 0.1) + at(1, 1, art.die("G"), 0.1),
    )
    wide = width / len(signs)
    room = f'data-room="{wide - 7.5:.1f}"'
    parts = []
    for index, sign in enumerate(signs):
        name, *lines = t(f"print.turn.{index + 1}", **_switches(game_set)).split("\n")
        step = at(3, 3, sign) + label(name, 7, 3, 3.1, f"{BOLD} {room}", to="start")
        step += "".join(label(text, 7, 7 + row * 3.2, 2.5, room, to="start") for row, text in enumerate(lines))
        parts.append(at(index * wide, 0, step))
    return "".join(parts)


def rules(game_set: SafehouseSet, t: Translate) -> list[tuple[str, str, str]]:
    """Each section's heading, text and picture."""
    head_starts = (
        t("safehouse.rules.goal.head_start", letter=letter, field=game_set.start_of(seat))
        for seat, letter in enumerate(SHEET_NAMES, 1)
        if game_set.start_of(seat) > game_set.start
    )
    values = {
        **_switches(game_set),
        "head_starts": "".join(f" {sentence}" for sentence in head_starts),
        "goal": game_set.goal,
        "start": game_set.start,
        "first": game_set.pursuer + 1,
        "rerolls": game_set.rerolls,
        "ignores": game_set.ignores,
        **{f"chameleons_{players}": count for players, count in enumerate(game_set.chameleons, 1)},
    }
    return [
        (t(f"safehouse.rules.{name}"), t(f"safehouse.rules.{name}.text", **values), picture)
        for name, picture in _pictures(t).items()
    ]


def _switches(game_set: SafehouseSet) -> dict[str, bool]:
    return {"reuse_whites": game_set.reuse_whites, "safe_orders_count": game_set.safe_orders_count}


def _pictures(t: Translate) -> dict[str, str]:
    track = Track(13, 50, 22, 2)
    helps = zip((art.REROLL, art.IGNORE, art.CHAMELEON), ("reroll", "ignore", "chameleon"), strict=True)
    dice = [
        " ".join(colour + face for colour, face in zip(COLOURS + WHITE_DIE, faces, strict=True))
        for faces in ("12345", "x45x2")
    ]
    return {
        "needs": at(0, -4.8, _line(dice[0])) + at(0, 4.8, _line(dice[1])),
        "goal": at(-25, -11, track.draw(3, 7, 9) + track.on(0, HUNTER)),
        "throw": _line("R3 G5 Bx x +1"),
        "write": at(0, -4.8, _line("R3 + R4 = 7")) + at(0, 4.8, _line("B2 + W4 = 6")),
        "orders": _rows(
            (Order(Rule.EQUAL, "RGB", 3), (4, 4, 4)),
            (Order(Rule.STRICT, "YRGB", 3), (2, 0, 7, 9)),
            (Order(Rule.RISING, "BG6Y", 4), (3, 3, 6, 0)),
        ),
        "recall": at(
            0, -3.8, _rows((Order(Rule.EQUAL, "RGB", 3), (5, 0, 0)), (Order(Rule.STRICT, "YRGB", 3), (1, 4, 0, 0)))
        )
        + at(0, 8.5, _line("x +2")),
        "help": "".join(
            at((index - 1) * 16.5, 0, at(0, -2, sign, 0.45) + label(t(f"safehouse.{name}"), 0, 6, 2.6))
            for index, (sign, name) in enumerate(helps)
        ),
    }


def _line(text: str) -> str:
    """Dice, the pursuer as `x`, and any other words."""

    def sign(word: str) -> str:
        if word == "x":
            return at(1.5, 0, art.pursuer(), 0.36)
        return at(0, 0, art.die(word), 0.21) if word[0].isupper() else label(word, 0, 0, 5.5, BOLD)

    words = text.split()
    return "".join(at((index - (len(words) - 1) / 2) * 9.6, 0, sign(word)) for index, word in enumerate(words))


def _rows(*rows: tuple[Order, Row]) -> str:
    return "".join(
        at(-22, (index - (len(rows) - 1) / 2) * 8, orders.with_arrow(*row), 0.7) for index, row in enumerate(rows)
    )
