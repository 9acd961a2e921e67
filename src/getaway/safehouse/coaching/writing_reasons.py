"""What sets one way of writing apart from another."""

from collections.abc import Iterator, Sequence

from getaway.core.protocol.coaching import Decision
from getaway.safehouse.bots.heuristics import effort
from getaway.safehouse.coaching.decisions import played_out
from getaway.safehouse.coaching.wording import Words, colours_named, counted, listed, number_in, orders_named
from getaway.safehouse.rules.moves import SafehouseMove, Write
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.player import Player
from getaway.safehouse.rules.state import Phase, SafehouseState

_CLEARLY_EASIER = 0.15


def writing(
    state: SafehouseState,
    seat: int,
    decision: Decision[SafehouseMove],
    rival: Decision[SafehouseMove] | None,
    better: bool,
) -> Iterator[Words]:
    after, other = played_out(state, decision), played_out(state, rival or ())
    was, mine, theirs = (position.team[seat - 1] for position in (state, after, other))
    finished = orders_named(_finished(mine, was))
    if after.phase is Phase.WON:
        yield Words(f"Finishes {finished.en} and wins the game", f"Erfüllt {finished.de} und gewinnt das Spiel")
        return
    if _finished(mine, theirs):
        safe = mine.position == state.set.goal > was.position
        end = Words(" and reaches the safehouse", " und erreicht das Safehouse") if safe else Words("", "")
        yield Words(f"Finishes {finished.en}{end.en}", f"Erfüllt {finished.de}{end.de}")
    else:
        yield _entries(state, _writes(decision), _writes(rival or ()))
    for number, (order, old, new) in enumerate(zip(was.sheet, was.rows, mine.rows, strict=True), 1):
        if order.can_be_finished(old) and not order.can_be_finished(new):
            yield Words(f"order {number} can then never be finished", f"Auftrag {number} ist dann nicht mehr erfüllbar")
    if rival:
        yield from (words for words, good in _differences(after, other, seat) if good is better)


def _differences(after: SafehouseState, other: SafehouseState, seat: int) -> Iterator[tuple[Words, bool]]:
    """How two ways of writing differ, weightiest first, each with whether it speaks for the first position."""
    mine, theirs = after.team[seat - 1], other.team[seat - 1]
    if mine.position < theirs.position:
        en, de = orders_named(_finished(theirs, mine))
        yield Words(f"that leaves {en} unfinished", f"das erfüllt {de} noch nicht"), False
    if (now := after.recall_cost) != (then := other.recall_cost):
        words = Words(f"a recall then costs {now} instead of {then}", f"Zurückholen kostet dann {now} statt {then}")
        yield words, now < then
    if mine.chameleons < theirs.chameleons:
        yield Words("that spends a chameleon", "das kostet ein Chamäleon"), False
    if mine.chameleons > theirs.chameleons:
        yield Words("that saves a chameleon", "das spart ein Chamäleon"), True
    if (now := mine.open_orders) != (then := theirs.open_orders):
        en, de = counted(now, "order", "orders"), counted(now, "Auftrag", "Aufträge")
        yield Words(f"that leaves {en} open instead of {then}", f"das lässt {de} offen statt {then}"), now < then
    if (now := len(mine.written)) != (then := len(theirs.written)) and now:
        en, de = counted(now, "field", "fields"), counted(now, "Feld", "Felder")
        yield Words(f"that fills {en} instead of {then}", f"das füllt {de} statt {then}"), now > then
    rows = enumerate(zip(mine.sheet, mine.rows, theirs.rows, strict=True), 1)
    gains = [
        (effort(order, rival) - effort(order, row), number) for number, (order, row, rival) in rows if EMPTY in row
    ]
    for gain, number in sorted(gains, key=lambda entry: -abs(entry[0])):
        if abs(gain) > _CLEARLY_EASIER:
            en, de = ("easier", "leichter") if gain > 0 else ("harder", "schwerer")
            yield (
                Words(f"order {number} is then {en} to finish", f"Auftrag {number} ist dann {de} zu erfüllen"),
                gain > 0,
            )


def _finished(player: Player, other: Player) -> list[int]:
    """The orders that are full on the first sheet alone."""
    rows = enumerate(zip(player.rows, other.rows, strict=True), 1)
    return [number for number, (row, other_row) in rows if EMPTY not in row and EMPTY in other_row]


def _writes(decision: Decision[SafehouseMove]) -> list[Write]:
    return [move for move in decision if isinstance(move, Write)]


def _entries(state: SafehouseState, writes: Sequence[Write], rivals: Sequence[Write]) -> Words:
    """The writes that the rival does not have."""
    own = [write for write in writes if write not in rivals]
    if not writes:
        return Words("Writes nothing", "Trägt nichts ein")
    if not own:
        en, de = colours_named(write.colour for write in rivals if write not in writes)
        return Words(f"Leaves {en or 'the rest'} out", f"Lässt {de or 'den Rest'} aus")
    places = []
    for order in dict.fromkeys(write.order for write in own):
        inside = [write for write in own if write.order == order]
        numbers = (number_in(write.colour, write.number(state.sums)) for write in inside)
        en, de = listed(numbers) if len(own) <= 2 else colours_named(write.colour for write in inside)
        places.append(Words(f"{en} into order {order}", f"{de} in Auftrag {order}"))
    en, de = listed(places)
    return Words(f"Writes {en}", f"Trägt {de} ein")
