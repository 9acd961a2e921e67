"""What worker processes run for the bots. It imports only the rules, so that a worker starts quickly."""

from random import Random

from getaway.core.protocol import GameSet, State
from getaway.registry import find_game

WARM_UP_MOVES = 30


def choose(game: str, level: str, state: State, seat: int, seed: str) -> str:
    return str(find_game(game).bot(level).choose(state.view(seat), Random(seed)))


def warm_up(game: str, level: str, game_set: GameSet, players: int) -> None:
    """Have a bot make each kind of decision once, so that it has compiled and loaded all that it needs."""
    kind, rng = find_game(game), Random(0)
    bot, state = kind.bot(level), kind.start(game_set, players, None)
    met: set[type] = set()
    for _ in range(WARM_UP_MOVES):
        if state.over:
            return
        if not state.to_move:
            state = state.play(state.draw(rng))
            continue
        view = state.view(state.to_move[0])
        kinds = {type(move) for move in view.legal_moves}
        if len(view.legal_moves) > 1 and not kinds <= met:
            met |= kinds
            bot.choose(view, rng)
        state = state.play(rng.choice(view.legal_moves))
