"""The same dice at every table, whichever are picked, and the margin by which games on them are compared."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from getaway.safehouse.rules.dice import FACES, Die, sort_dice
from getaway.safehouse.rules.moves import Reroll, Roll, SafehouseMove, Throw
from getaway.safehouse.rules.state import SafehouseState


def draw(state: SafehouseState, moves: Sequence[SafehouseMove], number: Callable[[str], int]) -> Roll:
    """The dice that are in the air. `number` gives a large, secret number for a label.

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


def margins(state: SafehouseState) -> list[int]:
    """The lead over the pursuer if the game was won; else, below 0, the fields that the last player was missing."""
    return [state.lead if state.winners else min(state.positions) - state.set.goal] * state.players
