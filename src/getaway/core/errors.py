"""Errors that explain themselves: in English for people, and as a code with facts for translation."""

import json
from collections.abc import Iterable
from datetime import date, time
from typing import Any

_LONGEST = 60


class GetawayError(ValueError):
    """Base of every error that bad input causes."""

    def __init__(self, message: str, code: str = "invalid", facts: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.facts = facts or {}


class BadNotation(GetawayError):
    """The text is no move of this game, in any position."""

    def __init__(self, message: str, code: str = "bad_notation", facts: dict[str, Any] | None = None) -> None:
        super().__init__(message, code, facts)


class IllegalMove(GetawayError):
    """The move breaks a rule in this position. `code` names the rule."""


class InvalidSet(GetawayError):
    """The sheets or the deck cannot be played. The message, code and facts are those of the first mistake."""

    others: tuple["InvalidSet", ...] = ()

    @property
    def mistakes(self) -> tuple["InvalidSet", ...]:
        """All that is wrong with the set, each mistake with its own message, code and facts."""
        return (InvalidSet(str(self), self.code, self.facts), *self.others)

    @classmethod
    def of(cls, mistakes: Iterable[GetawayError], place: str = "") -> "InvalidSet":
        """One error for at least one mistake. `place` goes before each message."""
        first, *others = (cls(f"{place}{mistake}", mistake.code, mistake.facts) for mistake in mistakes)
        first.others = tuple(others)
        return first


class InvalidRecord(GetawayError):
    """The record cannot be read or replayed."""


def mistakes_in(error: GetawayError) -> tuple[GetawayError, ...]:
    """Every mistake that an error stands for. Only a set can have more than one."""
    return error.mistakes if isinstance(error, InvalidSet) else (error,)


def shorten(text: object, limit: int = _LONGEST) -> str:
    """Quote a user's value for a message, on one line and without control characters."""
    try:
        quoted = repr(text)
    except (ValueError, RecursionError):
        return "a value too large to show"
    return _cut(quoted, limit)


def as_written(value: object) -> str:
    """`shorten` for a value from a file, which spells null, true and dates otherwise than Python does."""
    if isinstance(value, date | time):
        return value.isoformat()
    try:
        spelled = json.dumps(value, ensure_ascii=False, default=str)
    except (ValueError, TypeError, RecursionError):
        return shorten(value)
    return shorten(value) if isinstance(value, str) or not spelled.isprintable() else _cut(spelled, _LONGEST)


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."
