"""The puzzles that ship with the game, one a line in `standard.jsonl`. A puzzle's number is its line, for good."""

import json
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from importlib.resources import files

from getaway.jailbreak.learning.positions import set_up
from getaway.jailbreak.learning.puzzles.search import Position, Search
from getaway.jailbreak.rules.seating import Seating
from getaway.jailbreak.rules.state import JailbreakState
from getaway.jailbreak.rules.town import Fate

FILE = "standard.jsonl"
SEATING = Seating(players=2, round=1)


@dataclass(frozen=True)
class Puzzle:
    count: int
    """The figures to stop as the police, or to get out as the convicts."""
    cards: int
    """The solver's lays. Between two of them the other side lays one."""
    hand: tuple[str, ...]
    moves: tuple[str, ...]
    """The lays and runs of a first round for two that have led here."""

    @cached_property
    def state(self) -> JailbreakState:
        """The position, as a match of one round, so that the town stays on show when the last figure has gone."""
        return replace(set_up(self.moves, self.hand), rounds=1)

    @property
    def seat(self) -> int:
        return SEATING.seat_at(sum(" lay " in move for move in self.moves))

    @property
    def police(self) -> bool:
        return self.seat in SEATING.police

    @property
    def position(self) -> Position:
        return Position(self.state.town, self.hand, 2 * self.cards - 1)

    def search(self) -> Search:
        fate = Fate.STOPPED if self.police else Fate.ESCAPED
        return Search(fate, self.state.town.figures.count(fate) + self.count, self.state.view(self.seat).unseen)

    def to_line(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))


@cache
def collection() -> tuple[Puzzle, ...]:
    lines = files(__package__).joinpath(FILE).read_text(encoding="utf-8").splitlines()
    return tuple(
        Puzzle(data["count"], data["cards"], tuple(data["hand"]), tuple(data["moves"]))
        for data in map(json.loads, lines)
    )
