"""Texts in every language. A catalogue is a folder's `en.json` and `de.json`, beside the code that uses them.

A text holds `{name}` for a value, and `{count?die|dice}` for a choice that takes its first form when the value is 1
or true. The page reads the same kind of file, with `lib/words.js`.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "de")

Phrase = dict[str, str]
"""The same thing said in every language, by language."""

Translate = Callable[..., str]
"""Gives a text of one language by its key, with the keyword arguments filled in."""

_PLACEHOLDER = re.compile(r"\{(\w+)(?:\?([^|}]*)\|([^}]*))?\}")


class Catalogue:
    """The texts of some folders, read on first use. Where two have the same key, the later one wins."""

    def __init__(self, *folders: Path) -> None:
        self.folders = folders

    def __add__(self, other: "Catalogue") -> "Catalogue":
        return Catalogue(*self.folders, *other.folders)

    def __iter__(self) -> Iterator[str]:
        """The keys, in the order of the files."""
        return iter(_read(self.folders, LANGUAGES[0]))

    def text(self, language: str, key: str, /, **values: object) -> str:
        """A text with its placeholders filled in. A value may itself be a phrase."""

        def fill(found: re.Match[str]) -> str:
            name, first, second = found.groups()
            value = values[name]
            if first is not None:
                return first if value == 1 else second
            return str(value[language] if isinstance(value, dict) else value)

        return _PLACEHOLDER.sub(fill, _read(self.folders, language)[key])

    def translator(self, language: str, prefix: str = "") -> Translate:
        """It puts `prefix` before each key."""
        return lambda key, /, **values: self.text(language, prefix + key, **values)

    def phrase(self, key: str, /, **values: object) -> Phrase:
        return {language: self.text(language, key, **values) for language in LANGUAGES}


SHARED = Catalogue(Path(__file__).parent)
"""What belongs to no game and has more than one user."""


def listed(items: Iterable[Phrase | int | str]) -> Phrase:
    """As in "1, 2 and 3". There must be at least one item."""
    first, *others = (item if isinstance(item, dict) else dict.fromkeys(LANGUAGES, str(item)) for item in items)
    for place, item in enumerate(others, 1):
        first = SHARED.phrase("list.last" if place == len(others) else "list.more", list=first, item=item)
    return first


def percent(share: float) -> Phrase:
    """In whole per cent, but never 0 for what can happen or 100 for what can fail."""
    number = round(100 * share)
    if 0 < share < 1 and number in (0, 100):
        return SHARED.phrase("percent.over" if number else "percent.under")
    return SHARED.phrase("percent", number=number)


def sentences(phrases: Iterable[Mapping[str, str]]) -> Phrase:
    """One after the other, each with a capital."""
    parts = list(phrases)
    return {language: " ".join(_capitalised(part[language]) for part in parts) for language in LANGUAGES}


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _read(folders: tuple[Path, ...], language: str) -> dict[str, str]:
    files = (json.loads((folder / f"{language}.json").read_bytes()) for folder in folders)
    return {key: text for texts in files for key, text in texts.items()}
