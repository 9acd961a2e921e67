"""The set: the deck and the size of the table."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from getaway.core.errors import BadNotation
from getaway.core.protocol import Json
from getaway.core.settings import Settings
from getaway.jailbreak.cards import parse_face, turned

MIN_SIDE = 3
MAX_SIDE = 15


@dataclass(frozen=True, slots=True)
class JailbreakSet:
    name: str
    width: int
    length: int
    cards: tuple[tuple[str, int], ...]
    """Each card as the set spells it, with its count."""

    @property
    def deck(self) -> tuple[str, ...]:
        return tuple(face for face, count in self.cards for _ in range(count))

    def to_data(self) -> Json:
        return {
            "game": "jailbreak",
            "name": self.name,
            "width": self.width,
            "length": self.length,
            "cards": dict(self.cards),
        }


def parse_set(settings: Settings) -> JailbreakSet:
    settings.allow_only("game", "name", "width", "length", "cards")
    width, length = (settings.number(key, MIN_SIDE, MAX_SIDE) for key in ("width", "length"))
    most = width * length - 1
    cards = settings.inner(settings.get("cards"), "cards")
    counts: dict[str, int] = {}
    for spelling, count in cards.values.items():
        try:
            face = parse_face(spelling)
        except BadNotation as error:
            raise cards.error(str(error)) from None
        for same in (face, turned(face)):
            if same in counts:
                raise cards.error(f"'{spelling}' is the same card as '{same}'; list it once")
        counts[face] = cards.check_number(count, f"the count of '{spelling}'", 1, most)
    total = sum(counts.values())
    if not 1 <= total <= most:
        raise cards.error(f"a table of {width} by {length} takes 1 to {most} cards, not {total}")
    return JailbreakSet(settings.text("name"), width, length, tuple(counts.items()))


@cache
def standard_set() -> JailbreakSet:
    data = tomllib.loads(files(__package__).joinpath("standard.toml").read_text(encoding="utf-8"))
    return parse_set(Settings(data, "the set", strict=True))
