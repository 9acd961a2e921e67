"""A game, a set and a number of players as numbers: what both kinds of environment are built on."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from math import prod
from numbers import Integral
from operator import index
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from getaway.core.errors import GetawayError, IllegalMove, shorten
from getaway.core.protocol import GameSet, Move, State
from getaway.registry import find_game


class Numbering:
    """A game's encoding with its start and rewards. It never changes, so environments and their copies share it."""

    def __init__(self, game: str, game_set: GameSet, players: int) -> None:
        self.kind, self.set, self.players = find_game(game), game_set, players
        self.start = self.kind.start(game_set, players, None)
        self.encoding = self.kind.encoding(game_set, players)
        self.highest_return = float(self.encoding.highest_score)
        self.lowest_return = 0.0 if self.kind.cooperative else -self.highest_return
        pieces = self.encoding.pieces.values()
        self.highest = np.concatenate([np.full(prod(shape), highest, np.uint8) for shape, highest in pieces])

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (self.kind.name, self.set, self.players)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def returns(self, state: State) -> list[float]:
        """Each seat's reward: 0 before the end, and then its score less the mean of its opponents', if it has any."""
        if not state.over:
            return [0.0] * self.players
        scores, teams = state.scores, state.teams
        rivals = [[scores[team[0] - 1] for team in teams if seat not in team] for seat in range(1, self.players + 1)]
        return [own - sum(others) / max(len(others), 1) for own, others in zip(scores, rivals, strict=True)]

    def split(self, observation: NDArray[Any]) -> dict[str, NDArray[Any]]:
        pieces, start = {}, 0
        for name, (shape, _) in self.encoding.pieces.items():
            pieces[name] = observation[..., start : start + prod(shape)].reshape(*observation.shape[:-1], *shape)
            start += prod(shape)
        return pieces

    def action_of(self, state: State, move: Move | str) -> int:
        """The action of a move. Raises BadNotation or IllegalMove, with the rule that the move breaks."""
        move = self.kind.parse_move(move)
        state.play(move)
        seat, mask = self.encoding.turn(state)
        if move.seat != seat:
            raise IllegalMove("only a move of the player whose turn it is has an action", "not_your_turn")
        return next(action for action in actions_in(mask) if self.encoding.move(state, seat, action) == move)


def actions_in(mask: bytearray) -> list[int]:
    actions: list[int] = np.frombuffer(mask, np.bool_).nonzero()[0].tolist()
    return actions


def checked(action: Any, mask: bytearray) -> int:
    try:
        if (number := index(action)) >= 0 and mask[number]:
            return number
    except (TypeError, IndexError):
        pass
    raise IllegalMove(f"action {shorten(action)} is not legal here", "illegal_action")


@lru_cache(16)
def _shared(game: str, game_set: GameSet, players: int) -> Numbering:
    return Numbering(game, game_set, players)


def numbering(
    game: str,
    players: int,
    difficulty: str | None,
    game_set: GameSet | None,
    house_rules: Mapping[str, object] | None = None,
    preset: str | None = None,
) -> Numbering:
    kind = find_game(game)
    if isinstance(players, bool) or not isinstance(players, Integral):
        raise GetawayError(f"players must be a whole number, not {shorten(players)}")
    kind.check_players(int(players))
    return _shared(kind.name, kind.choose_set(game_set, difficulty, house_rules, preset), int(players))


@contextmanager
def importing_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'{error.name} is not installed; in a clone of Getaway, run: pip install ".[{extra}]"'
        raise ModuleNotFoundError(advice, name=error.name) from None
