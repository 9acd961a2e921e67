"""What the members of a club are told about an evening. Of a running round, that is only who sits where."""

from collections.abc import Collection, Sequence
from datetime import datetime

from getaway.messages import Message
from getaway.tables.domain.clubs.model import Club
from getaway.tables.domain.evenings import scoring
from getaway.tables.domain.evenings.model import Attendance, Evening, Stage


class EveningTable(Message):
    id: str
    seats: Sequence[str | None]
    """The members' ids. Null is a bot."""
    ended: bool
    margins: list[int]
    """By how much each seat won or, below 0, lost. Empty until the round has ended at every table."""
    points: list[int]
    """What that earned each seat, from 0 to 100."""


class EveningRound(Message):
    tables: list[EveningTable]
    """In the order of their numbers, from 1."""


class EveningStanding(Message):
    member: str
    name: str | None
    """Null once they have left the club."""
    rank: int
    """Equal totals share one."""
    total: int
    points: list[int | None]
    """For each round that has begun. Null where they sat out, and while it runs."""


class EveningSummary(Message):
    number: int
    """Among the club's evenings, from 1."""
    opened: datetime
    game: str
    difficulty: str | None
    preset: str | None
    players: int
    """At each table."""
    move_time: int
    stage: Stage
    rounds: int
    """How many it is to have."""
    round: int
    """How many have begun."""


class EveningList(Message):
    evenings: list[EveningSummary]
    """Newest first."""


class EveningBoard(EveningSummary):
    tables: list[EveningTable]
    """Of the last round that has begun."""
    standings: list[EveningStanding]
    """Of everyone who has been seated, best first."""
    signed_in: list[str]
    """The members who are seated in the next round whether they are here or not."""
    coming: list[str]
    """While it waits for a round: all who would be seated now."""


def summary(evening: Evening) -> EveningSummary:
    plan = evening.plan
    return {
        "number": evening.number,
        "opened": evening.opened,
        "game": plan.game,
        "difficulty": plan.difficulty,
        "preset": plan.preset,
        "players": plan.players,
        "move_time": plan.move_time,
        "stage": evening.stage,
        "rounds": evening.length,
        "round": len(evening.rounds),
    }


def board(evening: Evening, club: Club, here: Collection[str], running: Collection[str]) -> EveningBoard:
    """`running` are the ids of the tables that have not ended."""
    names = {member.id: member.name for member in club.members}
    standings = sorted(scoring.standings(evening), key=lambda one: (one.rank, names.get(one.member, "").casefold()))
    return {
        **summary(evening),
        "tables": tables(evening, len(evening.rounds), running) if evening.rounds else [],
        "standings": [
            {"member": member, "name": names.get(member), "rank": rank, "total": total, "points": points}
            for member, rank, total, points in standings
        ],
        "signed_in": [member for member in names if evening.attendance.get(member) is Attendance.IN],
        "coming": [member.id for member in evening.coming(club, here)] if evening.stage is Stage.WAITING else [],
    }


def tables(evening: Evening, number: int, running: Collection[str]) -> list[EveningTable]:
    sittings = evening.round(number)
    return [
        {
            "id": sitting.table,
            "seats": sitting.party,
            "ended": sitting.table not in running,
            "margins": [result.margin for result in sitting.results],
            "points": points,
        }
        for sitting, points in zip(sittings, scoring.points_of_round(sittings), strict=True)
    ]
