"""Jailbreak at a prompt: what to ask, what an answer means, and what happened, in words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from rich.text import Text

from getaway.core.errors import BadNotation, shorten
from getaway.core.notation import illegal
from getaway.core.picture import stack
from getaway.core.protocol.presentation import Question
from getaway.jailbreak import presentation
from getaway.jailbreak.presentation import terminal
from getaway.jailbreak.presentation.events import events
from getaway.jailbreak.presentation.scene import RouteData, route_data
from getaway.jailbreak.presentation.terminal import picture, voice
from getaway.jailbreak.rules.cards import parse_face, ways_up
from getaway.jailbreak.rules.grid import Cell
from getaway.jailbreak.rules.moves import JailbreakMove, Lay, Run, parse_move
from getaway.jailbreak.rules.state import JailbreakState
from getaway.jailbreak.rules.town import Ending
from getaway.jailbreak.rules.view import JailbreakView
from getaway.texts import Translate, listed

TEXTS = terminal.TEXTS

_LETTERS = ascii_lowercase.replace("q", "")  # That one quits.
_LAYING = re.compile(
    r"(?:lay ?)?(?:(?P<letter>[a-z])|(?P<face>[1-6s-]{6,})(?: |$))? ?(?:(?P<x>-?\d{1,4}) ?[, ] ?(?P<y>-?\d{1,4}))?",
    re.ASCII,
)
_ROADS = {2: "upper", 6: "upper", 3: "lower", 5: "lower"}


def help_text(view: JailbreakView, language: str) -> str:
    rule = presentation.TEXTS.translator(language, "jailbreak.house.")
    notes = [rule(f"{key}.text{'' if value else '.none'}", value=value) for key, value in view.set.house_rules.items()]
    return voice(language)("help", house_rules="".join(f"{note}\n" for note in notes))


def board(view: JailbreakView, names: Sequence[str], language: str, *, whole: bool) -> Text:
    return picture.picture(view, names, language, to_lay=True)


def question(view: JailbreakView, names: Sequence[str], language: str) -> Question:
    t = voice(language)
    if view.town.waiting:
        return Question(t("ask.run"), view.legal_moves, _hand(view, t) if view.hand else None)
    x, y = next(iter(view.town.on_table.values())).cell
    return Question(t("ask.lay", police=view.is_police, x=x, y=y), aid=_hand(view, t))


def _hand(view: JailbreakView, t: Translate) -> Text:
    letters, cards = _letters(view), Counter(view.hand)
    copies = "".join(t("copies", count=count, letter=letters[card]) for card, count in cards.items() if count > 1)
    drawn = picture.lettered_hand([[(letters[face], face) for face in ways_up(card)] for card in cards])
    return stack([Text(t("your_hand", count=len(view.hand), copies=copies)), *drawn])


def _letters(view: JailbreakView) -> dict[str, str]:
    faces = dict.fromkeys(face for card in view.hand for face in ways_up(card))
    return dict(zip(faces, _LETTERS, strict=False))


def read(view: JailbreakView, typed: str, language: str) -> JailbreakMove | list[JailbreakMove]:
    seat, found, t = view.seat, _LAYING.fullmatch(typed), voice(language)
    assert seat is not None
    if typed.partition(" ")[0] == "run" or (typed.startswith("lay ") and not found):
        return parse_move(f"{seat} {typed}")
    if not found:
        raise BadNotation(t("no_move", typed=shorten(typed)), "no_move")
    if view.town.waiting:
        raise illegal("must_run", "the waiting figures must run first")
    face = _face(view, found, t)
    cell: Cell | None = (int(found["x"]), int(found["y"])) if found["x"] else None
    if face and cell:
        return Lay(seat, face, cell)
    lays = [
        move
        for move in view.legal_moves
        if isinstance(move, Lay) and face in (None, move.face) and cell in (None, move.cell)
    ]
    if not lays:  # Then the rules say why.
        return Lay(seat, face or view.hand[0], cell or view.town.free_cells[0])
    faced = {spot.cell for spot in view.town.on_table.values()}
    return [*sorted(lays, key=lambda lay: lay.cell not in faced)]


def _face(view: JailbreakView, found: re.Match[str], t: Translate) -> str | None:
    if not found["letter"]:
        return parse_face(found["face"]) if found["face"] else None
    faces = {letter: face for face, letter in _letters(view).items()}
    if found["letter"] not in faces:
        raise illegal("no_such_letter", t("no_such_letter", letter=found["letter"], letters=", ".join(faces)))
    return faces[found["letter"]]


def describe(view: JailbreakView, move: Lay | Run, language: str) -> str:
    t = voice(language)
    if isinstance(move, Run):
        route = view.town.route_to(move.figure, move.to)
        side = route.ending is Ending.STANDS and _ROADS.get(move.to.end)
        return _run(route_data(route), t) + (t(f"road.{side}") if side else "")
    town, routes = view.town.lay(move.face, move.cell)
    effects = [*(_run(route_data(route), t) for route in routes), *(t("run.junction", figure=n) for n in town.waiting)]
    return t("would.lay", letter=_letters(view)[move.face], effects="; ".join(effects) or t("run.nobody"))


def _run(route: RouteData, t: Translate) -> str:
    x, y, _ = route["path"][-1]
    return t(f"run.{route['ending']}", figure=route["figure"], met=route["met"], x=x, y=y)


def forced(state: JailbreakState, seat: int) -> JailbreakMove | None:
    moves = state.view(seat).legal_moves
    return moves[0] if moves and (len(moves) == 1 or state.is_forced(moves[0])) else None


def tell(
    before: JailbreakState, move: JailbreakMove, after: JailbreakState, names: Sequence[str], language: str
) -> Iterator[str]:
    t = voice(language)
    for event in events(before, move, after):
        match event["type"]:
            case "deal":
                yield t("told.deal", name=names[event["seat"] - 1], count=event["count"])
            case "lay":
                x, y = event["cell"]
                yield t("told.lay", name=names[event["seat"] - 1], face=event["face"], x=x, y=y)
            case "run":
                run = _run(event, t)
                yield t("told.run", name=names[move.seat - 1], run=run) if isinstance(move, Run) else f"{run}."
            case "round":
                police = [names[seat - 1] for seat in event["police"]]
                yield t(
                    "told.round", round=event["round"], names=listed(police), one=len(police), stopped=event["stopped"]
                )
    if after.over:
        ending = picture.outcome(after.view(None), names, t)
        yield f"{ending[0].upper()}{ending[1:]}."
