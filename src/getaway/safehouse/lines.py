"""Several moves that are one decision, as a seat's writing is."""

from getaway.core.protocol.coaching import Decision
from getaway.safehouse.moves import SafehouseMove
from getaway.safehouse.rules import SafehouseState


def played_out(state: SafehouseState, line: Decision[SafehouseMove]) -> SafehouseState:
    for move in line:
        state = state.play(move)
    return state
