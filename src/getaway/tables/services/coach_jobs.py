"""What worker processes run for the coach."""

from random import Random

from getaway.coach import hints
from getaway.coach.messages import Attempt, Suggestion
from getaway.coach.review import attempt
from getaway.core import kernel_cache
from getaway.core.protocol import Move, State
from getaway.core.protocol.coaching import Decision
from getaway.registry import find_game
from getaway.tables.domain.model import EXPERT
from getaway.tables.domain.playing import fixed_luck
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
            moves.append(fixed_luck.draw(kind, dice_key, state, moves))
        state = state.play(moves[-1])
    return [str(move) for move in moves]


def judge(game: str, state: State, played: Decision) -> Attempt:
    kind = find_game(game)
    coach = kind.coach(1)
    return attempt(kind, coach, state, tuple(played[index] for index in coach.decisions(played)[0]))
