"""What a game's coach provides."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from getaway.core.protocol.rules import ChanceIn, MoveT, StateIn, ViewIn

Decision = tuple[MoveT, ...]
"""A move, or several that a seat makes as a whole."""


class Coach(Protocol[StateIn, ViewIn, MoveT, ChanceIn]):
    """Values positions and decisions, for hints, odds and reviews.

    It draws on no chance but the `rng` that it is given, so a position always gets the same answer.
    """

    unit: str
    """What a value is, in a few English words."""
    subject: str
    """What the result is, with `{name}` for seat 1's."""

    def odds(self, view: ViewIn) -> float:
        """The value of any view, with best play from there."""

    def options(self, view: ViewIn, count: int) -> list[tuple[Decision[MoveT], float]]:
        """Up to `count` clearly different decisions with their values, best first.

        The best one is the same for any `count`.
        """

    def judge(self, view: ViewIn, played: Decision[MoveT]) -> tuple[Decision[MoveT], float, float, float]:
        """The best of `options`, its value, the value of `played`, and the largest difference that is only noise."""

    def luck(self, state: StateIn, move: ChanceIn, rng: Random) -> tuple[float, float]:
        """The average value over all that chance could bring, and the value, measured alike, of what it brought."""

    def reason(
        self, view: ViewIn, decision: Decision[MoveT], rival: Decision[MoveT] | None, better: bool
    ) -> dict[str, str]:
        """One sentence, by language, on what sets a decision apart from a rival that it is `better` than, or not."""

    def decisions(self, moves: Sequence[MoveT | ChanceIn]) -> list[list[int]]:
        """The moves' indices, grouped into decisions and chance events, in the order in which these end."""

    def stakes(self, state: StateIn) -> tuple[float, ...]:
        """For each seat, what its result gains when the value rises by 1."""

    def outlook(self, state: StateIn) -> float:
        """Seat 1's result: as it is once the game is over, and until then as expected."""

    def round(self, state: StateIn) -> int: ...

    def amount(self, value: float, sign: str = "") -> str:
        """A value or a difference of values, for a terminal. With a `sign` of "+" it always shows one."""
