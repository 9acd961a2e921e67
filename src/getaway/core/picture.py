"""Helpers for the games' terminal pictures, and the base class that lets a view draw itself."""

import unicodedata
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text

from getaway.core.protocol.kind import kind_named

# Every sign that a picture may use beyond ASCII, and what stands in for it.
SIGNS = "─│╭╮╰╯├┤┬┴┼·■●"
TO_ASCII = str.maketrans(SIGNS, "-|..''+++++:#o")
LONGEST_NAME = 24

_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
_CHANGES_DIRECTION = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


class Drawable:
    """Lets a view draw itself. It finds its game's presentation by name, so that the rules need not import it."""

    __slots__ = ()
    game: ClassVar[str]

    def picture(self, names: Sequence[str] = ()) -> Text:
        return kind_named(self.game).picture(self, names, "en")

    def __str__(self) -> str:
        return self.picture().plain.translate(TO_ASCII)

    def _repr_svg_(self) -> str:
        return kind_named(self.game).drawing().position(self)


def printable(text: str) -> str:
    """A user's text on one line, with everything that would steer a terminal spelled out, as in `\\x1b`."""
    return "".join(
        ascii(sign)[1:-1]
        if unicodedata.category(sign) in _UNPRINTABLE or unicodedata.bidirectional(sign) in _CHANGES_DIRECTION
        else sign
        for sign in text
    )


def seat_names(names: Sequence[str], players: int) -> list[str]:
    """A short, printable name for each seat."""
    shown = []
    for seat in range(1, players + 1):
        name = Text(printable(names[seat - 1].strip()[: 10 * LONGEST_NAME]) if names else "")
        if name.cell_len > LONGEST_NAME:
            name.truncate(LONGEST_NAME - 3)
            name.append("...")
        shown.append(name.plain or f"Player {seat}")
    return shown


def stack(lines: Sequence[Text]) -> Text:
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)
