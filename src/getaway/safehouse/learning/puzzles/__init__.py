"""Puzzles: a throw from play, and a goal that the obvious way of writing it misses."""

from collections.abc import Sequence

from getaway.core.protocol.learning import Attempt
from getaway.safehouse.learning.puzzles.collection import collection
from getaway.safehouse.learning.puzzles.judging import judge

SLOW = False


def groups() -> list[str]:
    return [puzzle.level.value for puzzle in collection()]


def by_day() -> list[int]:
    """The levels take turns, from easy to hard."""
    levels = groups()
    return sorted(range(1, len(levels) + 1), key=lambda number: levels[:number].count(levels[number - 1]))


def attempt(number: int, moves: Sequence[str], reveal: bool) -> Attempt:
    return judge(collection()[number - 1], moves, reveal)
