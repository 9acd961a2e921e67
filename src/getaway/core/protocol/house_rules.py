"""House rules: optional keys of a set, each another reading of the printed rules or a way to level a table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, replace
from typing import Any, Generic, Literal, Self

from getaway.core.errors import as_written
from getaway.core.protocol.rules import Json, SetT
from getaway.core.set_reader import Mistakes, SetReader

HouseValue = bool | int | tuple[int, ...]


@dataclass(frozen=True)
class HouseRule:
    """One such key, and the values that a particular set allows for it."""

    key: str
    default: HouseValue
    note: str
    """What it means, in a few English words for a set file."""
    low: int = 0
    high: int = 1
    rough: bool = False
    """Whether the coach's odds are less exact while the rule is on."""

    @property
    def type(self) -> Literal["switch", "number", "seats"]:
        """True or false, a whole number, or a whole number for each of four seats."""
        if isinstance(self.default, tuple):
            return "seats"
        return "switch" if isinstance(self.default, bool) else "number"

    def read(self, reader: SetReader) -> HouseValue:
        if self.key not in reader.values:
            return self.default
        if self.type == "switch":
            return reader.switch(self.key)
        if self.type == "number":
            return reader.number(self.key, self.low, self.high)
        return self._read_seats(reader)

    def _read_seats(self, reader: SetReader) -> tuple[int, ...]:
        key, given = self.key, reader.get(self.key)
        if not isinstance(given, list | tuple) or len(given) != 4:
            problem = f"'{key}' must list four numbers, for seats 1 to 4, not {as_written(given)}"
            raise reader.error(problem, "set_seats", key=key, value=as_written(given))
        numbers, mistakes = [], Mistakes()
        for seat, number in enumerate(given, 1):
            with mistakes:
                what = f"'{key}' for seat {seat}"
                numbers.append(reader.check_number(number, what, self.low, self.high, key=key, seat=seat))
        mistakes.raise_any()
        return tuple(numbers)


@dataclass(frozen=True)
class Preset(Generic[SetT]):
    """A way to play that has a name. Its house rules take the place of those that a set has."""

    house_rules: Mapping[str, HouseValue]
    set: Callable[[], SetT] | None = None
    """The preset's own sheets or deck. Without any, it can be laid on any set."""


@dataclass(frozen=True)
class WithHouseRules:
    """The base of a set whose fields with a default are its house rules."""

    @property
    def house_rules(self) -> Json:
        values = {key: getattr(self, key) for key, default in self._defaults() if getattr(self, key) != default}
        return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}

    def without_house_rules(self) -> Self:
        return replace(self, **dict(self._defaults())) if self.house_rules else self

    def _defaults(self) -> list[tuple[str, Any]]:
        return [(field.name, field.default) for field in fields(self) if field.default is not MISSING]

    def __setstate__(self, state: Json | list[Any]) -> None:
        """Pickles from release 0.1 hold a list, which ends before the house rules."""
        names = (field.name for field in fields(self))
        vars(self).update(state if isinstance(state, dict) else zip(names, state, strict=False))


def read_house_rules(reader: SetReader, rules: Iterable[HouseRule]) -> Json:
    """The value of each rule in a set file. Raises InvalidSet with all mistakes."""
    values, mistakes = {}, Mistakes()
    for rule in rules:
        with mistakes:
            values[rule.key] = rule.read(reader)
    mistakes.raise_any()
    return values


def toml_lines(on: Json, rules: Sequence[HouseRule]) -> list[str]:
    """The part of a set file that holds the house rules which are on; nothing if there are none."""
    lines = [f"{f'{rule.key} = {as_written(on[rule.key])}':26} # {rule.note}" for rule in rules if rule.key in on]
    return ["", "# House rules.", *lines] if lines else []
