"""What the coach needs of a game: the class `Coach` of its `coaching` module."""

from collections.abc import Sequence
from random import Random
from typing import Protocol, cast

from getaway.core.protocol import GameKind, Move, State, View

Line = tuple[Move, ...]
"""One decision: a move, or several that a seat makes as a whole."""


class Coach(Protocol):
    """Its methods draw on no chance but the `rng` that they are given, so a position always gets the same answer."""

    unit: str
    """What a value is, in a few English words."""
    subject: str
    """What the result is, with `{name}` for seat 1's."""

    def odds(self, view: View) -> float:
        """The value of any view, with best play from there."""

    def options(self, view: View, count: int) -> list[tuple[Line, float]]:
        """Up to `count` clearly different decisions with their values, best first. `count` never changes the best."""

    def judge(self, view: View, played: Line) -> tuple[Line, float, float, float]:
        """The best of `options`, its value, the played line's value, and the largest difference that is only noise."""

    def luck(self, state: State, move: Move, rng: Random) -> tuple[float, float]:
        """The average value over all that chance could bring, and the value, measured alike, of what it brought."""

    def reason(self, view: View, line: Line, rival: Line | None, better: bool) -> dict[str, str]:
        """One sentence, by language, on what sets a line apart from a rival that it is `better` than, or not."""

    def decisions(self, moves: Sequence[Move]) -> list[list[int]]:
        """The moves' indices, grouped into decisions and chance events, in the order in which these end."""

    def stakes(self, state: State) -> tuple[float, ...]:
        """For each seat, what its result gains when the value rises by 1."""

    def outlook(self, state: State) -> float:
        """Seat 1's result: as it is once the game is over, and until then as expected."""

    def round(self, state: State) -> int: ...

    def amount(self, value: float, sign: str = "") -> str:
        """A value or a difference of values, for a terminal. With a `sign` of "+" it always shows one."""


def coach_for(kind: GameKind, effort: float = 1) -> Coach:
    """`effort` scales the samples taken."""
    return cast(Coach, kind.part("coaching").Coach(effort))
