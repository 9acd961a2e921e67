"""What `getaway play` needs of a game: its `dialogue` module."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from rich.text import Text

from getaway.core.protocol import Move


class Question(NamedTuple):
    text: str
    choices: Sequence[Move] = ()
    """Offered by number. They need not be all the legal moves."""
    aid: Text | None = None
    """What to have in sight while deciding, such as the hand."""
    usual: Move | None = None
    """What Enter alone plays. It spends nothing."""


class Dialogue(Protocol):
    HIDDEN_HANDS: bool
    HELP: str
    """The goal, how to read the picture, and what to type."""

    def board(self, view: Any, names: Sequence[str], *, whole: bool) -> Text | None:
        """What all may see. Unless `whole`, it is left out where the last one is still good enough."""

    def question(self, view: Any, names: Sequence[str]) -> Question: ...

    def read(self, view: Any, typed: str) -> Move | list[Move]:
        """The move that this names, legal or not, or the legal moves that it is a part of.

        `typed` is in lower case, with single spaces and no seat. Raises a GetawayError if it is neither.
        """

    def describe(self, view: Any, move: Any) -> str:
        """In a few words, what a legal move would do."""

    def forced(self, state: Any, seat: int) -> Move | None:
        """The move to play without asking, if the seat's choice changes nothing."""

    def tell(self, before: Any, move: Any, after: Any, names: Sequence[str]) -> Iterator[str]:
        """What everyone saw happen, in sentences."""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
