"""One sentence, in English and German, on what sets a decision apart from its rival. It is read off the rules."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from getaway.core.protocol.coaching import Decision
from getaway.safehouse.coaching.wording import FARBEN, Words, colours_named, counted, dice_named, instead, per_cent
from getaway.safehouse.coaching.writing_reasons import writing
from getaway.safehouse.presentation.scene import chance_of_pursuers
from getaway.safehouse.rules.dice import PURSUER, WHITE, without
from getaway.safehouse.rules.moves import Continue, Ignore, Keep, Recall, Reroll, SafehouseMove, Throw
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.state import SafehouseState, SafehouseView


def reason(
    view: SafehouseView, decision: Decision[SafehouseMove], rival: Decision[SafehouseMove] | None, better: bool
) -> dict[str, str]:
    """What the decision does, and the weightiest way in which it then differs."""
    state, move = view.state, decision[0]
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
            clauses = writing(state, view.seat, decision, rival, better)
    en, de = zip(*islice(clauses, 2), strict=True)
    return {"en": "; ".join(en) + ".", "de": "; ".join(de) + "."}


def _throw(state: SafehouseState, move: Throw, rival: Throw | None) -> Iterator[Words]:
    yield _choice_of_dice(state, move.colours, rival.colours if rival else None)
    counts, goes_on = (len(move.colours), len((rival or move).colours)), state.play(move).can_continue
    risks = [chance_of_pursuers(dice, state.lead) for dice in counts]
    if max(risks) >= 0.01 and (not rival or risks[0] != risks[1]):
        en, de = instead(*map(per_cent, risks))
        yield Words(f"the risk of being caught is {en}", f"das Risiko, eingeholt zu werden, liegt bei {de}")
    if not rival or goes_on != state.play(rival).can_continue:
        if goes_on:
            yield Words("dice are left for a turn without a recall", "es bleiben Würfel für einen Zug ohne Zurückholen")
        yield Words("a recall must follow", "danach müssen die Würfel zurückgeholt werden")
    if counts[0] != counts[1]:
        en, de = instead(*(per_cent(chance_of_pursuers(dice, 1)) for dice in counts))
        yield Words(f"the risk of a pursuer is {en}", f"das Risiko eines Verfolgers liegt bei {de}")


def _choice_of_dice(state: SafehouseState, thrown: str, rival: str | None) -> Words:
    mine, theirs = Counter(thrown), Counter(rival or "")
    added = [colour for colour in mine if colour not in theirs and colour != WHITE]
    missing = [colour for colour in theirs if colour not in mine and colour != WHITE]
    wanted = _wanted_colours(state)
    if needed := [colour for colour in added if colour in wanted]:
        names = colours_named(needed)
        return Words(f"Throws {names.en}, which an open order needs", f"Wirft {names.de} für offene Aufträge")
    if added:
        names, others = colours_named(added), colours_named(missing)
        if missing:
            return Words(f"Throws {names.en} in place of {others.en}", f"Wirft {names.de} statt {others.de}")
        too = Words(" as well", "auch ") if rival else Words("", "")
        return Words(f"Throws {names.en}{too.en}", f"Wirft {too.de}{names.de}")
    if missing:
        names = colours_named(missing)
        if wanted.isdisjoint(missing):
            return Words(
                f"Holds back {names.en}, which no open order needs",
                f"Spart {names.de} auf, da kein offener Auftrag darauf wartet",
            )
        return Words(f"Holds back {names.en}", f"Spart {names.de} auf")
    more = colours_named(colour for colour in mine if colour != WHITE and mine[colour] > theirs[colour])
    fewer = colours_named(colour for colour in mine if colour != WHITE and mine[colour] < theirs[colour])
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
        yield Words(f"Ignores {counted(shown, 'pursuer', 'pursuers')}", f"Ignoriert {shown} Verfolger")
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
        dice = dice_named(kept)
        yield Words(f"Throws all but {dice.en} again", f"Würfelt alles außer {dice.de} neu")
    else:
        dice = dice_named(move.dice)
        yield Words(f"Throws {dice.en} again", f"Würfelt {dice.de} neu")
    standing = sum(die.face == PURSUER for die in kept)
    if state.pursuers_showing >= state.lead:
        escape = per_cent(1 - chance_of_pursuers(len(move.dice), max(0, state.lead - standing)))
        yield Words(f"the chance of getting away is {escape.en}", f"die Chance zu entkommen liegt bei {escape.de}")
    risk = per_cent(chance_of_pursuers(len(move.dice), 1))
    yield Words(f"the risk of a new pursuer is {risk.en}", f"das Risiko eines neuen Verfolgers liegt bei {risk.de}")


def _end_of_turn(state: SafehouseState, move: Continue | Recall) -> Iterator[Words]:
    cost = state.recall_cost
    steps = Words(counted(cost, "step", "steps"), counted(cost, "Schritt", "Schritte"))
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
        lacking = colours_named(colour for colour in FARBEN if colour in _wanted_colours(state) - set(state.pool))
        if lacking.en:
            yield Words(
                f"open orders need {lacking.en} from the lid", f"offene Aufträge brauchen {lacking.de} aus dem Deckel"
            )
        return
    left = colours_named(dict.fromkeys(state.pool.strip(WHITE)))
    yield Words(f"Plays on with {left.en}", f"Spielt mit {left.de} weiter")
    if state.play(move).over:
        yield caught
    if cost:
        yield Words(f"a recall would cost {steps.en} now", f"Zurückholen würde jetzt {steps.de} kosten")
    yield Words("a recall would be free now", "Zurückholen wäre jetzt kostenlos")
