"""Which puzzles a game has, and how an attempt at one stands."""

from collections.abc import Sequence
from datetime import date

from getaway.core.errors import GetawayError
from getaway.core.protocol import GameKind, Json
from getaway.learning.views import Viewer
from getaway.registry import find_game

FIRST_DAY = date(2026, 12, 21)
"""Puzzle 1's, a Monday."""


def count(kind: GameKind) -> int:
    return kind.puzzles().count() if kind.puzzles else 0


def puzzle_of(kind: GameKind, day: date) -> int:
    return (day - FIRST_DAY).days % count(kind) + 1


def try_puzzle(game: str, number: int, moves: Sequence[str], reveal: bool) -> Json:
    """This searches, so it belongs in a worker process. That is also why a refused move is given and not raised."""
    kind = find_game(game)
    try:
        if kind.puzzles is None:
            raise GetawayError(f"{game} has no puzzles")
        attempt = kind.puzzles().attempt(number, moves, reveal)
    except GetawayError as error:
        return {"error": {"code": error.code, "message": str(error), "facts": error.facts}, "puzzle": None}
    own = [made for made, (move, _) in enumerate(attempt.line.played, 1) if move.seat == attempt.seat]
    finished = attempt.solved or attempt.failure is not None
    puzzle = {
        "task": attempt.task,
        "solved": attempt.solved,
        "failure": attempt.failure,
        "solution": [str(attempt.solution)] if attempt.solution else [],
        "views": Viewer(kind, f"puzzle-{game}", attempt.seat).views(attempt.line, max(own, default=0), finished),
    }
    return {"error": None, "puzzle": puzzle}
