"""The set: the deck and the size of the table."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from getaway.core.errors import BadNotation, shorten
from getaway.core.protocol import Json
from getaway.core.set_reader import SetReader, name_line
from getaway.jailbreak.rules.cards import parse_face, roads, turned

MIN_SIDE = 3
MAX_SIDE = 15
# For the page's editor: the lowest and highest of each kind of number.
LIMITS = {"side": (MIN_SIDE, MAX_SIDE), "count": (1, MAX_SIDE * MAX_SIDE - 1)}


@dataclass(frozen=True, slots=True)
class JailbreakSet:
    name: str
    width: int
    length: int
    cards: tuple[tuple[str, int], ...]
    """Each card as the set spells it, with its count."""

    @property
    def hand(self) -> int:
        """The cards that a full deal gives a seat for each of its turns in the order of play."""
        return 3

    @property
    def margin(self) -> int:
        """How many cards always fit between the jail and each edge of the town."""
        return 1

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


def parse_set(reader: SetReader) -> JailbreakSet:
    reader.allow_only("game", "name", "width", "length", "cards")
    width, length = (reader.number(key, MIN_SIDE, MAX_SIDE) for key in ("width", "length"))
    most = width * length - 1
    cards = reader.inner(reader.get("cards"), "cards")
    counts: dict[str, int] = {}
    for spelling, count in cards.values.items():
        try:
            face = parse_face(spelling)
        except BadNotation as error:
            raise cards.error(str(error), "set_card", value=shorten(spelling)) from None
        for same in (face, turned(face)):
            if same in counts:
                problem = f"'{spelling}' is the same card as '{same}'; list it once"
                raise cards.error(problem, "set_card_twice", card=face, same=same)
        counts[face] = cards.check_number(count, f"the count of '{spelling}'", 1, most, card=face)
    total = sum(counts.values())
    if not 1 <= total <= most:
        problem = f"a table of {width} by {length} takes 1 to {most} cards, not {total}"
        raise cards.error(problem, "set_deck_size", key="cards", width=width, length=length, high=most, count=total)
    return JailbreakSet(reader.text("name"), width, length, tuple(counts.items()))


def to_toml(game_set: JailbreakSet) -> str:
    """A set file for people to read and change."""
    cards = {f'"{face}" = {count}': _kinds_of_road(face) for face, count in game_set.cards}
    lines = [
        "# A Jailbreak set. Check it with: getaway sets check FILE",
        'game = "jailbreak"',
        name_line(game_set.name),
        "",
        f"# The town's limit in cards, {MIN_SIDE} to {MAX_SIDE} each way. The jail and the deck must fit into it.",
        f"width = {game_set.width}",
        f"length = {game_set.length}",
        "",
        "#      1       A card lists its roads, each as the ends that it joins, and uses every end once.",
        "#   +--+--+    Two ends are a plain road, three or more a junction, and one a dead end.",
        "# 6 +     + 2  An s after a road puts a police stop on it.",
        "# 5 +     + 3  A card is the same card after a half turn, so list it only once.",
        "#   +--+--+    The number says how many of it the deck has.",
        "#      4",
        "[cards]",
        *(f"{line:20} # {kinds}" if kinds else line for line, kinds in cards.items()),
    ]
    return "\n".join(lines) + "\n"


def _kinds_of_road(face: str) -> str:
    kinds = {
        "junction": any(len(road.ends) > 2 for road in roads(face)),
        "dead end": any(len(road.ends) == 1 for road in roads(face)),
        "stop": any(road.stop for road in roads(face)),
    }
    return ", ".join(kind for kind, present in kinds.items() if present)


def describe(game_set: JailbreakSet) -> str:
    cards = len(game_set.deck)
    return f"{cards} card{'s' * (cards != 1)} for a town of {game_set.width} by {game_set.length}"


@cache
def standard_set() -> JailbreakSet:
    data = tomllib.loads(files("getaway.jailbreak").joinpath("standard.toml").read_text(encoding="utf-8"))
    return parse_set(SetReader(data, "the set", strict=True))
