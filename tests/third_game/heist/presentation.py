"""Scenes and events, the terminal's dialogue, and drawings."""

from collections.abc import Collection, Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Literal

from heist.rules import Act, HeistSet, HeistState, HeistView, Throw, parse_move
from rich.text import Text
from typing_extensions import TypedDict

from getaway.core.picture import seat_names
from getaway.core.protocol.presentation import Question
from getaway.texts import Catalogue, Translate

TEXTS = Catalogue(Path(__file__).with_name("texts"))


class HeistScene(TypedDict):
    coins: tuple[int, ...]


class LootEvent(TypedDict):
    type: Literal["loot"]
    seat: int
    coins: int


def scene(state: HeistState, seats: Collection[int]) -> HeistScene:
    return {"coins": state.scores}


def events(before: HeistState, move: Act | Throw, after: HeistState) -> list[LootEvent]:
    coins = sum(after.scores) - sum(before.scores)
    return [{"type": "loot", "seat": before.thief, "coins": coins}] if coins else []


def picture(view: HeistView, names: Sequence[str], language: str = "en") -> Text:
    seats = zip(seat_names(names, view.state.players), view.state.scores, strict=True)
    return Text(", ".join(f"{name}: {coins}" for name, coins in seats))


def help_text(view: HeistView, language: str) -> str:
    return "Get the most coins. Type grab or crack."


def board(view: HeistView, names: Sequence[str], language: str, *, whole: bool) -> Text:
    return picture(view, names)


def question(view: HeistView, names: Sequence[str], language: str) -> Question:
    return Question("Grab or crack?", view.legal_moves)


def read(view: HeistView, typed: str, language: str) -> Act | Throw:
    return parse_move(f"{view.seat} {typed}")


def describe(view: HeistView, move: Act, language: str) -> str:
    return f"{view.state.set.sure} coins" if move.verb == "grab" else "a die's worth"


def forced(state: HeistState, seat: int) -> None:
    return None


def tell(
    before: HeistState, move: Act | Throw, after: HeistState, names: Sequence[str], language: str
) -> Iterator[str]:
    for event in events(before, move, after):
        yield f"{seat_names(names, before.players)[before.thief - 1]} gets {event['coins']}."


def position(view: HeistView, names: Sequence[str] = ()) -> str:
    line = ascii(picture(view, names).plain)[1:-1]
    return f'<svg xmlns="http://www.w3.org/2000/svg"><text y="20">{escape(line)}</text></svg>'


def banner(t: Translate, width: float, height: float) -> str:
    return f'<rect width="{width}" height="{height}"/>'


def rules(game_set: HeistSet, t: Translate) -> list[tuple[str, str, str]]:
    return [(t("heist.rules.goal"), t("heist.rules.goal.text", sure=game_set.sure), '<circle r="9"/>')]


def backs(game_set: HeistSet, width: float, height: float) -> list[str]:
    return []


def pages(game_set: HeistSet, t: Translate, width: float, height: float) -> list[tuple[str, str]]:
    return [(t("heist"), "".join(f'<circle cx="20" cy="{20 + 20 * turn}" r="8"/>' for turn in range(game_set.turns)))]
