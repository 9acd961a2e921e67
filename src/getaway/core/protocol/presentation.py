"""What a game provides to be shown: on the page, in the terminal, on paper and in a notebook."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from rich.text import Text

from getaway.core.protocol.rules import ChanceIn, Move, MoveIn, SetIn, StateIn, ViewIn
from getaway.texts import Catalogue, Translate


class Picking(Protocol[StateIn, ViewIn]):
    """For a game with too many moves to list. The page picks a piece, such as a card, and asks what it would do."""

    @property
    def PREVIEW_TYPE(self) -> Any:
        """A TypedDict."""

    def lean_scene(self, state: StateIn, seats: Collection[int], /) -> Mapping[str, object]:
        """The scene without what `previews` tells."""

    def previews(self, view: ViewIn, piece: str, /) -> Mapping[str, Mapping[str, object]]:
        """What each way of playing it would do. The view is a spectator's, so this cannot tell who holds the piece."""

    def is_slow(self, state: StateIn, /) -> bool:
        """Whether `previews` may take more than a few milliseconds, so that a server should do it on the side."""


class Question(NamedTuple):
    """What the terminal asks a person who is to move."""

    text: str
    choices: Sequence[Move] = ()
    """Offered by number. They need not be all the legal moves."""
    aid: Text | None = None
    """What to have in sight while deciding, such as the hand."""
    usual: Move | None = None
    """What Enter alone plays. It spends nothing."""


class Dialogue(Protocol[StateIn, ViewIn, MoveIn, ChanceIn]):
    """The game at a prompt, for `getaway play`."""

    TEXTS: Catalogue
    """With `NAME.terminal.unit` for what a hint's value is, and `NAME.terminal.word.WORD` for a word of a move."""

    def help_text(self, view: ViewIn, language: str) -> str:
        """The goal, how to read the picture, and what to type, under the rules of the view's set."""

    def board(self, view: ViewIn, names: Sequence[str], language: str, *, whole: bool) -> Text | None:
        """What all may see. Unless `whole`, it is left out where the last one is still good enough."""

    def question(self, view: ViewIn, names: Sequence[str], language: str) -> Question: ...

    def read(self, view: ViewIn, typed: str, language: str) -> Move | Sequence[Move]:
        """The move that this names, legal or not, or the legal moves that it is a part of.

        `typed` is in lower case, with single spaces, English words and no seat.
        Raises a GetawayError if it is neither.
        """

    def describe(self, view: ViewIn, move: MoveIn, language: str) -> str:
        """In a few words, what a legal move would do."""

    def forced(self, state: StateIn, seat: int) -> Move | None:
        """The move to play without asking, if the seat's choice changes nothing."""

    def tell(
        self, before: StateIn, move: MoveIn | ChanceIn, after: StateIn, names: Sequence[str], language: str
    ) -> Iterator[str]:
        """What everyone saw happen, in sentences."""


class Drawing(Protocol[SetIn, ViewIn]):
    """The game as SVG. Whatever goes on paper is measured in millimetres."""

    TEXTS: Catalogue
    """What only paper says, or says in another way. `t` looks here first, and then in the game's `texts`."""

    def position(self, view: ViewIn, names: Sequence[str] = ()) -> str:
        """A whole SVG file, for a notebook."""

    def banner(self, t: Translate, width: float, height: float) -> str:
        """The head of the rules page. Its right third stays free."""

    def rules(self, game_set: SetIn, t: Translate) -> list[tuple[str, str, str]]:
        """Each section of the rules page: its heading, text and picture."""

    def pages(self, game_set: SetIn, t: Translate, width: float, height: float) -> list[tuple[str, str]]:
        """Each page of sheets or cards: its heading and picture."""

    def backs(self, game_set: SetIn, width: float, height: float) -> list[str]:
        """The other sides of the first pages, for paper that is flipped on its long edge. Only cards have any."""
