"""What a game's coach provides."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, NamedTuple, Protocol

from getaway.core.protocol.rules import ChanceIn, MoveT, StateIn, ViewIn, ViewT
from getaway.texts import Phrase

Decision = tuple[MoveT, ...]
"""A move, or several that a seat makes as a whole."""

Principle = Callable[[ViewT, Decision[MoveT]], bool]
"""A habit of good play. It says, from the rules alone, whether a decision breaks it."""


@dataclass(frozen=True)
class Strategy(Generic[ViewT, MoveT]):
    """A game's principles, and a player on whom to measure them."""

    principles: Mapping[str, Principle[ViewT, MoveT]]
    """By key. A mistake that breaks several is booked to the first. Each has the text `GAME.principle.KEY`."""
    plain_player: Callable[[ViewT, Callable[[Decision[MoveT]], bool], Random], Decision[MoveT]]
    """Decides without any habit, among the decisions that the given function allows."""


class Standing(NamedTuple):
    """How an option of a hint compares with the best."""

    as_good: bool
    gap: Phrase | None = None
    """How far it is behind, in a word or two, where the values are too close to show that."""
    note: Phrase | None = None
    """A sentence on that gap. For the best option: that the game is nearly decided."""


class Coach(Protocol[StateIn, ViewIn, MoveT, ChanceIn]):
    """Values positions and decisions, for hints, odds and reviews.

    It draws on no chance but the `rng` that it is given, so a position always gets the same answer.
    """

    unit: str
    """What a value is, in a few English words."""
    subject: str
    """What the result is, with `{name}` for the reader's."""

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

    def compare(self, view: ViewIn, values: Sequence[float]) -> list[Standing]:
        """How each of the options' values stands to the first, which is the best."""

    def reason(self, view: ViewIn, decision: Decision[MoveT], rival: Decision[MoveT] | None) -> Phrase:
        """What a decision does and why that is good, for a reader who has seen no other.

        A rival only helps to choose what is worth saying.
        """

    def drawback(self, view: ViewIn, decision: Decision[MoveT], better: Decision[MoveT]) -> Phrase | None:
        """What speaks against a decision and not against a better one, if the rules show anything."""

    def decisions(self, moves: Sequence[MoveT | ChanceIn]) -> list[list[int]]:
        """The moves' indices, grouped into decisions and chance events, in the order in which these end."""

    def stakes(self, state: StateIn) -> tuple[float, ...]:
        """For each seat, what its result gains when the value rises by 1."""

    def outlook(self, state: StateIn) -> float:
        """Seat 1's result: as it is once the game is over, and until then as expected."""

    def round(self, state: StateIn) -> int: ...

    def amount(self, value: float, sign: str = "") -> str:
        """A value or a difference of values, for a terminal. With a `sign` of "+" it always shows one."""
