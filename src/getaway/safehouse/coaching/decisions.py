"""Plays a decision: a move, or all of a seat's writing."""

from getaway.core.protocol.coaching import Decision
from getaway.safehouse.rules.moves import SafehouseMove
from getaway.safehouse.rules.state import SafehouseState


def played_out(state: SafehouseState, decision: Decision[SafehouseMove]) -> SafehouseState:
    for move in decision:
        state = state.play(move)
    return state
