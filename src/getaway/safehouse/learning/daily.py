"""The game of the day: dice that do not depend on what is picked, and what there is to compare afterwards."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from getaway.core.protocol.learning import Outcome
from getaway.safehouse.rules.dice import FACES, Die, sort_dice
from getaway.safehouse.rules.moves import Reroll, Roll, SafehouseMove, Throw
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


def draw(state: SafehouseState, moves: Sequence[SafehouseMove], number: Callable[[str], int]) -> Roll:
    """The dice that are in the air. `number` gives the day's large, secret number for a label.

    The labels are part of stored games: with others, one that is resumed would meet other dice.
    """

    def rolls_of(colour: str, nth: int) -> Iterator[Die]:
        for again in count():
            yield Die(colour, FACES[number(f"{state.turn} {colour} {nth} {again}") % len(FACES)])

    start, throw = next((at, move) for at, move in reversed([*enumerate(moves)]) if isinstance(move, Throw))
    # Two dice of a colour look alike, so whoever picks one gets the turn's first.
    rolls = [rolls_of(colour, nth) for colour, picked in Counter(throw.colours).items() for nth in range(picked)]
    showing = {place: next(die) for place, die in enumerate(rolls)}
    thrown = dict(showing)
    for reroll in (move for move in moves[start:] if isinstance(move, Reroll)):
        thrown = {}
        for die in reroll.dice:
            place = next(place for place, shown in showing.items() if shown == die and place not in thrown)
            thrown[place] = next(rolls[place])
        showing |= thrown
    return Roll(sort_dice(thrown.values()))


def outcome(common: Outcome, states: Sequence[SafehouseState]) -> SafehouseOutcome:
    first, last = states[0], states[-1]
    ends_of_turns = {state.turn: state for state in states}.values()
    goal, reached = last.set.goal, min(last.positions)
    return {
        **common,
        "won": bool(last.winners),
        "turns": last.turn,
        "margin": last.lead if last.winners else reached - goal,
        "goal": goal,
        "course": [(min(state.positions), state.pursuer) for state in (first, *ends_of_turns)],
    }
