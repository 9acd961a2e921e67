"""Several moves that are one decision, as a seat's writing is."""

from getaway.safehouse.moves import SafehouseMove
from getaway.safehouse.rules import SafehouseState

Line = tuple[SafehouseMove, ...]


def played_out(state: SafehouseState, line: Line) -> SafehouseState:
    for move in line:
        state = state.play(move)
    return state
