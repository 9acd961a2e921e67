"""One sentence, in English and German, on what sets a decision apart from its rival. It is read off the rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from getaway.safehouse.dice import COLOUR_NAMES, PURSUER, WHITE, Die, without
from getaway.safehouse.moves import Continue, Ignore, Keep, Recall, Reroll, SafehouseMove, Throw, Write
from getaway.safehouse.orders import EMPTY
from getaway.safehouse.rules import Phase, SafehouseState
from getaway.safehouse.scene import chance_of_pursuers
from getaway.safehouse.thumb import effort
from getaway.safehouse.view import SafehouseView

Line = tuple[SafehouseMove, ...]

_FARBEN = {"R": "Rot", "G": "Grün", "B": "Blau", "Y": "Gelb", "W": "Weiß"}
_CLEARLY_EASIER = 0.15


class Words(NamedTuple):
    en: str
    de: str


def reason(view: SafehouseView, line: Line, rival: Line | None) -> dict[str, str]:
    """What the line does, and the weightiest way in which it then differs."""
    state, move = view.state, line[0]
    other = rival[0] if rival else None
    match move:
        case Throw():
            clauses = _throw(state, move, other if isinstance(other, Throw) else None)
        case Keep() | Ignore():
            clauses = _stand(state, move, other)
        case Reroll():
            clauses = _reroll(state, move)
        case Continue() | Recall():
            clauses = _end_of_turn(state, move)
        case _:
            assert view.seat is not None
            clauses = _writing(state, view.seat, line, rival)
    en, de = zip(*islice(clauses, 2), strict=True)
    return {"en": "; ".join(en) + ".", "de": "; ".join(de) + "."}


def played_out(state: SafehouseState, line: Line) -> SafehouseState:
    for move in line:
        state = state.play(move)
    return state


def _throw(state: SafehouseState, move: Throw, rival: Throw | None) -> Iterator[Words]:
    count, after = len(move.colours), state.play(move)
    yield _choice_of_dice(state, move.colours, rival.colours if rival else None)
    rival_count = len(rival.colours) if rival else count
    risk, rival_risk = (chance_of_pursuers(dice, state.lead) for dice in (count, rival_count))
    if max(risk, rival_risk) >= 0.01 and (not rival or count != rival_count):
        share = _instead(_per_cent(risk), _per_cent(rival_risk))
        yield Words(
            f"the risk of throwing enough pursuers to be caught is {share.en}",
            f"das Risiko, eingeholt zu werden, liegt bei {share.de}",
        )
    if not rival or after.can_continue != state.play(rival).can_continue:
        if after.can_continue:
            yield Words("dice are left for a turn without a recall", "es bleiben Würfel für einen Zug ohne Zurückholen")
        else:
            yield Words("a recall must follow", "danach müssen die Würfel zurückgeholt werden")
    if count != rival_count:
        share = _instead(*(_per_cent(chance_of_pursuers(dice, 1)) for dice in (count, rival_count)))
        yield Words(f"the risk of a pursuer is {share.en}", f"das Risiko eines Verfolgers liegt bei {share.de}")


def _choice_of_dice(state: SafehouseState, thrown: str, rival: str | None) -> Words:
    mine, theirs = Counter(thrown), Counter(rival or "")
    added = [colour for colour in mine if colour not in theirs and colour != WHITE]
    missing = [colour for colour in theirs if colour not in mine and colour != WHITE]
    wanted = _wanted_colours(state)
    if needed := [colour for colour in added if colour in wanted]:
        names = _colours(needed)
        return Words(f"Throws {names.en}, which an open order needs", f"Wirft {names.de} für offene Aufträge")
    if added:
        names, others = _colours(added), _colours(missing)
        if missing:
            return Words(f"Throws {names.en} in place of {others.en}", f"Wirft {names.de} statt {others.de}")
        too = Words(" as well", "auch ") if rival else Words("", "")
        return Words(f"Throws {names.en}{too.en}", f"Wirft {too.de}{names.de}")
    if missing:
        names = _colours(missing)
        if wanted.isdisjoint(missing):
            return Words(
                f"Holds back {names.en}, which no open order needs",
                f"Spart {names.de} auf, da kein offener Auftrag darauf wartet",
            )
        return Words(f"Holds back {names.en}", f"Spart {names.de} auf")
    more = _colours(colour for colour in mine if colour != WHITE and mine[colour] > theirs[colour])
    fewer = _colours(colour for colour in mine if colour != WHITE and mine[colour] < theirs[colour])
    if more.en and fewer.en:
        return Words(
            f"Aims high in {more.en} and low in {fewer.en}",
            f"Zielt in {more.de} auf hohe, in {fewer.de} auf niedrige Summen",
        )
    if more.en:
        return Words(f"Throws both dice in {more.en}, for a high sum", f"Wirft {more.de} doppelt, für eine hohe Summe")
    if fewer.en:
        return Words(
            f"Throws one die in {fewer.en}, for a low sum", f"Wirft {fewer.de} einzeln, für eine niedrige Summe"
        )
    if mine[WHITE] > theirs[WHITE]:
        return Words("Takes more white, to adjust the sums", "Nimmt mehr Weiß dazu, um die Summen anzupassen")
    return Words("Holds back white", "Spart Weiß auf")


def _wanted_colours(state: SafehouseState) -> set[str]:
    return {
        colour
        for player in state.team
        if player.position < state.set.goal
        for order, row in zip(player.sheet, player.rows, strict=True)
        if order.is_open(row) and order.can_be_finished(row)
        for colour, number in zip(order.fields, row, strict=True)
        if number == EMPTY
    }


def _stand(state: SafehouseState, move: Keep | Ignore, rival: SafehouseMove | None) -> Iterator[Words]:
    shown, lead = state.pursuers_showing, state.lead
    if isinstance(move, Ignore):
        yield Words(f"Ignores {_count(shown, 'pursuer', 'pursuers')}", f"Ignoriert {shown} Verfolger")
        if shown >= lead:
            yield Words("otherwise he would catch you", "sonst würde er euch einholen")
        yield Words(
            f"the lead stays {lead} instead of {lead - shown}", f"der Vorsprung bleibt {lead} statt {lead - shown}"
        )
        return
    if shown >= lead:
        yield Words("Lets the pursuer catch you", "Lässt den Verfolger euch einholen")
        return
    if shown:
        yield Words(
            f"Lets the lead shrink from {lead} to {lead - shown}",
            f"Lässt den Vorsprung von {lead} auf {lead - shown} sinken",
        )
    else:
        yield Words("Keeps a throw without a pursuer", "Behält einen Wurf ohne Verfolger")
    if shown and state.ignores and not isinstance(rival, Reroll):
        yield Words("the ignore field is saved for later", "das Ignorieren bleibt für später")
    elif state.rerolls:
        yield Words("the reroll is saved for later", "das Neuwürfeln bleibt für später")


def _reroll(state: SafehouseState, move: Reroll) -> Iterator[Words]:
    kept = without(state.dice, move.dice)
    if not kept:
        yield Words("Throws everything again", "Würfelt alles neu")
    elif len(kept) < len(move.dice):
        dice = _dice(kept)
        yield Words(f"Throws all but {dice.en} again", f"Würfelt alles außer {dice.de} neu")
    else:
        dice = _dice(move.dice)
        yield Words(f"Throws {dice.en} again", f"Würfelt {dice.de} neu")
    standing = sum(die.face == PURSUER for die in kept)
    if state.pursuers_showing >= state.lead:
        escape = _per_cent(1 - chance_of_pursuers(len(move.dice), max(0, state.lead - standing)))
        yield Words(f"the chance of getting away is {escape.en}", f"die Chance zu entkommen liegt bei {escape.de}")
    risk = _per_cent(chance_of_pursuers(len(move.dice), 1))
    yield Words(f"the risk of a new pursuer is {risk.en}", f"das Risiko eines neuen Verfolgers liegt bei {risk.de}")


def _end_of_turn(state: SafehouseState, move: Continue | Recall) -> Iterator[Words]:
    cost = state.recall_cost
    steps = Words(_count(cost, "step", "steps"), _count(cost, "Schritt", "Schritte"))
    caught = Words("the pursuer then catches you", "dabei holt euch der Verfolger ein")
    if isinstance(move, Recall):
        if cost:
            yield Words(
                f"Gets all ten dice back for {steps.en} of the pursuer",
                f"Holt alle zehn Würfel zurück, was {steps.de} kostet",
            )
        else:
            yield Words("Gets all ten dice back for nothing", "Holt alle zehn Würfel kostenlos zurück")
        if state.play(move).over:
            yield caught
        if not state.can_continue:
            yield Words("no coloured die is left", "kein Farbwürfel ist übrig")
        lacking = _colours(colour for colour in _FARBEN if colour in _wanted_colours(state) - set(state.pool))
        if lacking.en:
            yield Words(
                f"open orders need {lacking.en} from the lid", f"offene Aufträge brauchen {lacking.de} aus dem Deckel"
            )
        return
    left = _colours(dict.fromkeys(state.pool.strip(WHITE)))
    yield Words(f"Plays on with {left.en}", f"Spielt mit {left.de} weiter")
    if state.play(move).over:
        yield caught
    if cost:
        yield Words(f"a recall would cost {steps.en} now", f"Zurückholen würde jetzt {steps.de} kosten")
    yield Words("a recall would be free now", "Zurückholen wäre jetzt kostenlos")


def _writing(state: SafehouseState, seat: int, line: Line, rival: Line | None) -> Iterator[Words]:
    after, other = played_out(state, line), played_out(state, rival or ())
    was, mine, theirs = (position.team[seat - 1] for position in (state, after, other))
    writes = [move for move in line if isinstance(move, Write)]
    touched = sorted({write.order for write in writes})
    finished = [number for number in touched if EMPTY not in mine.rows[number - 1]]
    if after.phase is Phase.WON:
        orders = _orders(finished)
        yield Words(f"Finishes {orders.en} and wins the game", f"Erfüllt {orders.de} und gewinnt das Spiel")
        return
    own = [write for write in writes if write not in (rival or ())]
    if any(EMPTY in theirs.rows[number - 1] for number in finished):
        orders = _orders(finished)
        safe = mine.position == state.set.goal > was.position
        end = Words(" and reaches the safehouse", " und erreicht das Safehouse") if safe else Words("", "")
        yield Words(f"Finishes {orders.en}{end.en}", f"Erfüllt {orders.de}{end.de}")
    elif not writes:
        yield Words("Writes nothing", "Trägt nichts ein")
    elif own:
        places = _listed(_entry(state, write) for write in own[:2])
        yield Words(f"Writes {places.en}", f"Trägt {places.de} ein")
    else:
        left_out = _colours(move.colour for move in rival or () if isinstance(move, Write) and move not in line)
        yield Words(f"Leaves {left_out.en or 'the rest'} out", f"Lässt {left_out.de or 'den Rest'} aus")

    for number in touched:
        order = was.sheet[number - 1]
        if order.can_be_finished(was.rows[number - 1]) and not order.can_be_finished(mine.rows[number - 1]):
            yield Words(f"order {number} can then never be finished", f"Auftrag {number} ist dann nicht mehr erfüllbar")
    if rival and mine.position < theirs.position:
        unfinished = _orders(
            [n for n, row in enumerate(theirs.rows, 1) if EMPTY not in row and EMPTY in mine.rows[n - 1]]
        )
        yield Words(f"that leaves {unfinished.en} unfinished", f"das erfüllt {unfinished.de} noch nicht")
    if after.recall_cost != other.recall_cost:
        cost, before = after.recall_cost, other.recall_cost
        yield Words(f"a recall then costs {cost} instead of {before}", f"Zurückholen kostet dann {cost} statt {before}")
    if mine.chameleons < theirs.chameleons:
        spent = was.chameleons - mine.chameleons
        yield Words(
            f"that spends {_count(spent, 'chameleon', 'chameleons')}",
            f"das kostet {_count(spent, 'Chamäleon', 'Chamäleons')}",
        )
    if mine.chameleons > theirs.chameleons:
        yield Words("that saves a chameleon", "das spart ein Chamäleon")
    if not rival:
        return
    if mine.open_orders != theirs.open_orders:
        opened, others = mine.open_orders, theirs.open_orders
        yield Words(
            f"that leaves {_count(opened, 'order', 'orders')} open instead of {others}",
            f"das lässt {_count(opened, 'Auftrag', 'Aufträge')} offen statt {others}",
        )
    rival_writes = sum(isinstance(move, Write) for move in rival)
    if writes and len(writes) != rival_writes:
        yield Words(
            f"that fills {_count(len(writes), 'field', 'fields')} instead of {rival_writes}",
            f"das füllt {_count(len(writes), 'Feld', 'Felder')} statt {rival_writes}",
        )
    gains = {
        number: effort(order, theirs.rows[number - 1]) - effort(order, mine.rows[number - 1])
        for number, order in enumerate(was.sheet, 1)
    }
    number = max(gains, key=lambda number: gains[number] * (1 if sum(gains.values()) >= 0 else -1))
    if abs(gains[number]) > _CLEARLY_EASIER:
        ease = Words("easier", "leichter") if gains[number] > 0 else Words("harder", "schwerer")
        yield Words(f"order {number} is then {ease.en} to finish", f"Auftrag {number} ist dann {ease.de} zu erfüllen")


def _entry(state: SafehouseState, write: Write) -> Words:
    number, colour = state.sums[write.colour] + sum(write.whites), write.colour
    return Words(
        f"{COLOUR_NAMES[colour]} {number} into order {write.order}",
        f"{_FARBEN[colour]} {number} in Auftrag {write.order}",
    )


def _dice(dice: Sequence[Die]) -> Words:
    pursuers = sum(die.face == PURSUER for die in dice)
    numbers = [Words(f"{COLOUR_NAMES[colour]} {face}", f"{_FARBEN[colour]} {face}") for colour, face in dice if face]
    crosses = [Words(_count(pursuers, "pursuer", "pursuers"), f"{pursuers} Verfolger")] if pursuers else []
    return _listed([*crosses, *numbers])


def _orders(numbers: Sequence[int]) -> Words:
    en, de = _listed(Words(str(number), str(number)) for number in numbers)
    return Words(f"order {en}", f"Auftrag {de}") if len(numbers) == 1 else Words(f"orders {en}", f"die Aufträge {de}")


def _colours(colours: Iterable[str]) -> Words:
    return _listed(Words(COLOUR_NAMES[colour], _FARBEN[colour]) for colour in colours)


def _listed(items: Iterable[Words]) -> Words:
    *rest, last = list(items) or [Words("", "")]
    if not rest:
        return last
    en, de = map(", ".join, zip(*rest, strict=True))
    return Words(f"{en} and {last.en}", f"{de} und {last.de}")


def _count(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def _per_cent(share: float) -> Words:
    if 0 < share < 0.005:
        return Words("under 1%", "unter 1\u00a0%")
    return Words(f"{share:.0%}", f"{100 * share:.0f}\u00a0%")


def _instead(value: Words, rival: Words) -> Words:
    return value if value == rival else Words(f"{value.en} instead of {rival.en}", f"{value.de} statt {rival.de}")
