"""What a game's folder gives for learning: the steps of its lesson, and attempts at its puzzles."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from getaway.core.protocol import Json, Move, State


@dataclass(frozen=True)
class Step:
    """One thing to learn. The learner holds seat 1. A game's `lesson.STEPS` lists them."""

    key: str
    """Names the step's texts in the page."""
    solution: tuple[str, ...] = ()
    """The learner's moves; all but the last may come in any order. A step without any is only read."""
    reply: tuple[str, ...] = ()
    """What follows them: dice, forced moves and the other seats' moves."""
    start: State | None = None
    """A new position. Without one, the step goes on where the one before has ended."""
    goal: Callable[[Any, Any], bool] | None = None
    """Accepts any single move by the positions before and after it. The next step then needs a `start`."""


class Played(NamedTuple):
    move: Move
    after: State


@dataclass
class Line:
    """A position, and the moves made from it."""

    start: State
    played: list[Played] = field(default_factory=list)

    @property
    def state(self) -> State:
        return self.played[-1].after if self.played else self.start

    def play(self, move: Move) -> None:
        self.played.append(Played(move, self.state.play(move)))


class Attempt(NamedTuple):
    """How a solver's moves have gone. A game's `puzzles.attempt` gives it."""

    task: Json
    seat: int
    line: Line
    """The solver's moves, each with the other side's answers."""
    solved: bool
    failure: Json | None
    """Once the puzzle can no longer be solved: a `code` for why, with its facts."""
    solution: Move | None
    """If it was asked for: a next move that solves the puzzle."""
