"""A game in progress: its moves, its positions, and where its dice and deals come from."""

import copy
import os
from collections.abc import Sequence
from random import Random, SystemRandom
from typing import Any, Self

from getaway.core.errors import GetawayError
from getaway.core.files import write_text
from getaway.core.protocol import GameKind, GameSet, Json, Move, State
from getaway.core.records import Record


class Game:
    """A game with its history. `getaway.new` and `getaway.load` make one."""

    def __init__(
        self,
        kind: GameKind,
        players: Sequence[str],
        game_set: GameSet,
        *,
        rounds: int | None = None,
        seed: int | str | None = None,
        manual: bool = False,
    ) -> None:
        self.kind = kind
        self.players = tuple(players)
        self.seed = seed
        self.manual = manual
        self.extra: Json = {}
        self._rounds = rounds
        self._moves: list[Move] = []
        self._states = [kind.start(game_set, len(players), rounds)]

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def states(self) -> tuple[State, ...]:
        """The position before the first move, and after each."""
        return tuple(self._states)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def rounds(self) -> int | None:
        """The length of a longer match; None for the usual one."""
        return self._rounds

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def to_move(self) -> tuple[int, ...]:
        return self.state.to_move

    @property
    def legal_moves(self) -> Sequence[Move]:
        return self.state.legal_moves

    @property
    def scores(self) -> tuple[int, ...]:
        return self.state.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self.state.winners

    def view(self, seat: int | None) -> Any:
        """What a seat may see; None gives a spectator's view."""
        return self.state.view(seat)

    def play(self, move: Move | str) -> None:
        """Play a move and, unless the game is manual, the dice or deals that follow it."""
        self._append(self.kind.parse_move(move))
        if not self.manual:
            self.draw()

    def draw(self) -> None:
        """Throw the dice or deal the cards, if that is what comes next."""
        while not self.over and not self.to_move:
            # Tying chance to the move number lets a copy, an undo or a loaded game repeat it.
            rng = SystemRandom() if self.seed is None else Random(f"{self.seed}/{len(self._moves)}")
            self._append(self.state.draw(rng))

    def undo(self) -> Move:
        """Take back the last move and return it. Unless the game is manual, its dice or deals go with it."""
        last = len(self._moves) - 1
        while last >= 0 and not self.manual and self._moves[last].seat is None:
            last -= 1
        if last < 0:
            raise GetawayError("there is no move to take back", "nothing_to_undo")
        move = self._moves[last]
        del self._moves[last:], self._states[last + 1 :]
        return move

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _moves=[*self._moves], _states=[*self._states], extra=copy.deepcopy(self.extra))
        return twin

    __copy__ = copy

    def dumps(self) -> str:
        """The record, as JSON."""
        moves = [str(move) for move in self._moves]
        return Record(self.kind.name, self.players, self.state.set, moves, self._rounds, self.extra).to_json()

    def save(self, path: str | os.PathLike[str]) -> None:
        write_text(path, self.dumps())

    def _append(self, move: Move) -> None:
        self._states.append(self.state.play(move))
        self._moves.append(move)

    def __str__(self) -> str:
        return str(self.state)

    def _repr_svg_(self) -> str:
        """The position for a notebook, as a spectator sees it."""
        return self.kind.drawing().position(self.view(None), self.players)

    def __repr__(self) -> str:
        return f"<Game {self.kind.name} for {len(self.players)}, {len(self._moves)} moves>"
