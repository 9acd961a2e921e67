"""What a game's bots provide."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Protocol

from typing_extensions import TypeVar

from getaway.core.protocol.rules import Move, SetIn, View, ViewIn

# A user's bot is written for one game, and is still a plain `Bot`.
AnyViewIn = TypeVar("AnyViewIn", bound=View, default=Any, contravariant=True)

Progress = Callable[[float, str], None]
"""Hears the share of the work that is done, and a few words on it."""


class Bot(Protocol[AnyViewIn]):
    """A player. It is made without arguments and takes all its randomness from `rng`, so that a seed repeats."""

    def choose(self, view: AnyViewIn, rng: Random) -> Move | str:
        """One of `view.legal_moves`."""


class RankedMove(NamedTuple):
    move: Move
    value: float


class Expert(Bot[ViewIn], Protocol[SetIn, ViewIn]):
    """A bot that can say what each move is worth."""

    def rank(self, view: ViewIn, rng: Random) -> list[RankedMove]:
        """The seat's most promising moves, best first. `choose` plays the first."""

    def method(self, game_set: SetIn) -> str:
        """One English line on how it plays this set: by shipped weights, by the user's own, or by search."""


class Trainer(Protocol[SetIn]):
    """Makes the expert's weights, for `getaway train`."""

    def train(self, game_set: SetIn, /, *, seed: int, effort: float, output: Path | None, progress: Progress) -> Path:
        """Train on a set, and give the weights' file: `output`, or else the place where the expert looks."""
