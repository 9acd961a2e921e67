"""The shape that every game has. Code outside a game's folder works with these types alone."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pkgutil import resolve_name
from random import Random
from typing import Any, NamedTuple, Protocol, Self, cast

from rich.text import Text

from getaway.core.errors import GetawayError, InvalidSet, shorten
from getaway.core.set_reader import SetReader

Json = dict[str, Any]


class Move(Protocol):
    """A decision or a chance event. `str(move)` is its notation."""

    @property
    def seat(self) -> int | None:
        """Who moves, from 1; None for dice and deals."""


class GameSet(Protocol):
    """The sheets or the deck: immutable, hashable and valid."""

    @property
    def name(self) -> str: ...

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
    """A position: immutable, hashable and picklable. `str(state)` draws it."""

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
    def winners(self) -> tuple[int, ...]:
        """The winning seats; empty until the game is over, and when all have lost."""

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats that always win or lose together."""

    def play(self, move: Move | str) -> Self:
        """The position after a move. Raises BadNotation or IllegalMove."""

    def closed_round(self, move: Move) -> Self | None:
        """If the move clears the table for a new round: the old round's last position, only to be looked at."""

    def draw(self, rng: Random) -> Move:
        """Throw the dice or deal the hand that comes next, without playing it."""

    def view(self, seat: int | None) -> View: ...

    def summary(self) -> Json:
        """This position's line of `getaway replay --json`."""


class Bot(Protocol):
    """A player. It is made without arguments and takes all its randomness from `rng`, so that a seed repeats."""

    def choose(self, view: Any, rng: Random) -> Move | str:
        """One of `view.legal_moves`."""


class RankedMove(NamedTuple):
    move: Move
    value: float


class Expert(Bot, Protocol):
    """A bot that can say what each move is worth."""

    def rank(self, view: Any, rng: Random) -> list[RankedMove]:
        """The seat's most promising moves, best first. `choose` plays the first."""

    def method(self, game_set: Any) -> str:
        """One English line on how it plays this set: by shipped weights, by the user's own, or by search."""


@dataclass(frozen=True)
class GameKind:
    """One game, as the registry lists it."""

    name: str
    players: range
    cooperative: bool
    standard_set: Callable[[], GameSet]
    parse_set: Callable[[SetReader], GameSet]
    difficulties: Mapping[str, Callable[[Any], GameSet]]
    """Each turns a set into its easier or harder form."""
    start: Callable[[Any, int, int | None], State]
    """The first position for a set, a number of players and, optionally, of rounds."""
    parse_move: Callable[[Move | str], Move]
    mask: Callable[[Any, Collection[int]], str]
    """A move's notation as these seats may read it."""
    scene: Callable[[Any, Collection[int]], Json]
    """What the page draws of a state for these seats, built from their views alone."""
    events: Callable[[Any, Any, Any], list[Json]]
    """What everyone saw happen, given the state before, the move and the state after."""
    bots: Mapping[str, str]
    """Weakest first, each as `module:Class`, so that only the bots that play are imported."""
    trainer: str
    """The function behind `getaway train`, as `module:function`."""

    def check_players(self, count: int) -> None:
        if count not in self.players:
            raise GetawayError(f"{self.name} is for {self.players[0]} to {self.players[-1]} players, not {count}")

    def read_set(self, data: object, *, strict: bool = True) -> GameSet:
        """Check a set file's content. Unless `strict`, unknown keys are ignored, as records require."""
        reader = SetReader(data, "the set", strict=strict)
        named = reader.word("game")
        if named != self.name:
            raise InvalidSet(f"the set is for {shorten(named)}, not for {self.name}")
        return self.parse_set(reader)

    def choose_set(self, game_set: GameSet | None = None, difficulty: str | None = None) -> GameSet:
        """The given set or else the standard one, at a difficulty."""
        if game_set is not None and not hasattr(game_set, "to_data"):
            raise InvalidSet(f"{shorten(game_set)} is not a set; getaway.load_set reads one from a file")
        chosen = self.standard_set() if game_set is None else self.read_set(game_set.to_data())
        if difficulty is None:
            return chosen
        level = str(difficulty).strip().lower()
        if level not in self.difficulties:
            choices = f"choose from {', '.join(self.difficulties)}" if self.difficulties else "it has none"
            raise GetawayError(f"{shorten(difficulty)} is no difficulty of {self.name}; {choices}")
        return self.difficulties[level](chosen)

    def part(self, module: str) -> Any:
        """A module that every game's folder has, such as `drawing`. It is imported only when it is needed."""
        return import_module(f"getaway.{self.name}.{module}")

    def bot(self, name: str) -> Bot:
        if name not in self.bots:
            raise GetawayError(f"{shorten(name)} is not a bot; choose from {', '.join(self.bots)}", "unknown_bot")
        bot: Bot = resolve_name(self.bots[name])()
        return bot

    def expert(self) -> Expert:
        return cast(Expert, self.bot("expert"))
