"""What the server must know of the game without loading its coach."""

from getaway.core.protocol import Move
from getaway.safehouse.moves import Done, Keep, Recall
from getaway.safehouse.rules import SafehouseState

VALUE_RANGE = (0, 1)
REAL_DICE = True
"""Whether people can throw on a real table and enter what they got."""
DAILY = True
"""Whether it has a game of the day, for which `daily.py` fixes the dice."""
PUZZLES = False


def is_forced(state: SafehouseState, move: Move) -> bool:
    """Whether the move was no choice, so that a take-back passes over it."""
    return isinstance(move, Keep | Done | Recall) and len(state.moves_of(move.seat)) == 1


def shows_card(move: Move) -> bool:
    """Whether the move shows everyone something that only its seat knew."""
    return False


def highest_scores(state: SafehouseState) -> tuple[int, ...]:
    """The most that each seat can have at the end."""
    return state.scores if state.over else (1,) * state.players
