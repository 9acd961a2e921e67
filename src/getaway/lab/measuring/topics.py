"""What the lab measures in a game, in the words of that game's `measures.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from getaway.core.game import Game
from getaway.registry import find_game
from getaway.texts import Catalogue, Phrase


class Key(NamedTuple):
    """Names one figure. A topic with a single figure has an empty item."""

    topic: str
    item: str = ""

    def __str__(self) -> str:
        return f"{self.topic}.{self.item}" if self.item else self.topic


Readings = dict[Key, tuple[int, int]]
"""For each figure: the amount in one game, and what it is out of."""


@dataclass(frozen=True)
class Topic:
    title: str
    unit: Literal["share", "number"]
    note: str
    items: Mapping[str, str] = field(default_factory=dict)
    """Labels, for the items whose names do not speak for themselves."""
    scale: str = ""
    """If the items are whole numbers: what they count."""
    signed: bool = False
    """Whether the figures lie around 0. Plots then rank the items."""
    pictured: bool = False
    """Whether `measures.picture` draws the items."""

    def label(self, item: str) -> str:
        return self.items.get(item, item)

    def style(self, *, change: bool = False) -> str:
        return "+" * (change or self.signed) + (".1%" if self.unit == "share" else ".2f")


def take_readings(game: Game) -> Readings:
    measured = game.kind.measures().measure(game.states, game.moves)
    return {Key(topic, item): reading for topic, items in measured.items() for item, reading in items.items()}


@cache
def topics(game: str) -> dict[str, Topic]:
    described = tomllib.loads(find_game(game).measures().TEXTS.read_text(encoding="utf-8"))
    return {name: Topic(**words) for name, words in described["topics"].items()}


def headline(game: str) -> Key:
    return Key(next(iter(topics(game))))


def short_version(game: str) -> dict[Key, Phrase]:
    """The few figures that the editor shows, each with its label."""
    labels = Catalogue(find_game(game).measures().TEXTS.parent)
    return {Key(*key.removeprefix(f"{game}.measure.").split(".")): labels.phrase(key) for key in labels}
