"""A study: line-ups of bots, each playing the same seeds on one or more sets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from getaway.core.errors import GetawayError, InvalidSet, shorten
from getaway.core.protocol import GameKind, GameSet
from getaway.core.rule_words import parse_value, title
from getaway.lab.running.experiment import Experiment

MOST_VALUES = 30


class Variant(NamedTuple):
    label: str
    set: GameSet


@dataclass(frozen=True)
class Study:
    kind: GameKind
    lineups: Sequence[tuple[str, ...]]
    """Each with one bot a seat."""
    variants: Sequence[Variant]
    """The others are compared with the first."""
    seed: int
    setting: str = ""
    """In a sweep: the setting whose values label the variants."""

    @property
    def rows(self) -> list[tuple[Experiment, ...]]:
        return [
            tuple(Experiment(self.kind.name, variant.set, bots, self.seed) for variant in self.variants)
            for bots in self.lineups
        ]

    def expert_notes(self) -> list[str]:
        """How the expert plays each set, if it plays at all."""
        methods: dict[str, list[str]] = {}
        for variant in (
            self.variants if any(bot in self.kind.compiled_bots for bots in self.lineups for bot in bots) else ()
        ):
            methods.setdefault(self.kind.expert().method(variant.set), []).append(variant.label)
        if len(methods) < 2:
            return [f"Expert: {method}" for method in methods]
        notes = [f"Expert on {', '.join(labels)}: {method}" for method, labels in methods.items()]
        return [*notes, "The expert's weights differ between these sets, so a change may be partly its own."]


def lineup_name(bots: Sequence[str]) -> str:
    return bots[0] if len(set(bots)) == 1 else ",".join(bots)


def lineups(kind: GameKind, bots: str, players: str | None) -> list[tuple[str, ...]]:
    """The line-ups that `--bots` and `--players` ask for.

    One bot fills the table at each count; a bot for each seat sets its own count.
    """
    named = [
        tuple(name.strip() if ":" in name else name.strip().lower() for name in lineup.split(","))
        for lineup in bots.split("/")
    ]
    if any(name.partition(":")[0].endswith(".py") for names in named for name in names) or not all(map(all, named)):
        named = [tuple(bots.split(","))]  # A path is no list of line-ups; it is refused whole, with advice.
    counts = [] if players is None else _values(players, "--players")
    for count in counts:
        if not isinstance(count, int):
            raise GetawayError(f"--players takes a number, or several as in 2,4 or 1..4, not {shorten(players)}")
        kind.check_players(count)
    found = []
    for names in named:
        if len(names) == 1:
            found += [names * int(count) for count in counts or [2]]
            continue
        if counts and len(names) not in counts:
            wanted = " or ".join(map(str, counts))
            raise GetawayError(f"--bots names {len(names)} bots for {wanted} players; give one for all, or one a seat")
        kind.check_players(len(names))
        found.append(names)
    for count in set(counts) - set(map(len, found)):
        raise GetawayError(f"--bots has no line-up for {count} players; give one bot for all, or one a seat")
    return sorted(dict.fromkeys(found), key=len)


def compared(first: GameSet, second: GameSet) -> list[Variant]:
    one, other = title(first), title(second)
    if one == other or not (one and other):
        one, other = f"{one} (first)".strip(), f"{other} (second)".strip()
    return [Variant(one, first), Variant(other, second)]


def swept(kind: GameKind, base: GameSet, sweep: str) -> tuple[str, list[Variant]]:
    """The setting that `--sweep` names, and the set at each of its values."""
    setting, equals, values = ("".join(part.split()) for part in sweep.partition("="))
    if not (setting and equals and values) or setting.lower() in ("game", "name"):
        raise GetawayError(f"--sweep takes a setting and its values, as in goal=36..44, not {shorten(sweep)}")
    variants = []
    for value in _values(values, "--sweep"):
        try:
            variants.append(Variant(str(value), _changed(kind, base, setting, value)))
        except InvalidSet as error:
            raise InvalidSet(f"--sweep, at {shorten(f'{setting}={value}')}: {error}") from None
    return setting, variants


def _values(text: str, option: str) -> list[int | str]:
    values: list[int | str] = []
    for part in "".join(text.split()).split(","):
        span = re.fullmatch(r"\+?(-?\d{1,6})(?:(?:\.\.|-)(\d{1,6}))?", part, re.ASCII)
        if span and int(span[1]) > int(span[2] or span[1]):
            raise GetawayError(f"{option}: the range {part} must rise")
        values += range(int(span[1]), int(span[2] or span[1]) + 1)[: MOST_VALUES + 1] if span else [part]
    if len(values) > MOST_VALUES:
        raise GetawayError(f"{option} takes at most {MOST_VALUES} values")
    return list(dict.fromkeys(values))


def _changed(kind: GameKind, base: GameSet, setting: str, value: int | str) -> GameSet:
    data = base.to_data() | {"name": f"{base.name}, {setting}={value}"}
    for rule in kind.house_rules(base):  # One that is at its default is not in the data.
        data.setdefault(rule.key, list(rule.default) if isinstance(rule.default, tuple) else rule.default)
        if rule.type == "switch" and rule.key == setting.lower():
            return kind.read_set(data | {rule.key: parse_value(kind, rule.key, str(value))})
    for holder, key in _places(data, setting.split(".")):
        holder[key] = value
        # A set file has none of a card by leaving it out. Reading the set with one finds a misspelt name first.
        if value == 0 and isinstance(holder, dict) and holder is not data and set(map(type, holder.values())) == {int}:
            holder[key] = 1
            kind.read_set(data)
            del holder[key]
    return kind.read_set(data)


def _places(holder: Any, path: Sequence[str]) -> Iterator[tuple[Any, str | int]]:
    """Where a dotted path points. Lists count from 1, and a path that ends at a list means each of its entries."""
    word, key = path[0].lower(), path[0]
    if isinstance(holder, list):
        if word not in map(str, range(1, len(holder) + 1)):
            raise InvalidSet(f"expected a number from 1 to {len(holder)}, not {shorten(word)}")
        found: str | int = int(word) - 1
    elif isinstance(holder, dict):
        found = next((known for known in holder if known.lower() == word), key)
        if found not in holder and path[1:]:
            raise InvalidSet(f"there is no {shorten(key)}; the keys are {', '.join(holder)}")
    else:
        raise InvalidSet(f"{shorten(key)} follows a setting that has no parts")
    inner = holder.get(found) if isinstance(holder, dict) else holder[found]
    if path[1:]:
        yield from _places(inner, path[1:])
    elif isinstance(inner, list):
        yield from ((inner, index) for index in range(len(inner)))
    else:
        yield holder, found
