"""Puts a decision into words: what it does and why that is good, or what is wrong with it."""

from collections.abc import Iterator

from getaway.core.protocol.coaching import Decision
from getaway.core.reasons import explain
from getaway.safehouse.coaching import throw_reasons, turn_reasons
from getaway.safehouse.coaching.writing_reasons import Writing
from getaway.safehouse.rules.moves import SafehouseMove, Throw
from getaway.safehouse.rules.state import Phase, SafehouseState, SafehouseView
from getaway.texts import Phrase


def reason(view: SafehouseView, decision: Decision[SafehouseMove], rival: Decision[SafehouseMove] | None) -> Phrase:
    state, move, other = view.state, decision[0], rival or decision
    if state.phase is Phase.WRITE:
        deed = _writing(state, decision).deed()
    else:
        deed = throw_reasons.deed(state, move.colours) if isinstance(move, Throw) else turn_reasons.deed(state, move)
    return explain(deed, _merits(state, decision, other), _merits(state, other, decision))


def drawback(view: SafehouseView, decision: Decision[SafehouseMove], better: Decision[SafehouseMove]) -> Phrase | None:
    state, move, other = view.state, decision[0], better[0]
    if state.phase is Phase.WRITE:
        return next(_writing(state, decision).drawbacks(_writing(state, better)), None)
    if isinstance(move, Throw) and isinstance(other, Throw):
        return next(throw_reasons.drawbacks(state, move.colours, other.colours), None)
    return next(turn_reasons.drawbacks(state, move, other), None)


def _merits(
    state: SafehouseState, decision: Decision[SafehouseMove], rival: Decision[SafehouseMove]
) -> Iterator[Phrase]:
    move, other = decision[0], rival[0]
    if state.phase is Phase.WRITE:
        return _writing(state, decision).merits(_writing(state, rival))
    if isinstance(move, Throw) and isinstance(other, Throw):
        return throw_reasons.merits(state, move.colours, other.colours)
    return turn_reasons.merits(state, move)


def _writing(state: SafehouseState, decision: Decision[SafehouseMove]) -> Writing:
    seat = decision[0].seat
    assert seat is not None
    return Writing(state, seat, decision)
