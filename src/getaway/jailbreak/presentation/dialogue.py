"""Jailbreak at a prompt: what to ask, what an answer means, and what happened, in words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from rich.text import Text

from getaway.core.errors import BadNotation, shorten
from getaway.core.notation import illegal
from getaway.core.picture import counted, stack
from getaway.core.protocol.presentation import Question
from getaway.jailbreak.presentation import TEXTS, terminal
from getaway.jailbreak.presentation.events import events
from getaway.jailbreak.presentation.scene import RouteData, route_data
from getaway.jailbreak.rules.cards import parse_face, ways_up
from getaway.jailbreak.rules.grid import Cell
from getaway.jailbreak.rules.moves import JailbreakMove, Lay, Run, parse_move
from getaway.jailbreak.rules.state import JailbreakState
from getaway.jailbreak.rules.town import Ending
from getaway.jailbreak.rules.view import JailbreakView

_HELP = """\
Six figures run from the jail along the roads that you lay. As a convict, lead
them off the edge of the town. As the police, lead them into a stop, a dead
end, the jail or each other. The sides swap, and whoever stops most wins.
{house_rules}\

A cell is x,y with the jail at 0,0, and the free ones are marked in the town.
A figure runs when a card is laid on the cell that its number stands in. Your
hand shows each card both ways up, with a letter for each way.

  b 1,0             lay card b on the cell 1,0
  b                 list what card b would do on each cell
  1,0               list what each card would do there
  lay 14-26-35 1,0  name a card by its roads; its ends are 1 to 6, clockwise
                    from the top, and s marks a stop
  run 3 2,0:5       at a junction, run figure 3 to end 5 of the cell 2,0"""

_LETTERS = ascii_lowercase.replace("q", "")  # That one quits.
_LAYING = re.compile(
    r"(?:lay ?)?(?:(?P<letter>[a-z])|(?P<face>[1-6s-]{6,})(?: |$))? ?(?:(?P<x>-?\d{1,4}) ?[, ] ?(?P<y>-?\d{1,4}))?",
    re.ASCII,
)
_ROADS = dict.fromkeys((2, 6), ", on the upper road") | dict.fromkeys((3, 5), ", on the lower road")
_ENDINGS = {
    Ending.MEETING: "meets #{met}, and both are stopped",
    Ending.JAIL: "is back in jail",
    Ending.DEAD_END: "is stopped in a dead end",
    Ending.STOP: "is stopped by the police",
    Ending.ESCAPE: "escapes",
    Ending.STANDS: "runs to {x},{y}",
}


def help_text(view: JailbreakView) -> str:
    on = view.set.house_rules
    notes = [TEXTS.text("en", f"jailbreak.house.{key}.text{'' if on[key] else '.none'}", value=on[key]) for key in on]
    return _HELP.format(house_rules="".join(f"{note}\n" for note in notes))


def board(view: JailbreakView, names: Sequence[str], *, whole: bool) -> Text:
    return terminal.picture(view, names, to_lay=True)


def question(view: JailbreakView, names: Sequence[str]) -> Question:
    if view.town.waiting:
        return Question("Choose the way at the junction.", view.legal_moves, _hand(view) if view.hand else None)
    x, y = next(iter(view.town.on_table.values())).cell
    goal = "You are the police: stop them." if view.is_police else "You are a convict: get them away."
    ask = f"{goal} Type a card and a cell, such as a {x},{y}. Either one alone lists what would happen."
    return Question(ask, aid=_hand(view))


def _hand(view: JailbreakView) -> Text:
    letters, cards = _letters(view), Counter(view.hand)
    copies = "".join(f"; {count} of [{letters[card]}]" for card, count in cards.items() if count > 1)
    drawn = terminal.lettered_hand([[(letters[face], face) for face in ways_up(card)] for card in cards])
    return stack([Text(f"Your {counted(len(view.hand), 'card')}, both ways up{copies}:"), *drawn])


def _letters(view: JailbreakView) -> dict[str, str]:
    faces = dict.fromkeys(face for card in view.hand for face in ways_up(card))
    return dict(zip(faces, _LETTERS, strict=False))


def read(view: JailbreakView, typed: str) -> JailbreakMove | list[JailbreakMove]:
    seat, found = view.seat, _LAYING.fullmatch(typed)
    assert seat is not None
    if typed.partition(" ")[0] == "run" or (typed.startswith("lay ") and not found):
        return parse_move(f"{seat} {typed}")
    if not found:
        raise BadNotation(f"{shorten(typed)} is no move here; help says what to type")
    if view.town.waiting:
        raise illegal("must_run", "the waiting figures must run first")
    face = _face(view, found)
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


def _face(view: JailbreakView, found: re.Match[str]) -> str | None:
    if not found["letter"]:
        return parse_face(found["face"]) if found["face"] else None
    faces = {letter: face for face, letter in _letters(view).items()}
    if found["letter"] not in faces:
        raise illegal("not_in_hand", f"you have no card {found['letter']}, only {', '.join(faces)}")
    return faces[found["letter"]]


def describe(view: JailbreakView, move: Lay | Run) -> str:
    if isinstance(move, Run):
        route = view.town.route_to(move.figure, move.to)
        side = _ROADS.get(move.to.end, "") if route.ending is Ending.STANDS else ""
        return _run(route_data(route)) + side
    town, routes = view.town.lay(move.face, move.cell)
    effects = [*(_run(route_data(route)) for route in routes), *(f"#{n} reaches a junction" for n in town.waiting)]
    return f"card {_letters(view)[move.face]}: {'; '.join(effects) or 'nobody runs'}"


def _run(route: RouteData) -> str:
    x, y, _ = route["path"][-1]
    return f"#{route['figure']} " + _ENDINGS[route["ending"]].format(met=route["met"], x=x, y=y)


def forced(state: JailbreakState, seat: int) -> JailbreakMove | None:
    moves = state.view(seat).legal_moves
    return moves[0] if moves and (len(moves) == 1 or state.is_forced(moves[0])) else None


def tell(before: JailbreakState, move: JailbreakMove, after: JailbreakState, names: Sequence[str]) -> Iterator[str]:
    for event in events(before, move, after):
        match event["type"]:
            case "deal":
                yield f"{names[event['seat'] - 1]} gets {counted(event['count'], 'card')}."
            case "lay":
                yield f"{names[event['seat'] - 1]} lays {event['face']} on {event['cell'][0]},{event['cell'][1]}."
            case "run":
                chooser = f"{names[move.seat - 1]} takes the junction: " if isinstance(move, Run) else ""
                yield f"{chooser}{_run(event)}."
            case "round":
                police = " and ".join(names[seat - 1] for seat in event["police"])
                stopped = counted(event["stopped"], "figure")
                yield f"Round {event['round']} is over: {police} stopped {stopped}."
    if after.over:
        yield f"{terminal.outcome(after.view(None), names)}.".replace("the", "The", 1)
