"""Which puzzles a game has, and which is a day's."""

from datetime import date

from getaway.core.protocol import GameKind

FIRST_DAY = date(2026, 12, 21)
"""Puzzle 1's, a Monday."""


def count(kind: GameKind) -> int:
    return kind.puzzles().count() if kind.puzzles else 0


def puzzle_of(kind: GameKind, day: date) -> int:
    return (day - FIRST_DAY).days % count(kind) + 1
