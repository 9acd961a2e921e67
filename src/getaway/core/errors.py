"""Errors that explain themselves: in English for people, and as a code with facts for translation."""

from typing import Any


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
    """The sheets or the deck cannot be played."""


class InvalidRecord(GetawayError):
    """The record cannot be read or replayed."""


def shorten(text: object, limit: int = 60) -> str:
    """Quote a user's value for a message, on one line and without control characters."""
    try:
        quoted = repr(text)
    except (ValueError, RecursionError):
        return "a value too large to show"
    return quoted if len(quoted) <= limit else quoted[: limit - 3] + "..."
