"""Safehouse at a prompt: what to ask, what an answer means, and what happened, in words."""

import re
from collections.abc import Iterator, Sequence
from textwrap import fill, indent

from rich.text import Text

from getaway.core.errors import BadNotation, shorten
from getaway.core.notation import illegal
from getaway.core.picture import stack
from getaway.core.protocol.presentation import Question
from getaway.safehouse import presentation
from getaway.safehouse.presentation import terminal
from getaway.safehouse.presentation.events import SafehouseEvent, events
from getaway.safehouse.presentation.scene import chance_of_pursuers
from getaway.safehouse.presentation.terminal import picture, voice
from getaway.safehouse.rules.dice import PURSUER
from getaway.safehouse.rules.moves import Done, Ignore, Keep, Recall, Reroll, SafehouseMove, Throw, Write, parse_move
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.state import Phase, SafehouseState, SafehouseView
from getaway.texts import Translate, listed

TEXTS = terminal.TEXTS

_FINISHES_OFFERED = 6
_SHORT = {"k": "keep", "i": "ignore", "d": "done", "f": "done", "c": "continue"}
_SHORT_IN = {Phase.HELP: {"b": "keep"}, Phase.RECALL: {"r": "recall", "z": "recall", "w": "continue"}}
"""Most of these mean a die in another phase. Both tables have the English initials and the German ones."""
_VERBS = ("throw", "keep", "ignore", "reroll", "write", "done", "continue", "recall")
_WRITING = re.compile(
    r"(?:write ?)?(?:(?P<colour>[rgby])(?P<sum>\d{1,2}(?![\d.,]))?(?P<whites>(?: ?\+ ?w?[1-5])*))?"
    r" ?(?:(?P<order>\d{1,2})(?:[.,](?P<field>\d{1,2}))?)? ?(?P<chameleon>c|chameleon)?",
    re.ASCII,
)


def help_text(view: SafehouseView, language: str) -> str:
    switches = [key for key, value in view.state.set.house_rules.items() if isinstance(value, bool)]
    notes = [presentation.TEXTS.text(language, f"safehouse.house.{key}.text") for key in switches]
    return voice(language)("help", house_rules="".join(f"{fill(note, 78)}\n" for note in notes))


def board(view: SafehouseView, names: Sequence[str], language: str, *, whole: bool) -> Text | None:
    return picture.picture(view, names, language) if whole or view.state.phase is Phase.THROW else None


def question(view: SafehouseView, names: Sequence[str], language: str) -> Question:
    state, moves, t = view.state, view.legal_moves, voice(language)
    lead = t("lead", steps=state.lead)
    if state.phase is Phase.THROW:
        ask = t("ask.throw", example="".join(dict.fromkeys(state.pool))[:3].lower())
        return Question(f"{lead}\n{ask}", aid=Text.assemble(t("dice_left"), ": ", picture.coloured(state.pool)))
    if state.phase is Phase.HELP:
        pursuers = tuple(die for die in state.dice if die.face == PURSUER)
        choices = [move for move in moves if not isinstance(move, Reroll) or move.dice == pursuers]
        ask = t("ask.reroll", example=str(state.dice[0]).lower()) if state.rerolls else t("ask.help")
        thrown = Text.assemble(t("thrown"), ": ", picture.coloured(map(str, state.dice)))
        return Question(f"{lead}\n{ask}", choices, thrown, None if pursuers else moves[0])
    if state.phase is Phase.RECALL:
        return Question(f"{lead}\n{t('ask.recall')}", moves)
    return _writing_question(view, names, t)


def _writing_question(view: SafehouseView, names: Sequence[str], t: Translate) -> Question:
    state, writes = view.state, [move for move in view.legal_moves if isinstance(move, Write)]
    player = state.team[writes[0].seat - 1]
    plain = [write for write in writes if not (write.whites or write.chameleon)]
    lines = [*picture.sheet(player, names[player.seat - 1], t, ruler=True), Text()]
    for colour, total in state.sums.items():
        if colour not in player.written:
            fields = " ".join(f"{write.order}.{write.field}" for write in plain if write.colour == colour)
            head = Text.assemble(picture.coloured([f"{colour}{total:<2}"]), f" {t('fits')} ")
            fits = indent(fill(fields or t("fits.none"), 79 - len(head)), " " * len(head)).lstrip()
            lines.append(head + fits)
    if player.whites:
        lines.append(
            Text(t("whites", each=state.set.reuse_whites, dice=" ".join(f"+{face}" for face in player.whites)))
        )
    writes.sort(key=lambda write: (write.chameleon, len(write.whites)))
    finishes = [write for write in writes if player.rows[write.order - 1].count(EMPTY) == 1]
    examples = [*plain[:1], *[write for write in writes if write.whites and not write.chameleon][:1]] or writes[:1]
    ask = t("ask.write", examples=f" {t('or')} ".join(map(_shortest, examples)))
    return Question(ask, finishes[:_FINISHES_OFFERED], stack(lines))


def _shortest(write: Write) -> str:
    number = write.colour.lower() + "".join(f"+{face}" for face in write.whites) + " "
    return f"{number * bool(write.whites or write.chameleon)}{write.order}.{write.field}{' c' * write.chameleon}"


