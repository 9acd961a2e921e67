"""What a game provides for the lab and the research environments."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Protocol

from getaway.core.protocol.rules import ChanceT, MoveIn, MoveT, SetIn, StateIn, StateT

Log = tuple[tuple[int, MoveT], ...]
"""A game's moves, each with its round, from 0."""


class Measures(Protocol[SetIn, StateIn, MoveIn]):
    """What the lab counts in a finished game."""

    TEXTS: Path
    """The TOML file that names and explains each topic. The catalogue beside it labels the editor's figures."""

    @property
    def picture(self) -> Callable[[str], str] | None:
        """Draws an item as an SVG file, for the topics that are `pictured`."""

    def measure(self, states: Sequence[StateIn], moves: Sequence[MoveIn]) -> dict[str, dict[str, tuple[int, int]]]:
        """By topic and item: an amount, and what it is out of."""

    def spellings(self, game_set: SetIn) -> dict[str, str]:
        """The items that this set spells in its own way."""


class Encoding(Protocol[StateT, MoveT, ChanceT]):
    """The game as numbers, for one set and number of players."""

    actions: int
    chance_outcomes: int
    highest_score: int
    longest_game: int
    """In decisions, at most."""
    most_draws: int
    """Of single dice or cards in a game."""

    @property
    def pieces(self) -> Mapping[str, tuple[tuple[int, ...], int]]:
        """The parts of an observation, in order, each with its shape and its highest value."""

    def observe(self, state: StateT, seat: int, mover: int) -> bytearray:
        """What a seat sees: the pieces, one after the other."""

    def turn(self, state: StateT) -> tuple[int, bytearray]:
        """The seat to move or else 0, and one byte an action that is 1 if it is legal."""

    def move(self, state: StateT, seat: int, action: int) -> MoveT:
        """The move of an action. Raises LookupError if the action names something that is not there."""

    def draw(self, state: StateT, rng: Random) -> ChanceT:
        """The next throw or deal. How it uses `rng` is fixed, since an environment's seed must repeat."""

    def chance(self, state: StateT, picks: Sequence[int]) -> list[tuple[int, float]]:
        """The outcomes of the next single die or card, with their chances, after those in `picks`."""

    def chance_move(self, state: StateT, picks: Sequence[int]) -> ChanceT | None:
        """The throw or deal that the outcomes make up; None while more are needed."""

    def chance_picks(self, move: ChanceT, /) -> list[int]:
        """The outcomes that make up a throw or deal."""

    def chance_text(self, outcome: int) -> str: ...

    def round_of(self, state: StateT) -> int: ...

    def resample(
        self, state: StateT, log: Log[MoveT | ChanceT], seat: int, rng: Random
    ) -> tuple[StateT, Log[MoveT | ChanceT]]:
        """A game that looks the same to the seat, in which all that it has not seen is drawn anew."""
