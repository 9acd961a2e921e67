"""Each turn a seat grabs the sure coins, or cracks the safe for as many as a die shows. The richest wins."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, Self

from getaway.core import notation, protocol
from getaway.core.errors import GetawayError
from getaway.core.picture import Drawable
from getaway.core.protocol.house_rules import HouseRule, Preset, WithHouseRules, read_house_rules, toml_lines
from getaway.core.set_reader import SetReader, name_line

FACES = range(1, 7)
VERBS = ("grab", "crack")
LIMITS: Mapping[str, tuple[int, int]] = {"turns": (1, 9), "sure": (1, 6)}


@dataclass(frozen=True)
class HeistSet(WithHouseRules):
    name: str
    turns: int
    sure: int
    purses: tuple[int, ...] = (0, 0, 0, 0)

    def to_data(self) -> protocol.Json:
        return {"game": "heist", "name": self.name, "turns": self.turns, "sure": self.sure, **self.house_rules}


HOUSE_RULES = [HouseRule("purses", HeistSet.purses, "the coins that each seat begins with", 0, 9)]
PRESETS = {"as-printed": Preset[HeistSet]({}), "short": Preset({}, lambda: HeistSet("short", 2, 3))}


def standard_set() -> HeistSet:
    return HeistSet("standard", 5, 3)


def parse_set(reader: SetReader) -> HeistSet:
    reader.allow_only("game", "name", "purses", *LIMITS)
    turns, sure = (reader.number(key, *limits) for key, limits in LIMITS.items())
    return HeistSet(reader.text("name"), turns, sure, **read_house_rules(reader, HOUSE_RULES))


def to_toml(game_set: HeistSet) -> str:
    lines = ['game = "heist"', name_line(game_set.name), f"turns = {game_set.turns}", f"sure = {game_set.sure}"]
    return "\n".join(lines + toml_lines(game_set.house_rules, HOUSE_RULES)) + "\n"


def fit(data: protocol.Json) -> None:
    return None


def describe(game_set: HeistSet) -> str:
    return f"{game_set.turns} turns"


class Act(NamedTuple):
    seat: int
    verb: str

    def __str__(self) -> str:
        return f"{self.seat} {self.verb}"


class Throw(NamedTuple):
    face: int
    seat: None = None

    def __str__(self) -> str:
        return f"die {self.face}"


HeistMove = Act | Throw


def parse_move(move: object) -> HeistMove:
    text = notation.plain(move, HeistMove)
    seat, verb, face = notation.match(r"(\d) (grab|crack)|die ([1-6])", text, "1 grab")
    return Throw(int(face)) if face else Act(int(seat), verb)


@dataclass(frozen=True)
class HeistState:
    set: HeistSet
    scores: tuple[int, ...]
    turn: int = 0
    cracking: bool = False
    shared_decision = False

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def thief(self) -> int:
        return self.turn % self.players + 1

    @property
    def over(self) -> bool:
        return self.turn == self.players * self.set.turns

    @property
    def to_move(self) -> tuple[int, ...]:
        return () if self.over or self.cracking else (self.thief,)

    @property
    def legal_moves(self) -> list[Act]:
        return notation.LegalMoves((Act(seat, verb) for seat in self.to_move for verb in VERBS), parse_move)

    @property
    def highest_scores(self) -> tuple[int, ...]:
        return tuple(score + FACES[-1] * self.turns_left(seat) for seat, score in enumerate(self.scores, 1))

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, score in enumerate(self.scores, 1) if self.over and score == max(self.scores))

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        return tuple((seat,) for seat in range(1, self.players + 1))

    def turns_left(self, seat: int) -> int:
        return self.set.turns - self.turn // self.players - (seat < self.thief)

    def play(self, move: protocol.Move | str) -> Self:
        parsed = parse_move(move)
        notation.check_turn(self, parsed, "die")
        return self.play_unchecked(parsed)

    def play_unchecked(self, move: protocol.Move) -> Self:
        if move == Act(self.thief, "crack"):
            return replace(self, cracking=True)
        scores = list(self.scores)
        scores[self.thief - 1] += move.face if isinstance(move, Throw) else self.set.sure
        return replace(self, scores=tuple(scores), turn=self.turn + 1, cracking=False)

    def is_forced(self, move: protocol.Move) -> bool:
        return False

    def closed_round(self, move: protocol.Move) -> None:
        return None

    def draw(self, rng: Random) -> Throw:
        return Throw(rng.choice(FACES))

    def view(self, seat: int | None) -> "HeistView":
        if seat is not None:
            notation.check_seat(self, seat)
        return HeistView(self, seat)

    def summary(self) -> protocol.Json:
        return {"turn": self.turn, "scores": list(self.scores)}

    def __str__(self) -> str:
        return str(self.view(None))

    def _repr_svg_(self) -> str:
        return self.view(None)._repr_svg_()


@dataclass(frozen=True)
class HeistView(Drawable):
    state: HeistState
    seat: int | None
    game = "heist"

    @property
    def legal_moves(self) -> list[Act]:
        return self.state.legal_moves if self.seat in self.state.to_move else []

    def value_text(self, value: float) -> str:
        return f"{value:.1f} coins"


def start(game_set: HeistSet, players: int, rounds: int | None) -> HeistState:
    if rounds is not None:
        raise GetawayError("heist is not played in rounds")
    return HeistState(game_set, game_set.purses[:players])
