"""What a game's rules provide: sets, moves, positions and views."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Protocol, Self, runtime_checkable

from rich.text import Text
from typing_extensions import TypeVar

Json = dict[str, Any]


@runtime_checkable
class Move(Protocol):
    """A decision or a chance event. `str(move)` is its notation."""

    @property
    def seat(self) -> int | None:
        """Who moves, from 1; None for dice and deals."""


class GameSet(Protocol):
    """The sheets or the deck: immutable, hashable and valid."""

    @property
    def name(self) -> str: ...

    @property
    def house_rules(self) -> Json:
        """The house rules that are on, as the set file holds them."""

    def without_house_rules(self) -> Self: ...

    def to_data(self) -> Json:
        """The set file's content, key for key."""

    def __hash__(self) -> int: ...


class View(Protocol):
    """All that one seat may see of a position."""

    @property
    def seat(self) -> int | None:
        """Whose view it is; None for a spectator's."""

    @property
    def legal_moves(self) -> Sequence[Move]:
        """This seat's moves; none when it is not to move."""

    def picture(self, names: Sequence[str] = ()) -> Text:
        """For a terminal, in colour and with the players' names. `str(view)` is the same in plain ASCII."""

    def value_text(self, value: float) -> str:
        """What one of the expert's values means, in English."""


class State(Protocol):
    """A position: immutable, hashable and picklable. `str(state)` draws it.

    It is a dataclass, whose fields other than the set msgspec can store as JSON and read back by their types.
    """

    @property
    def players(self) -> int: ...

    @property
    def set(self) -> GameSet: ...

    @property
    def over(self) -> bool: ...

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that may move, rising; empty when chance is next or the game is over."""

    @property
    def shared_decision(self) -> bool:
        """Whether the seat to move decides for the whole table."""

    @property
    def legal_moves(self) -> Sequence[Move]:
        """The moves of all seats that may move."""

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score so far; in a cooperative game 1 once it is won, else 0."""

    @property
    def highest_scores(self) -> tuple[int, ...]:
        """The most that each seat can have at the end."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats; empty until the game is over, and when all have lost."""

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats that always win or lose together."""

    def play(self, move: Move | str) -> Self:
        """The position after a move. Raises BadNotation or IllegalMove."""

    def play_unchecked(self, move: Move) -> Self:
        """`play` without its checks, for a move object that is known to be legal."""

    def is_forced(self, move: Move) -> bool:
        """Whether a legal move is no real choice, so that a take-back passes over it."""

    def closed_round(self, move: Move) -> Self | None:
        """If the move clears the table for a new round: the old round's last position, only to be looked at."""

    def draw(self, rng: Random) -> Move:
        """Throw the dice or deal the hand that comes next, without playing it."""

    def view(self, seat: int | None) -> View: ...

    def summary(self) -> Json:
        """This position's line of `getaway replay --json`."""


# A game's own types. The other protocols are generic in them, and without arguments mean those of any game.
SetT = TypeVar("SetT", bound=GameSet, default=GameSet)
StateT = TypeVar("StateT", bound=State, default=State)
ViewT = TypeVar("ViewT", bound=View, default=View)
MoveT = TypeVar("MoveT", bound=Move, default=Move)
"""A move that a seat makes."""
ChanceT = TypeVar("ChanceT", bound=Move, default=Move)
"""A throw or a deal."""

# The same for a protocol that only takes the type in, or only gives it out.
SetIn = TypeVar("SetIn", bound=GameSet, default=GameSet, contravariant=True)
StateIn = TypeVar("StateIn", bound=State, default=State, contravariant=True)
ViewIn = TypeVar("ViewIn", bound=View, default=View, contravariant=True)
MoveIn = TypeVar("MoveIn", bound=Move, default=Move, contravariant=True)
ChanceIn = TypeVar("ChanceIn", bound=Move, default=Move, contravariant=True)


class SetFiles(Protocol[SetIn]):
    """Writes and describes sets, for `getaway sets` and the editor."""

    @property
    def LIMITS(self) -> Mapping[str, tuple[int, int]]:
        """The lowest and highest of each kind of number in a set."""

    def to_toml(self, game_set: SetIn, /) -> str:
        """A set file for people to read and change."""

    def describe(self, game_set: SetIn, /) -> str:
        """What the set holds, in a few English words."""

    def fit(self, data: Json, /) -> Json | None:
        """A set file's content, cut down to fit its own limits; None if it fits, or if the game knows no way."""
