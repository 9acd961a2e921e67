"""The puzzles that ship with the game, one a line in `standard.jsonl`. A puzzle's number is its line, for good."""

import json
from dataclasses import asdict, dataclass, replace
from enum import StrEnum, auto
from functools import cache, cached_property
from importlib.resources import files

from getaway.safehouse.learning.positions import with_rows
from getaway.safehouse.rules.moves import Done, Keep, Recall, Roll, parse_move
from getaway.safehouse.rules.orders import EMPTY, Row
from getaway.safehouse.rules.sets import standard_set
from getaway.safehouse.rules.state import Phase, SafehouseState, start

FILE = "standard.jsonl"


class Level(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


class Goal(StrEnum):
    """Only `HOME` is set for more than one player."""

    ORDERS = auto()
    STEPS = auto()
    HOME = auto()
    ESCAPE = auto()
    """To be free at the next throw, although the dice must be recalled."""


@dataclass(frozen=True)
class Puzzle:
    level: Level
    goal: Goal
    count: int
    """The orders to finish or the steps to run; 1 for the other goals."""
    turn: int
    pursuer: int
    """His field before the dice move him."""
    ignores: int
    rerolls: int
    pool: str
    throw: str
    """As a move: `dice R3 Bx`."""
    chameleons: tuple[int, ...]
    sheets: tuple[tuple[Row, ...], ...]

    @cached_property
    def state(self) -> SafehouseState:
        """The position in which the throw has been kept."""
        new, roll = start(standard_set(), len(self.sheets)), parse_move(self.throw)
        assert isinstance(roll, Roll)
        team = tuple(
            replace(with_rows(player, dict(enumerate(rows, 1))), chameleons=chameleons)
            for player, rows, chameleons in zip(new.team, self.sheets, self.chameleons, strict=True)
        )
        thrown = SafehouseState(
            new.set, team, self.pursuer, self.ignores, self.rerolls, Phase.HELP, self.turn, self.pool, dice=roll.dice
        )
        return thrown.play(Keep(thrown.roller))

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(range(1, len(self.sheets) + 1))

    def got(self, state: SafehouseState, seat: int) -> int:
        """How much of `count` a seat has, if it writes no more."""
        before, now = self.state.team[seat - 1], state.team[seat - 1]
        if self.goal is Goal.ORDERS:
            return sum(EMPTY in old and EMPTY not in row for old, row in zip(before.rows, now.rows, strict=True))
        if self.goal is Goal.STEPS:
            return now.position - before.position
        if self.goal is Goal.HOME:
            return int(now.position == state.set.goal)
        for phase, move in ((Phase.WRITE, Done(seat)), (Phase.RECALL, Recall(seat))):
            state = state.play(move) if state.phase is phase else state
        return int(state.phase is not Phase.LOST)

    def reached(self, state: SafehouseState, seat: int) -> bool:
        return self.got(state, seat) >= self.count

    def to_line(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))


@cache
def collection() -> tuple[Puzzle, ...]:
    return tuple(map(_from_line, files(__package__).joinpath(FILE).read_text(encoding="utf-8").splitlines()))


def _from_line(line: str) -> Puzzle:
    data = json.loads(line)
    typed = {
        "level": Level(data["level"]),
        "goal": Goal(data["goal"]),
        "chameleons": tuple(data["chameleons"]),
        "sheets": tuple(tuple(map(tuple, rows)) for rows in data["sheets"]),
    }
    return Puzzle(**data | typed)
