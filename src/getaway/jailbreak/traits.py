"""What the server must know of the game without loading its coach."""

from getaway.core.protocol import Move
from getaway.jailbreak.grid import DOORS
from getaway.jailbreak.moves import Lay, Run
from getaway.jailbreak.rules import JailbreakState
from getaway.jailbreak.scene import runs_end_alike
from getaway.jailbreak.seating import scores

VALUE_RANGE = (0, len(DOORS))
REAL_DICE = False
"""A deal is secret, so nobody could enter it for all."""
DAILY = False
PUZZLES = True


def is_forced(state: JailbreakState, move: Move) -> bool:
    """Whether the move was no choice, so that a take-back passes over it."""
    return isinstance(move, Run) and runs_end_alike(state.town)


def shows_card(move: Move) -> bool:
    """Whether the move shows everyone something that only its seat knew."""
    return isinstance(move, Lay)


def highest_scores(state: JailbreakState) -> tuple[int, ...]:
    """The most that each seat can have at the end."""
    if state.over:
        return state.scores
    coming = [len(DOORS)] * (state.rounds - len(state.stopped))
    return scores(state.players, (*state.earlier, state.town.stopped + len(state.town.on_table), *coming))
