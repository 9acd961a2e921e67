"""What worker processes run for the coach."""

import time
from collections.abc import Sequence
from functools import lru_cache

from getaway.coach import hints
from getaway.coach.review import Reviewer
from getaway.core.protocol import Json, State
from getaway.library import loads
from getaway.registry import find_game


def warm_up(game: str) -> None:
    hints.warm_up(find_game(game))


def hint(game: str, state: State, seat: int) -> list[Json]:
    return hints.hint(find_game(game), state, seat)


def odds(game: str, state: State, seat: int | None) -> float:
    return hints.odds(find_game(game), state, seat)


def review_steps(record: str, start: int, seconds: float) -> tuple[list[Json], int]:
    """The next steps, as many as the time allows, and how many the whole review has."""
    reviewer, steps = _reviewer(record), []
    deadline = time.monotonic() + seconds
    for step in reviewer.steps(start):
        steps.append(step)
        if time.monotonic() > deadline:
            break
    return steps, len(reviewer)


def review_report(record: str, steps: Sequence[Json]) -> Json:
    return _reviewer(record).report(steps)


@lru_cache(maxsize=8)
def _reviewer(record: str) -> Reviewer:
    return Reviewer(loads(record, manual=True))
