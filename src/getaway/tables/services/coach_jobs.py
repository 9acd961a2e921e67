"""What worker processes run for the coach."""

import time
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from getaway.coach import hints
from getaway.coach.messages import Attempt, Report, Step, Suggestion
from getaway.coach.review import Reviewer, attempt
from getaway.core import kernel_cache
from getaway.core.protocol import Move, State
from getaway.core.protocol.coaching import Decision
from getaway.library import loads
from getaway.registry import find_game
from getaway.tables.domain.model import EXPERT
from getaway.tables.domain.playing import daily_dice
from getaway.tables.runtime import bot_jobs


def warm_up(game: str) -> None:
    hints.warm_up(find_game(game))


def compile_kernel(game: str) -> None:
    """Compile all that a game's coach and expert need, and note in the cache that it is done."""
    warm_up(game)
    bot_jobs.warm_up(game, EXPERT, find_game(game).standard_set(), 2)
    kernel_cache.stamp(game).parent.mkdir(parents=True, exist_ok=True)
    kernel_cache.stamp(game).touch()


def hint(game: str, state: State, seat: int) -> list[Suggestion]:
    return hints.hint(find_game(game), state, seat)


def odds(game: str, state: State, seat: int | None) -> float:
    return hints.odds(find_game(game), state, seat)


def play_day(game: str, state: State, dice_key: str, seed: str) -> list[str]:
    """The expert's game on a day's dice. It gets its view and a seed that tells nothing of them."""
    kind, rng = find_game(game), Random(seed)
    expert = kind.expert()
    moves: list[Move] = []
    while not state.over:
        if state.to_move:
            moves.append(kind.parse_move(expert.choose(state.view(state.to_move[0]), rng)))
        else:
            moves.append(daily_dice.draw(kind, dice_key, state, moves))
        state = state.play(moves[-1])
    return [str(move) for move in moves]


def review_steps(record: str, start: int, seconds: float) -> tuple[list[Step], int]:
    """The next steps, as many as the time allows, and how many the whole review has."""
    reviewer, steps = _reviewer(record), []
    deadline = time.monotonic() + seconds
    for step in reviewer.steps(start):
        steps.append(step)
        if time.monotonic() > deadline:
            break
    return steps, len(reviewer)


def review_report(record: str, steps: Sequence[Step]) -> Report:
    return _reviewer(record).report(steps)


def update_report(record: str, old: Report) -> Report:
    return _reviewer(record).updated(old)


def judge(game: str, state: State, played: Decision) -> Attempt:
    kind = find_game(game)
    coach = kind.coach(1)
    return attempt(kind, coach, state, tuple(played[index] for index in coach.decisions(played)[0]))


@lru_cache(maxsize=8)
def _reviewer(record: str) -> Reviewer:
    return Reviewer(loads(record, manual=True))
