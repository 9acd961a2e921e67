"""The language of a game at the prompt, in both directions: what is said, and the words that may be typed."""

import locale
import re
from collections.abc import Iterable
from pathlib import Path

from getaway.cli.terminal import without_seat
from getaway.core.errors import GetawayError, shorten
from getaway.core.protocol import GameKind
from getaway.texts import LANGUAGES, SHARED, Catalogue

TEXTS = Catalogue(Path(__file__).parent)

_WORD = re.compile(r"[^\W\d_]+")
_WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def system_language() -> str:
    return "de" if (locale.getlocale()[0] or "").startswith(("de_", "German")) else "en"


class Voice:
    def __init__(self, kind: GameKind, language: str) -> None:
        self.language = language.strip().lower()
        if self.language not in LANGUAGES:
            raise GetawayError(
                f"{shorten(language)} is not a language here; choose from {', '.join(sorted(LANGUAGES))}"
            )
        texts = SHARED + TEXTS + kind.texts + kind.dialogue().TEXTS
        self._keys = set(texts)
        self.t = texts.translator(self.language, "terminal.")
        self.text = texts.translator(self.language)
        words = [texts.phrase(key) for key in texts if ".word." in key]
        self._spoken = {word["en"]: word[self.language] for word in words}
        self._english = {word[each].translate(_WITHOUT_UMLAUTS): word["en"] for word in words for each in LANGUAGES}

    def understood(self, typed: str) -> str:
        """In lower case, with the words of any language as the notation has them."""
        return _WORD.sub(lambda word: self._english.get(word[0].translate(_WITHOUT_UMLAUTS), word[0]), typed.lower())

    def spelled(self, moves: Iterable[object]) -> str:
        """One seat's moves, as they can be typed."""
        return _WORD.sub(lambda word: self._spoken.get(word[0], word[0]), without_seat(moves))

    def number(self, figure: str) -> str:
        return figure.replace(".", ",").replace("%", " %") if self.language == "de" else figure

    def refusal(self, error: Exception) -> str:
        """The rules' own messages are English, and say more than the catalogue's."""
        reason = str(error)
        if isinstance(error, GetawayError) and self.language != "en":
            facts = {name: self._fact(value) for name, value in error.facts.items()}
            known = [key for key in (f"error.{error.code}", f"terminal.error.{error.code}") if key in self._keys]
            reason = self.text(known[0], **facts).removesuffix(".") if known else reason
        return self.t("refused", reason=reason)

    def _fact(self, value: object) -> object:
        return self.text(f"fact.{value}") if f"fact.{value}" in self._keys else value