def read(view: SafehouseView, typed: str, language: str) -> SafehouseMove | list[SafehouseMove]:
    state = view.state
    typed = (_SHORT | _SHORT_IN.get(state.phase, {})).get(typed, typed)
    if state.phase is Phase.WRITE and (found := _WRITING.fullmatch(typed)):
        return _read_writing(view, found, language)
    if typed in ("throw", "reroll") and (moves := [move for move in view.legal_moves if typed in str(move)]):
        return moves
    if state.phase is Phase.THROW and typed in ("all", "throw all"):
        return parse_move(f"{view.seat} throw {state.pool}")
    if state.phase is Phase.THROW and re.fullmatch("[rgbyw ]+", typed):
        typed = f"throw {typed}"
    elif state.phase is Phase.HELP and re.fullmatch("reroll ([rgbyw][1-5x] ?)+", typed):
        typed = " ".join(["reroll", *re.findall("[rgbyw][1-5x]", typed)])
    elif typed.partition(" ")[0] not in _VERBS:
        raise BadNotation(voice(language)("no_move", typed=shorten(typed)), "no_move")
    return parse_move(f"{view.seat} {typed}")


def _read_writing(view: SafehouseView, found: re.Match[str], language: str) -> SafehouseMove | list[SafehouseMove]:
    state, seat, t = view.state, view.seat, voice(language)
    assert seat is not None
    colour, chameleon = (found["colour"] or "").upper(), bool(found["chameleon"])
    whites = tuple(sorted(map(int, re.findall("[1-5]", found["whites"] or ""))))
    if found["sum"] and colour in state.sums and int(found["sum"]) != state.sums[colour]:
        facts = {"colour": _colour(colour, language), "sum": state.sums[colour], "letter": colour.lower()}
        raise illegal("wrong_sum", t("wrong_sum", **facts))
    if found["field"]:
        order, field = int(found["order"]), int(found["field"])
        fields = {place[:2]: place[2] for place in state.team[seat - 1].empty_fields()}
        # For a field that is not there to be filled, any unused sum lets the rules say why.
        unused = next(own for own in state.sums if own not in state.team[seat - 1].written)
        if chameleon and not colour:
            raise BadNotation(t("which_sum", example=f"{unused.lower()} {order}.{field}"), "which_sum")
        return Write(seat, colour or fields.get((order, field), unused), whites, order, field, chameleon)
    fitting = [
        move
        for move in view.legal_moves
        if isinstance(move, Write)
        and (not colour or (move.colour, move.whites) == (colour, whites))
        and int(found["order"] or move.order) == move.order
    ]
    if not fitting:
        raise illegal("no_field", t("no_field", typed=shorten(found[0])))
    return [*([move for move in fitting if move.chameleon == chameleon] or fitting)]


def describe(view: SafehouseView, move: SafehouseMove, language: str) -> str:
    state, t = view.state, voice(language)
    match move:
        case Throw():
            risk = chance_of_pursuers(len(move.colours), state.lead)
            return t("would.throw", risk=round(100 * risk)) if risk >= 0.005 else ""
        case Keep():
            return _chased(state, state.pursuers_showing, t)
        case Ignore():
            return t("would.ignore", left=state.ignores)
        case Reroll():
            return t("would.reroll", left=state.rerolls)
        case Write():
            return _written(state, move, t)
        case Done():
            return t("would.done")
        case Recall():
            return t("would.recall", chase=_chased(state, state.recall_cost + 1, t))
    return t("would.continue", dice=" ".join(state.pool), chase=_chased(state, 1, t))


def _chased(state: SafehouseState, steps: int, t: Translate) -> str:
    if steps >= state.lead:
        return t("chase.caught")
    return t("chase.steps", steps=steps) if steps else t("chase.stays")


def _written(state: SafehouseState, write: Write, t: Translate) -> str:
    player, number = state.team[write.seat - 1], write.number(state.sums)
    order, row = player.sheet[write.order - 1], player.rows[write.order - 1]
    after = player.row_after(write, state.sums)
    if EMPTY not in after:
        return t("would.finish", number=number, steps=order.steps)
    if not order.can_be_finished(after):
        return t("would.spoil", number=number)
    return t("would.fill" if order.is_open(row) else "would.open", number=number, left=after.count(EMPTY))


def forced(state: SafehouseState, seat: int) -> SafehouseMove | None:
    moves = state.moves_of(seat)
    return moves[0] if len(moves) == 1 else None


def tell(
    before: SafehouseState, move: SafehouseMove, after: SafehouseState, names: Sequence[str], language: str
) -> Iterator[str]:
    for event in events(before, move, after):
        yield from _sentences(event, after, names, language)


def _sentences(event: SafehouseEvent, after: SafehouseState, names: Sequence[str], language: str) -> Iterator[str]:
    t = voice(language)
    facts = {**event, "name": names[seat - 1] if isinstance(seat := event.get("seat"), int) else ""}
    match event["type"]:
        case "throw":
            yield t("told.throw", **facts | {"dice": " ".join(event["colours"])})
        case "dice" | "reroll":
            yield t(f"told.{event['type']}", **facts | {"dice": " ".join(event["dice"])})
        case "pursuer":
            yield t(f"told.pursuer.{event['cause']}", **facts)
        case "write":
            yield t("told.write", **facts | {"colour": _colour(event["colour"], language)})
            player, index = after.team[event["seat"] - 1], event["order"] - 1
            if not player.sheet[index].can_be_finished(player.rows[index]):
                yield t("told.spoilt", **facts)
        case "lost":
            yield t("told.lost", caught=listed(names[seat - 1] for seat in after.caught))
        case "ignore" | "order" | "safe" | "pass" | "continue" | "recall" | "won":
            yield t(f"told.{event['type']}", **facts)


def _colour(letter: str, language: str) -> str:
    return presentation.TEXTS.text(language, f"fact.{letter}")
