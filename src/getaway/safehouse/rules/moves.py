"""Safehouse's moves and their notation. Seats, orders and fields count from 1."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

from getaway.core.errors import BadNotation, shorten
from getaway.core.notation import CACHED_MOVES, match, plain
from getaway.safehouse.rules.dice import PURSUER, WHITE, Die, sort_colours, sort_dice


@dataclass(frozen=True, slots=True)
class Throw:
    seat: int
    colours: str

    def __str__(self) -> str:
        return f"{self.seat} throw {self.colours}"


@dataclass(frozen=True, slots=True)
class Roll:
    """Chance: what the dice just thrown show."""

    dice: tuple[Die, ...]

    @property
    def seat(self) -> None:
        return None

    def __str__(self) -> str:
        return f"dice {' '.join(map(str, self.dice))}"


@dataclass(frozen=True, slots=True)
class Reroll:
    seat: int
    dice: tuple[Die, ...]

    def __str__(self) -> str:
        return f"{self.seat} reroll {' '.join(map(str, self.dice))}"


@dataclass(frozen=True, slots=True)
class Write:
    seat: int
    colour: str
    whites: tuple[int, ...]
    order: int
    field: int
    chameleon: bool = False

    def number(self, sums: Mapping[str, int]) -> int:
        """The number that is written, given each colour's sum."""
        return sums[self.colour] + sum(self.whites)

    def __str__(self) -> str:
        whites = "".join(f"+{WHITE}{face}" for face in self.whites)
        return f"{self.seat} write {self.colour}{whites} {self.order}.{self.field}" + " chameleon" * self.chameleon


@dataclass(frozen=True, slots=True)
class _OneWord:
    seat: int

    def __str__(self) -> str:
        return f"{self.seat} {type(self).__name__.lower()}"


class Keep(_OneWord):
    pass


class Ignore(_OneWord):
    pass


class Done(_OneWord):
    pass


class Continue(_OneWord):
    pass


class Recall(_OneWord):
    pass


SafehouseMove = Throw | Roll | Reroll | Write | Keep | Ignore | Done | Continue | Recall

_ONE_WORD: dict[str, type[Keep | Ignore | Done | Continue | Recall]] = {
    "keep": Keep,
    "ignore": Ignore,
    "done": Done,
    "continue": Continue,
    "recall": Recall,
}
_DICE = r"((?: [rgbyw][1-5x])+)"


def parse_move(move: object) -> SafehouseMove:
    """The move that a text or a move object names, in its one proper form."""
    return _parse(plain(move, SafehouseMove))


@lru_cache(CACHED_MOVES)
def _parse(words: str) -> SafehouseMove:
    if words.startswith("dice"):
        return Roll(_parse_dice(*match("dice" + _DICE, words, "'dice R3 Rx B2', with faces 1 to 5 or x")))
    seat, verb, rest = match(r"(\d{1,4}) (\S+)(.*)", words, "'1 throw RB' or 'dice R3 Bx'")
    if verb == "throw":
        (colours,) = match(r" ([rgbyw ]+)", rest, "'1 throw RRBW', with the letters R, G, B, Y and W")
        return Throw(int(seat), sort_colours(colours.upper().replace(" ", "")))
    if verb == "reroll":
        return Reroll(int(seat), _parse_dice(*match(_DICE, rest, "'1 reroll Rx B2'")))
    if verb == "write":
        return _parse_write(int(seat), rest)
    if verb in _ONE_WORD:
        match("", rest, f"'1 {verb}', with nothing after it")
        return _ONE_WORD[verb](int(seat))
    raise BadNotation(f"{shorten(verb)} is no move; the moves are throw, reroll, write, {', '.join(_ONE_WORD)}")


def _parse_dice(text: str) -> tuple[Die, ...]:
    return sort_dice(
        Die(colour.upper(), PURSUER if face == "x" else int(face)) for colour, face in map(tuple, text.split())
    )


def _parse_write(seat: int, text: str) -> Write:
    part = r"(?:[rgby]|w[1-5])"
    total, order, field, chameleon = match(
        rf" ({part}(?: ?\+ ?{part})*) (\d{{1,4}})\.(\d{{1,4}})( chameleon)?",
        text,
        "'2 write R 3.1', '2 write R+W2 8.6' or '2 write R 1.2 chameleon'",
    )
    colours = re.findall("[rgby]", total)
    if len(colours) != 1:
        raise BadNotation("a number is the sum of exactly one colour; a white die is never a number by itself")
    whites = tuple(sorted(map(int, re.findall("[1-5]", total))))
    return Write(seat, colours[0].upper(), whites, int(order), int(field), bool(chameleon))


def mask(move: SafehouseMove, seats: Collection[int]) -> str:
    """Safehouse hides nothing."""
    return str(move)
