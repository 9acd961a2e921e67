"""Puzzles: positions from play in which one side can force a result."""

from collections.abc import Sequence
from functools import cache

from getaway.core.protocol.learning import Attempt
from getaway.jailbreak.learning.puzzles.collection import collection
from getaway.jailbreak.learning.puzzles.judging import judge

SLOW = True


@cache
def groups() -> tuple[str, ...]:
    return tuple(f"{'stop' if puzzle.police else 'free'}_{puzzle.cards}" for puzzle in collection())


def by_day() -> range:
    return range(1, len(collection()) + 1)


def attempt(number: int, moves: Sequence[str], reveal: bool) -> Attempt:
    """Judge the moves at a puzzle, counted from 1. With neither moves nor `reveal`, nothing is searched."""
    return judge(collection()[number - 1], moves, reveal)
