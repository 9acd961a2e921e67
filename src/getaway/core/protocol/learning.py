"""What a game provides to learn and practise it: a lesson, puzzles, a ladder, a game of the day, duplicate play."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol

from typing_extensions import TypedDict

from getaway.core.protocol.house_rules import HouseValue
from getaway.core.protocol.rules import Json, Move, MoveIn, State, StateIn, StateT


@dataclass(frozen=True)
class Step(Generic[StateT]):
    """One thing to learn. The learner holds seat 1."""

    key: str
    """Names the step's texts in the page."""
    solution: tuple[str, ...] = ()
    """The learner's moves; all but the last may come in any order. A step without any is only read."""
    reply: tuple[str, ...] = ()
    """What follows them: dice, forced moves and the other seats' moves."""
    start: StateT | None = None
    """A new position. Without one, the step goes on where the one before has ended."""
    goal: Callable[[StateT, StateT], bool] | None = None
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
    """How a solver's moves have gone."""

    task: Json
    seats: tuple[int, ...]
    """The solver's."""
    line: Line
    """The solver's moves, each with the other side's answers."""
    solved: bool
    failure: Json | None
    """Once the puzzle can no longer be solved: a `code` for why, with its facts."""
    solution: Sequence[Move]
    """If it was asked for: the next move that solves the puzzle, or the moves that a seat sends together."""
    previews: bool = True
    """False where seeing what each move would do is seeing the solution."""


class Lesson(Protocol[StateT, MoveIn]):
    """The script that teaches the game."""

    @property
    def STEPS(self) -> Sequence[Step[StateT]]: ...

    def mistake(self, before: StateT, move: MoveIn, after: StateT) -> str | None:
        """A code for what is wrong with a legal move that the step does not want, beyond being another move."""


class Puzzles(Protocol):
    """A numbered collection of positions to solve."""

    @property
    def SLOW(self) -> bool:
        """Whether judging may take more than a few milliseconds, so that a server should do it on the side."""

    def groups(self) -> Sequence[str]:
        """For each puzzle, the kind or difficulty under which it is listed. Easier ones come up first."""

    def by_day(self) -> Sequence[int]:
        """Every puzzle's number, in the order in which they are the puzzle of the day."""

    def attempt(self, number: int, moves: Sequence[str], reveal: bool) -> Attempt:
        """Judge a solver's moves at a puzzle, counted from 1. Raises BadNotation or IllegalMove."""


@dataclass(frozen=True)
class Rung:
    """One game of a ladder, for one person. A win earns a star. No two rungs have the same bots and set."""

    key: str
    """Names the rung's texts in the page."""
    margins: tuple[int, int]
    """The least of `Duplicate.margins` for a second star, and for a third."""
    bots: tuple[str, ...] = ()
    """In the other seats."""
    difficulty: str | None = None
    preset: str | None = None
    house_rules: Mapping[str, HouseValue] = field(default_factory=dict)


class Outcome(TypedDict):
    """How a game of the day went. Each game adds its own figures."""

    table: str
    over: bool
    """False if it was abandoned."""


class Daily(Protocol[StateIn]):
    """The game of the day, which is played alone, on the luck that `Duplicate` gives."""

    DIFFICULTY: str

    @property
    def OUTCOME_TYPE(self) -> type[Outcome]:
        """The definition of what `outcome` gives, for the API's reference."""

    def outcome(self, common: Outcome, states: Sequence[StateIn]) -> Outcome:
        """Add the game's own figures, from all its positions."""


class Duplicate(Protocol[StateIn, MoveIn]):
    """Lets many tables meet the same luck, so that their play can be compared, as in duplicate bridge."""

    def draw(self, state: StateIn, moves: Sequence[MoveIn], number: Callable[[str], int]) -> Move:
        """What chance brings after these moves. `number` gives a large, secret number for a label.

        The labels must name the same throw or deal at every table, however differently the tables have played.
        """

    def margins(self, state: StateIn) -> Sequence[int]:
        """By how much each seat has won a finished game: above 0 for a win, 0 for a draw, below 0 for a loss."""
