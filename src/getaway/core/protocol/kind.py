"""The list of a game's parts, through which all shared code reaches a game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rich.text import Text
from typing_extensions import TypeForm, TypeVar

from getaway.core.errors import GetawayError, InvalidSet, shorten
from getaway.core.protocol.bots import Bot, Expert, Trainer
from getaway.core.protocol.coaching import Coach, Strategy
from getaway.core.protocol.house_rules import HouseRule, Preset
from getaway.core.protocol.learning import Daily, Duplicate, Lesson, Puzzles, Rung
from getaway.core.protocol.presentation import Dialogue, Drawing, Picking
from getaway.core.protocol.research import Encoding, Measures
from getaway.core.protocol.rules import ChanceT, GameSet, Json, Move, MoveT, SetFiles, SetT, StateT, ViewT
from getaway.core.set_reader import SetReader
from getaway.texts import Catalogue

SceneT = TypeVar("SceneT", bound=Mapping[str, object], default=Mapping[str, object])
EventT = TypeVar("EventT", bound=Mapping[str, object], default=Mapping[str, object])


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class GameKind(Generic[SetT, StateT, ViewT, MoveT, ChanceT, SceneT, EventT]):
    """One game, with all its parts. No field has a default, so mypy names each that a new game leaves out.

    A part that is slow to import is a function that imports it when called. A part that a game lacks is None.
    """

    name: str
    players: range
    cooperative: bool
    hidden_hands: bool
    """Whether a seat knows something that the others do not."""
    real_dice: bool
    """Whether people can throw on a real table and enter what they got."""
    value_range: tuple[int, int]
    """The lowest and highest of the coach's values."""

    # rules/
    standard_set: Callable[[], SetT]
    parse_set: Callable[[SetReader], SetT]
    set_files: SetFiles[SetT]
    difficulties: Mapping[str, Callable[[SetT], SetT]]
    """Each turns a set into its easier or harder form."""
    house_rules: Callable[[SetT], Sequence[HouseRule]]
    """All that the game has, each with the range that this set allows."""
    presets: Mapping[str, Preset[SetT]]
    start: Callable[[SetT, int, int | None], StateT]
    """The first position for a set, a number of players and, optionally, of rounds."""
    match_lengths: Callable[[int], Sequence[int]]
    """The numbers of rounds to offer so many players, the usual one first; none if the game has no rounds."""
    roles: Callable[[int], Sequence[str]]
    """With so many players, a word for what each seat starts as."""
    parse_move: Callable[[Move | str], MoveT | ChanceT]
    mask: Callable[[MoveT | ChanceT, Collection[int]], str]
    """A move's notation as these seats may read it."""
    play_masked: Callable[[StateT, str, int], StateT] | None
    """Plays a move as a seat reads it. Only that seat's view of the result is true. None if nothing is hidden."""
    shows_card: Callable[[MoveT | ChanceT], bool]
    """Whether a move shows everyone something that only its seat knew."""

    # bots/ and coaching/
    bots: Mapping[str, Callable[[], Bot[ViewT]]]
    """By name, weakest first."""
    compiled_bots: Collection[str]
    """The expert, and any bot that needs its kernel and weights too."""
    expert: Callable[[], Expert[SetT, ViewT]]
    trainer: Callable[[], Trainer[SetT]] | None
    coach: Callable[[float], Coach[StateT, ViewT, MoveT, ChanceT]]
    """Takes an effort, usually 1, which scales the samples that the coach takes."""
    strategy: Callable[[], Strategy[ViewT, MoveT]] | None

    # presentation/
    texts: Catalogue
    """The game's name, terms and rules: what the page shares with paper and the coach."""
    scene: Callable[[StateT, Collection[int]], SceneT]
    """What the page draws of a state for these seats, built from their views alone."""
    scene_type: TypeForm[SceneT]
    picking: Picking[StateT, ViewT] | None
    events: Callable[[StateT, MoveT | ChanceT, StateT], list[EventT]]
    """What everyone saw happen, given the state before, the move and the state after."""
    event_type: TypeForm[EventT]
    """A union of TypedDicts that differ in their `type`."""
    picture: Callable[[ViewT, Sequence[str], str], Text]
    """A view for the terminal, with the players' names, in a language."""
    dialogue: Callable[[], Dialogue[StateT, ViewT, MoveT, ChanceT]]
    drawing: Callable[[], Drawing[SetT, ViewT]]

    # learning/
    lesson: Callable[[], Lesson[StateT, MoveT | ChanceT]]
    puzzles: Callable[[], Puzzles] | None
    ladder: Sequence[Rung]
    """Games that get harder, easiest first; none if the game has no ladder."""
    daily: Daily[StateT] | None
    duplicate: Duplicate[StateT, MoveT | ChanceT]

    # research/
    measures: Callable[[], Measures[SetT, StateT, MoveT | ChanceT]]
    encoding: Callable[[SetT, int], Encoding[StateT, MoveT, ChanceT]]
    """Takes a set and a number of players."""

    def __post_init__(self) -> None:
        _DEFINED.setdefault(self.name, self)

    def check_players(self, count: int) -> None:
        if count not in self.players:
            raise GetawayError(f"{self.name} is for {self.players[0]} to {self.players[-1]} players, not {count}")

    def read_set(self, data: object, *, strict: bool = True) -> SetT:
        """Check a set file's content. Unless `strict`, unknown keys are ignored, as records require."""
        reader = SetReader(data, "the set", strict=strict)
        named = reader.word("game")
        if named != self.name:
            raise InvalidSet(f"the set is for {shorten(named)}, not for {self.name}")
        return self.parse_set(reader)

    def choose_set(
        self,
        game_set: GameSet | None = None,
        difficulty: str | None = None,
        house_rules: Mapping[str, object] | None = None,
        preset: str | None = None,
    ) -> SetT:
        """The given set or else the standard one: as a preset has it, then at a difficulty, then with house rules."""
        if game_set is not None and not hasattr(game_set, "to_data"):
            raise InvalidSet(f"{shorten(game_set)} is not a set; getaway.load_set reads one from a file")
        chosen = self.standard_set() if game_set is None else self.read_set(game_set.to_data())
        rules, place = chosen.house_rules, "the house rules"
        if preset is not None:
            named = self.presets[self._one_of(self.presets, preset, "preset", "unknown_preset")]
            if named.set and game_set is not None:
                raise GetawayError(f"the preset {shorten(preset)} is a set of its own; choose either it or a set")
            chosen, rules = named.set() if named.set else chosen, dict(named.house_rules)
        chosen = chosen.without_house_rules()
        if difficulty is not None:
            level = self._one_of(self.difficulties, difficulty, "difficulty")
            chosen, place = self.difficulties[level](chosen), f"{place} at {level}"
        if house_rules is not None:
            given = SetReader(house_rules, place, strict=True)
            given.allow_only(*(rule.key for rule in self.house_rules(chosen)))
            rules |= given.values
        return self.parse_set(SetReader(chosen.to_data() | rules, place, strict=True)) if rules else chosen

    def _one_of(self, names: Collection[str], given: object, what: str, code: str = "invalid") -> str:
        name = str(given).strip().lower()
        if name not in names:
            choices = f"choose from {', '.join(names)}" if names else "it has none"
            raise GetawayError(f"{shorten(given)} is no {what} of {self.name}; {choices}", code)
        return name

    def rough_rules(self, game_set: SetT) -> list[str]:
        """The house rules that are on in a set, and under which the coach's odds are less exact."""
        return [rule.key for rule in self.house_rules(game_set) if rule.rough and rule.key in game_set.house_rules]

    def bot(self, name: str) -> Bot[ViewT]:
        if name not in self.bots:
            raise GetawayError(f"{shorten(name)} is not a bot; choose from {', '.join(self.bots)}", "unknown_bot")
        return self.bots[name]()

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle holds only the name, so the parts are free to move."""
        return kind_named, (self.name,)

    def __setstate__(self, fields: Json) -> None:
        """Pickles from release 0.1 hold that release's fields."""
        vars(self).update(vars(kind_named(fields["name"])))

    def __repr__(self) -> str:
        return f"<GameKind {self.name}>"


AnyKind = GameKind[Any, Any, Any, Any, Any, Any, Any]
"""Forgets a game's own types. That is safe because shared code hands a game only what came from that game."""

_DEFINED: dict[str, AnyKind] = {}


def kind_named(name: str) -> AnyKind:
    """The game of this name, for code below the registry: a view that draws itself, and a pickle that loads."""
    return _DEFINED[name]
