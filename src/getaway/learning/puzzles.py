"""Which puzzles a game has, and which is a day's."""

from datetime import date

from getaway.core.protocol import GameKind

FIRST_DAY = date(2026, 12, 21)
"""Puzzle 1's, a Monday."""


def count(kind: GameKind) -> int:
    return len(kind.puzzles().groups()) if kind.puzzles else 0


def by_group(kind: GameKind) -> dict[str, list[int]]:
    numbers: dict[str, list[int]] = {}
    for number, group in enumerate(kind.puzzles().groups() if kind.puzzles else (), 1):
        numbers.setdefault(group, []).append(number)
    return numbers


def puzzle_of(kind: GameKind, day: date) -> int:
    assert kind.puzzles
    numbers = kind.puzzles().by_day()
    return numbers[(day - FIRST_DAY).days % len(numbers)]
