"""What a player is told about themselves."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from getaway.messages import Message, SetData


class Device(Message):
    id: str
    name: str | None
    """Its system and browser, where they are known."""
    added: datetime
    seen: date | None
    """The last day on which it asked for the player, as the page does whenever it opens."""
    current: bool
    """It is the one that asks."""


class Person(Message):
    id: str
    name: str


class PuzzleProgress(Message):
    solved: Sequence[int]
    seen: Sequence[int]
    """Those whose solution was looked at."""


class Player(Message):
    name: str | None
    preferences: dict[str, Any]
    """Whatever your devices have stored."""
    people: list[Person]
    """The others who play on your devices."""
    puzzles: dict[str, PuzzleProgress]
    """By game."""
    devices: list[Device]
    recovery: datetime | None
    """When your latest recovery code was made."""


class OwnSet(Message):
    id: str
    set: SetData
    version: str
    """Changes with the content."""
    valid: bool
    """Whether it can be played. A draft with mistakes is kept too."""


class Pairing(Message):
    code: str
    """For typing."""
    long_code: str
    """The same for a link or a QR code. No limit on wrong codes holds it up."""
    expires: datetime


class CodeOwner(Message):
    """Whom a code would join you to."""

    name: str | None
    games: int
    devices: list[str | None]
    """Their names."""
    yours: bool
    """You are that player already."""
    running_together: int
    """The running games in which you both sit. Each of you would see the other's hand."""
