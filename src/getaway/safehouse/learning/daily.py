"""The game of the day: its difficulty, and what there is to compare afterwards."""

from collections.abc import Sequence

from getaway.core.protocol.learning import Outcome
from getaway.safehouse.learning import duplicate
from getaway.safehouse.rules.state import SafehouseState


class SafehouseOutcome(Outcome):
    """How a game of the day went."""

    won: bool
    turns: int
    margin: int
    """The lead over the pursuer if it was won; else, below 0, the fields that were missing. Higher is better."""
    goal: int
    course: list[tuple[int, int]]
    """The player's field and the pursuer's, at the start and after each turn."""


DIFFICULTY = "standard"
OUTCOME_TYPE = SafehouseOutcome


def outcome(common: Outcome, states: Sequence[SafehouseState]) -> SafehouseOutcome:
    first, last = states[0], states[-1]
    ends_of_turns = {state.turn: state for state in states}.values()
    return {
        **common,
        "won": bool(last.winners),
        "turns": last.turn,
        "margin": duplicate.margins(last)[0],
        "goal": last.set.goal,
        "course": [(min(state.positions), state.pursuer) for state in (first, *ends_of_turns)],
    }
