"""An evening as an immutable value. People are known by their ids as members of the club."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum, auto
from typing import NamedTuple

from getaway.core.protocol import Json
from getaway.tables.domain.clubs.model import Club, Member
from getaway.tables.domain.errors import Reason, Refusal

MAX_ROUNDS = 12


class Stage(StrEnum):
    WAITING = auto()
    """For the next round, or the first."""
    PLAYING = auto()
    OVER = auto()


class Attendance(StrEnum):
    """Whether a member is seated in the next round."""

    IN = auto()
    OUT = auto()
    IF_HERE = auto()


@dataclass(frozen=True)
class Plan:
    """What is played, at every table of every round."""

    game: str
    players: int
    difficulty: str | None
    set: Json | None
    pace: float
    move_time: int
    preset: str | None = None


class Result(NamedTuple):
    """Of one seat in a finished game."""

    margin: int
    by_bot: bool
    """A bot made most of its moves."""


class Sitting(NamedTuple):
    """One table of a round."""

    table: str
    party: tuple[str | None, ...]
    """The members, by seat. None is a bot."""
    results: tuple[Result, ...] = ()
    """By seat, once the round has ended, unless the table was gone by then."""


@dataclass(frozen=True)
class Evening:
    club: str
    number: int
    """Among the club's evenings, from 1."""
    plan: Plan
    length: int
    """How many rounds it is to have."""
    request: str | None = None
    """That opened it, so that its repeat opens no second one."""
    opened: datetime = field(default_factory=lambda: datetime.now(UTC))
    rounds: tuple[tuple[Sitting, ...], ...] = ()
    playing: bool = False
    """The last of those rounds is running."""
    attendance: Mapping[str, Attendance] = field(default_factory=dict)

    @property
    def stage(self) -> Stage:
        return Stage.PLAYING if self.playing else Stage.WAITING if len(self.rounds) < self.length else Stage.OVER

    def attendance_of(self, member: Member) -> Attendance:
        """An organiser may be here only to run the evening."""
        return self.attendance.get(member.id, Attendance.OUT if member.organiser else Attendance.IF_HERE)

    def coming(self, club: Club, here: Collection[str]) -> list[Member]:
        """Who would be seated if the next round began now."""
        return [
            member
            for member in club.members
            if (said := self.attendance_of(member)) is Attendance.IN
            or (said is Attendance.IF_HERE and member.id in here)
        ]

    def round(self, number: int) -> tuple[Sitting, ...]:
        if not 1 <= number <= len(self.rounds):
            raise Refusal(Reason.NO_EVENING, f"round {number} of this evening has not begun")
        return self.rounds[number - 1]

    def require_number(self, number: int) -> None:
        """Of the club's latest evening, which is the only one that can change."""
        if number != self.number:
            raise Refusal(Reason.EVENING_OVER, "this evening is over, and the club has had another since")

    def require_unended(self) -> None:
        if self.stage is Stage.OVER:
            raise Refusal(Reason.EVENING_OVER, "this evening is over")


def no_evening() -> Refusal:
    return Refusal(Reason.NO_EVENING, "this club has no such evening")


def following(latest: Evening | None, club: Club, plan: Plan, length: int, request: str | None) -> Evening:
    """A club has one evening at a time."""
    if latest and request and latest.request == request:
        return latest
    if latest and latest.stage is not Stage.OVER:
        raise Refusal(Reason.EVENING_ON, "the club has an evening going on; end that one first")
    return Evening(club.id, latest.number + 1 if latest else 1, plan, length, request)


def attend(evening: Evening, member: Member, playing: bool) -> Evening:
    evening.require_unended()
    return replace(evening, attendance={**evening.attendance, member.id: Attendance.IN if playing else Attendance.OUT})


def set_length(evening: Evening, length: int) -> Evening:
    """More rounds, also after the last, or fewer. With as many as have begun, no further one follows."""
    if length < (begun := len(evening.rounds)):
        raise Refusal(Reason.INVALID, f"round {begun} has begun, so the evening cannot be shorter", least=begun)
    return replace(evening, length=length)
