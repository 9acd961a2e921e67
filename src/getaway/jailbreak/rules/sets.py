"""The set: the deck and the size of the table."""

from dataclasses import dataclass, fields
from functools import cache, cached_property

from getaway.core.errors import BadNotation, InvalidSet, shorten
from getaway.core.protocol import Json
from getaway.core.protocol.house_rules import HouseRule, Preset, WithHouseRules, read_house_rules, toml_lines
from getaway.core.set_reader import Mistakes, SetReader, name_line, shipped
from getaway.jailbreak.rules.cards import kinds_of_road, parse_face, turned
from getaway.jailbreak.rules.thinning import thinned

MIN_SIDE = 3
MAX_SIDE = 15
MAX_HAND = 6
# For the page's editor: the lowest and highest of each kind of number.
LIMITS = {"side": (MIN_SIDE, MAX_SIDE), "count": (1, MAX_SIDE * MAX_SIDE - 1)}


@dataclass(frozen=True)
class JailbreakSet(WithHouseRules):
    name: str
    width: int
    length: int
    cards: tuple[tuple[str, int], ...]
    """Each card as the set spells it, with its count."""
    hand: int = 3
    """The cards that a full deal gives a seat for each of its turns in the order of play."""
    margin: int = 1
    """How many cards always fit between the jail and each edge of the town."""

    @cached_property
    def deck(self) -> tuple[str, ...]:
        return tuple(face for face, count in self.cards for _ in range(count))

    def to_data(self) -> Json:
        return {
            "game": "jailbreak",
            "name": self.name,
            "width": self.width,
            "length": self.length,
            **self.house_rules,
            "cards": dict(self.cards),
        }


def house_rules(game_set: JailbreakSet) -> tuple[HouseRule, ...]:
    return _house_rules(min(game_set.width, game_set.length))


def _house_rules(side: int) -> tuple[HouseRule, ...]:
    return (
        HouseRule("hand", JailbreakSet.hand, "cards for each player in a full deal", 1, MAX_HAND, rough=True),
        HouseRule(
            "margin",
            JailbreakSet.margin,
            "cards that fit between the jail and each edge",
            0,
            (side - 1) // 2,
            rough=True,
        ),
    )


def parse_set(reader: SetReader) -> JailbreakSet:
    """Raises InvalidSet with all mistakes."""
    values: Json = {}
    mistakes = Mistakes()
    with mistakes:
        reader.allow_only("game", *(field.name for field in fields(JailbreakSet)))
    for key in ("width", "length"):
        with mistakes:
            values[key] = reader.number(key, MIN_SIDE, MAX_SIDE)
    # A side that is wrong counts as the largest, so that it causes no further mistakes.
    width, length = values.get("width", MAX_SIDE), values.get("length", MAX_SIDE)
    most = width * length - 1
    with mistakes:
        cards = reader.inner(reader.get("cards"), "cards")
        counts = _parse_cards(cards, most)
        values["cards"], total = tuple(counts.items()), sum(counts.values())
        if not 1 <= total <= most:
            problem = f"a table of {width} by {length} takes 1 to {most} cards, not {total}"
            raise cards.error(problem, "set_deck_size", key="cards", width=width, length=length, high=most, count=total)
    with mistakes:
        values["name"] = reader.text("name")
    with mistakes:
        values |= read_house_rules(reader, _house_rules(min(width, length)))
    mistakes.raise_any()
    return JailbreakSet(**values)


def _parse_cards(cards: SetReader, most: int) -> dict[str, int]:
    counts: dict[str, int] = {}
    mistakes = Mistakes()
    with mistakes:
        cards.refuse_misplaced(rule.key for rule in _house_rules(MAX_SIDE))
    for spelling, count in cards.values.items():
        with mistakes:
            try:
                face = parse_face(spelling)
            except BadNotation as error:
                raise cards.error(str(error), "set_card", value=shorten(spelling)) from None
            for same in (face, turned(face)):
                if same in counts:
                    problem = f"'{spelling}' is the same card as '{same}'; list it once"
                    raise cards.error(problem, "set_card_twice", card=face, same=same)
            counts[face] = cards.check_number(count, f"the count of '{spelling}'", 1, most, card=face)
    mistakes.raise_any()
    return counts


def fit(data: Json) -> Json | None:
    """The set with its deck thinned until the town can hold it. None if it fits, or if town or deck cannot be read."""
    try:
        reader = SetReader(data, "the set", strict=False)
        width, length = (reader.number(key, MIN_SIDE, MAX_SIDE) for key in ("width", "length"))
        counts = _parse_cards(reader.inner(reader.get("cards"), "cards"), LIMITS["count"][1])
    except InvalidSet:
        return None
    most = width * length - 1
    return reader.values | {"cards": thinned(counts, most)} if sum(counts.values()) > most else None


def to_toml(game_set: JailbreakSet) -> str:
    """A set file for people to read and change."""
    cards = {f'"{face}" = {count}': ", ".join(kinds_of_road(face)) for face, count in game_set.cards}
    lines = [
        "# A Jailbreak set. Check it with: getaway sets check FILE",
        'game = "jailbreak"',
        name_line(game_set.name),
        "",
        f"# The town's limit in cards, {MIN_SIDE} to {MAX_SIDE} each way. The jail and the deck must fit into it.",
        f"width = {game_set.width}",
        f"length = {game_set.length}",
        *toml_lines(game_set.house_rules, house_rules(game_set)),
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


def describe(game_set: JailbreakSet) -> str:
    cards = len(game_set.deck)
    return f"{cards} card{'s' * (cards != 1)} for a town of {game_set.width} by {game_set.length}"


@cache
def standard_set() -> JailbreakSet:
    return parse_set(shipped("getaway.jailbreak", "standard"))


@cache
def short_set() -> JailbreakSet:
    return parse_set(shipped("getaway.jailbreak", "short"))


PRESETS = {
    "as-printed": Preset[JailbreakSet]({}),
    "four-cards": Preset[JailbreakSet]({"hand": 4, "margin": 3}),
    "short": Preset({}, short_set),
}
