"""How a finished table came out. Results and standings are counted from this, and never from a replay."""

from datetime import date, datetime
from typing import NamedTuple

from getaway.core.protocol import GameSet
from getaway.tables.domain import variations
from getaway.tables.domain.levels import level_of
from getaway.tables.domain.model import Heading, Origin, Progress, Variation
from getaway.tables.domain.playing import hints
from getaway.tables.domain.tokens import Key


class SeatOutcome(NamedTuple):
    member: int | None
    bot: str | None
    """With a member too, it is that member's own program, or was standing in at the end."""
    side: int
    """The number of its team, from 1."""
    score: int | None
    won: bool
    """In a tie, several sides have."""
    resigned: bool
    club_member: str | None = None


class Outcome(NamedTuple):
    """It names no player, so it stays true when players are merged or deleted."""

    table: str
    game: str
    ended: datetime
    day: date | None
    level: str | None
    """A difficulty or "standard", and None for any other set."""
    origin: Origin | None
    marks: tuple[Variation, ...]
    seats: tuple[SeatOutcome, ...]


class SeatPart(NamedTuple):
    own: bool
    name: str | None
    """Only of the player's own seats, where it says which of their people sat there."""
    person: bool
    bot: str | None
    side: int
    won: bool


class Part(NamedTuple):
    """One player's part in an outcome, without all that is particular to the table. Equal ones are counted together."""

    game: str
    level: str | None
    from_the_start: bool
    marks: tuple[Variation, ...]
    seats: tuple[SeatPart, ...]


def outcome_of(table: Heading, progress: Progress, played: GameSet) -> Outcome:
    teams = hints.teams(table.kind.name, len(table.seats))
    sides = {seat: side for side, team in enumerate(teams, 1) for seat in team}
    scores = dict(enumerate(progress.scores, 1))
    seats = tuple(
        SeatOutcome(
            seat.member,
            seat.bot_playing,
            sides[number],
            scores.get(number),
            number in progress.winners,
            number in table.resigned,
            seat.club_member,
        )
        for number, seat in enumerate(table.seats, 1)
    )
    level = level_of(table.kind.name, played)
    return Outcome(
        table.id, table.kind.name, table.updated, table.day, level, table.origin, variations.of(table), seats
    )


def part_in(outcome: Outcome, table: Heading, key: Key) -> Part:
    own = table.seats_of(key)
    seats = tuple(
        SeatPart(
            number in own,
            table.seat(number).name if number in own else None,
            not table.seat(number).is_bots,
            seat.bot,
            seat.side,
            seat.won,
        )
        for number, seat in enumerate(outcome.seats, 1)
    )
    return Part(outcome.game, outcome.level, outcome.origin in (None, Origin.DAILY), outcome.marks, seats)
