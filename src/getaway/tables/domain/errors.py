"""Why a table says no."""

from enum import StrEnum, auto
from typing import Any

from getaway.core.errors import GetawayError


class Reason(StrEnum):
    NO_TABLE = auto()
    BAD_TOKEN = auto()
    PRIVATE_LINK = auto()
    BAD_CODE = auto()
    WRONG_CODES = auto()
    NOT_YOUR_SEAT = auto()
    NOT_HOST = auto()
    NOT_MEMBER = auto()
    NOT_ORGANISER = auto()
    LAST_ORGANISER = auto()
    NO_MEMBER = auto()
    BAD_INVITATION = auto()
    NAME_TAKEN = auto()
    CLUB_FULL = auto()
    TOO_MANY_CLUBS = auto()
    NOT_STARTED = auto()
    ALREADY_STARTED = auto()
    TABLE_FULL = auto()
    SEAT_TAKEN = auto()
    SEATS_OPEN = auto()
    SEAT_PRESENT = auto()
    STALE = auto()
    ABANDONED = auto()
    NOT_OVER = auto()
    GAME_OVER = auto()
    HIDDEN_CARDS = auto()
    HINTS_OFF = auto()
    HOUSE_RULE = auto()
    NOT_CORRECTABLE = auto()
    NOTHING_TO_TAKE_BACK = auto()
    NOT_DECIDED = auto()
    DAILY = auto()
    SEALED = auto()
    EVENING = auto()
    NO_EVENING = auto()
    EVENING_ON = auto()
    EVENING_OVER = auto()
    ROUND_ON = auto()
    NOBODY_TO_SEAT = auto()
    BUSY = auto()
    TOO_FAST = auto()
    TOO_MANY = auto()
    COACH_FAILED = auto()
    INVALID_RECORD = auto()
    BAD_NAME = auto()
    STORAGE = auto()
    INVALID = auto()


class Refusal(GetawayError):
    """A request that changed nothing."""

    def __init__(self, reason: Reason, message: str, **facts: Any) -> None:
        super().__init__(message, reason.value, facts)
        self.reason = reason


class StorageError(Refusal):
    """The database cannot be read or written just now."""

    def __init__(self, cause: object) -> None:
        super().__init__(Reason.STORAGE, f"the server cannot use its database ({cause}); try again")


def no_table() -> Refusal:
    return Refusal(Reason.NO_TABLE, "there is no such table on this server")


def bad_token(message: str = "this needs a token from this server, sent as 'Authorization: Bearer'") -> Refusal:
    return Refusal(Reason.BAD_TOKEN, message)
