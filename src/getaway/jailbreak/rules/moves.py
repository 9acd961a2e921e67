"""Jailbreak's moves and their notation."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from getaway.core.errors import BadNotation, shorten
from getaway.core.notation import CACHED_MOVES, match, plain
from getaway.jailbreak.rules.cards import parse_face
from getaway.jailbreak.rules.grid import Cell, Spot

HIDDEN = "?"


@dataclass(frozen=True, slots=True)
class Deal:
    """Chance: a seat's new hand."""

    to: int
    cards: tuple[str, ...]

    @property
    def seat(self) -> None:
        return None

    def __str__(self) -> str:
        return f"deal {self.to} {' '.join(self.cards)}"


@dataclass(frozen=True, slots=True)
class Lay:
    seat: int
    face: str
    """Spelled as it lies on the table."""
    cell: Cell

    def __str__(self) -> str:
        return f"{self.seat} lay {self.face} {self.cell[0]},{self.cell[1]}"


@dataclass(frozen=True, slots=True)
class Run:
    seat: int
    figure: int
    to: Spot

    def __str__(self) -> str:
        return f"{self.seat} run {self.figure} {self.to}"


JailbreakMove = Deal | Lay | Run

_CELL = r"(-?\d{1,4}) ?, ?(-?\d{1,4})"


def parse_move(move: object) -> JailbreakMove:
    """The move that a text or a move object names, in its one proper form."""
    return _parse(plain(move, JailbreakMove))


@lru_cache(CACHED_MOVES)
def _parse(words: str) -> JailbreakMove:
    if words.startswith("deal"):
        seat, cards = match(r"deal (\d{1,4}) (.+)", words, "'deal 1 14-26-35 14s-26-35 126-345'")
        return Deal(int(seat), tuple(map(parse_face, cards.split())))
    seat, verb, rest = match(r"(\d{1,4}) (\S+)(.*)", words, "'1 lay 14-26-35 1,0'")
    if verb == "lay":
        face, x, y = match(rf" (\S+) {_CELL}", rest, "'1 lay 16-23-45 -1,0'")
        return Lay(int(seat), parse_face(face), (int(x), int(y)))
    if verb == "run":
        figure, x, y, end = match(rf" (\d{{1,4}}) {_CELL} ?: ?([1-6])", rest, "'1 run 3 2,0:5'")
        return Run(int(seat), int(figure), Spot(int(x), int(y), int(end)))
    raise BadNotation(f"{shorten(verb)} is no move; the moves are lay and run, and nobody may pass")


def mask(move: JailbreakMove, seats: Collection[int]) -> str:
    if isinstance(move, Deal) and move.to not in seats:
        return str(Deal(move.to, (HIDDEN,) * len(move.cards)))
    return str(move)
