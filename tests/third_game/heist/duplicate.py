"""The same die in the same turn at every table."""

from collections.abc import Callable, Sequence

from heist.rules import FACES, HeistMove, HeistState, Throw


def draw(state: HeistState, moves: Sequence[HeistMove], number: Callable[[str], int]) -> Throw:
    return Throw(FACES[number(str(state.turn)) % len(FACES)])


def margins(state: HeistState) -> list[int]:
    return [score - max(state.scores[:at] + state.scores[at + 1 :]) for at, score in enumerate(state.scores)]
