"""Reads the values of a set file, and names the place of each mistake."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from getaway.core.errors import InvalidSet, shorten
from getaway.core.files import whole


class Settings:
    """One table of a set file. Keys match in any letter case and with stray spaces."""

    def __init__(self, data: object, place: str, *, strict: bool) -> None:
        self.place = place
        self.strict = strict
        if not isinstance(data, Mapping):
            raise self.error(f"expected keys with values, not {shorten(data)}")
        self.values: dict[str, Any] = {}
        for key, value in data.items():
            plain = str(key).strip().lower()
            if plain in self.values:
                raise self.error(f"{shorten(key)} is given twice")
            self.values[plain] = value

    def error(self, problem: str) -> InvalidSet:
        return InvalidSet(f"{self.place}: {problem}")

    def allow_only(self, *keys: str) -> None:
        unknown = [key for key in self.values if key not in keys]
        if unknown and self.strict:
            close = get_close_matches(unknown[0], keys, 1)
            advice = f"did you mean '{close[0]}'?" if close else f"the keys are {', '.join(keys)}"
            raise self.error(f"unknown key {shorten(unknown[0])}; {advice}")

    def get(self, key: str) -> Any:
        if key not in self.values:
            raise self.error(f"'{key}' is missing")
        return self.values[key]

    def inner(self, data: object, place: str) -> "Settings":
        return Settings(data, place, strict=self.strict)

    def text(self, key: str) -> str:
        value = self.get(key)
        if not isinstance(value, str):
            raise self.error(f"'{key}' must be text in quotes, not {shorten(value)}")
        return value.strip()

    def word(self, key: str) -> str:
        return self.text(key).lower()

    def number(self, key: str, low: int, high: int) -> int:
        return self.check_number(self.get(key), f"'{key}'", low, high)

    def check_number(self, value: object, what: str, low: int, high: int) -> int:
        value = whole(value)
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            raise self.error(f"{what} must be a whole number from {low} to {high}, not {shorten(value)}")
        return value
