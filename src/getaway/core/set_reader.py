"""Reads the values of a set file, and names the place of each mistake."""

import tomllib
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from importlib.resources import files
from typing import Any

from getaway.core.errors import InvalidSet, as_written
from getaway.core.syntax import is_quoted_number, whole

MOST_MISTAKES = 100
_FEW_DOTS = 16


class Mistakes:
    """Collects a set's mistakes, so that all are told at once. `with mistakes:` notes what its block raises."""

    def __init__(self) -> None:
        self.found: list[InvalidSet] = []

    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> bool:
        if isinstance(error, InvalidSet):
            self.add(error)
        return isinstance(error, InvalidSet)

    def add(self, error: InvalidSet) -> None:
        """Raises once there are so many that the file can hardly be a set."""
        self.found += [mistake for mistake in error.mistakes if not self._is_told(mistake)]
        if len(self.found) >= MOST_MISTAKES:
            self.raise_any()

    def _is_told(self, mistake: InvalidSet) -> bool:
        """A key that is missing because it is misspelt is one mistake, not two."""
        if mistake.code != "set_missing":
            return False
        place = {name: fact for name, fact in mistake.facts.items() if name != "key"}
        return any(
            other.facts == place | {"value": other.facts["value"], "meant": mistake.facts["key"]}
            for other in self.found
            if other.code == "set_misspelt_key"
        )

    def raise_any(self) -> None:
        if self.found:
            raise InvalidSet.of(self.found[:MOST_MISTAKES]) from None


class SetReader:
    """One table of a set file. Keys match in any letter case and with stray spaces.

    `place` says in English where the table is, and `where` says it as facts, such as the sheet and the order.
    """

    def __init__(self, data: object, place: str, *, strict: bool, where: Mapping[str, Any] | None = None) -> None:
        self.place = place
        self.strict = strict
        self.where = dict(where or {})
        if not isinstance(data, Mapping):
            raise self.error(
                f"expected keys with values, not {as_written(data)}", "set_not_table", value=as_written(data)
            )
        self.values: dict[str, Any] = {}
        for key, value in data.items():
            plain = str(key).strip().lower()
            if plain in self.values:
                raise self.error(f"{as_written(key)} is given twice", "set_key_twice", value=as_written(key))
            self.values[plain] = value

    def error(self, problem: str, code: str = "invalid", **facts: Any) -> InvalidSet:
        return InvalidSet(f"{self.place}: {problem}", code, self.where | facts)

    def allow_only(self, *keys: str) -> None:
        mistakes = Mistakes()
        for key in self.values if self.strict else ():
            if key not in keys:
                mistakes.add(self._unknown(key, keys))
        mistakes.raise_any()

    def refuse_misplaced(self, keys: Iterable[str]) -> None:
        """Take out and report keys of the top level. One that is added at a file's end lands in its last table."""
        mistakes = Mistakes()
        for key in [key for key in keys if self.strict and key in self.values]:
            del self.values[key]
            problem = f"'{key}' belongs to the set as a whole; move it above the line [{self.place}]"
            mistakes.add(self.error(problem, "set_misplaced_key", key=key, table=self.place))
        mistakes.raise_any()

    def _unknown(self, key: str, keys: tuple[str, ...]) -> InvalidSet:
        value, close, known = as_written(key), get_close_matches(key, keys, 1), ", ".join(keys)
        if close:
            problem = f"unknown key {value}; did you mean '{close[0]}'?"
            return self.error(problem, "set_misspelt_key", value=value, meant=close[0])
        return self.error(f"unknown key {value}; the keys are {known}", "set_unknown_key", value=value, keys=known)

    def get(self, key: str) -> Any:
        if key not in self.values:
            raise self.error(f"'{key}' is missing", "set_missing", key=key)
        return self.values[key]

    def inner(self, data: object, place: str, **where: Any) -> "SetReader":
        return SetReader(data, place, strict=self.strict, where=where)

    def text(self, key: str) -> str:
        value = self.get(key)
        if not isinstance(value, str):
            problem = f"'{key}' must be text in quotes, not {as_written(value)}"
            raise self.error(problem, "set_not_text", key=key, value=as_written(value))
        return value.strip()

    def word(self, key: str) -> str:
        return self.text(key).lower()

    def switch(self, key: str) -> bool:
        value = self.get(key)
        if not isinstance(value, bool):
            problem = f"'{key}' must be true or false, without quotes, not {as_written(value)}"
            raise self.error(problem, "set_not_switch", key=key, value=as_written(value))
        return value

    def number(self, key: str, low: int, high: int) -> int:
        return self.check_number(self.get(key), f"'{key}'", low, high, key=key)

    def check_number(self, value: object, what: str, low: int, high: int, **facts: Any) -> int:
        value = whole(value)
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            problem = f"{what} must be a whole number from {low} to {high}, not {as_written(value)}"
            if is_quoted_number(value):
                problem = f"{what} must be a whole number; remove the quotes around {as_written(value)}"
                facts["cause"] = "quoted_number"
            raise self.error(problem, "set_number", low=low, high=high, value=as_written(value), **facts)
        return value


def shipped(package: str, name: str) -> SetReader:
    """A set file that comes with a game."""
    text = files(package).joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return SetReader(tomllib.loads(text), "the set", strict=True)


def name_line(name: str) -> str:
    """The line of a set file that gives its name, whatever text that is."""
    import tomli_w

    line = tomli_w.dumps({"name": name.encode(errors="replace").decode()}).rstrip("\n")
    # A line with very many dots would be refused when it is read, as a key that is nested too deeply.
    return line.replace(".", "\\u002E") if line.count(".") > _FEW_DOTS else line
