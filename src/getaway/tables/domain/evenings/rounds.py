"""A round: making its tables, and what is kept of them once all have ended."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from random import Random

from getaway.registry import find_game
from getaway.tables.domain import tokens
from getaway.tables.domain.clubs.model import Club, Member
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.evenings import pairing
from getaway.tables.domain.evenings.model import Attendance, Evening, Plan, Result, Sitting
from getaway.tables.domain.model import NO_MEMBER, STAND_IN, Grant, Place, Seat, Status, Table
from getaway.tables.domain.people import lobby
from getaway.tables.domain.playing import move_times
from getaway.tables.domain.settings import Settings
from getaway.tables.domain.tokens import Key

_PLANNER = Key("")


def first_position(plan: Plan) -> Table:
    """A table as each of a round's begins, on luck of its own. A plan that cannot be played is refused."""
    settings = Settings(plan.difficulty, pace=plan.pace, hints=False, move_time=plan.move_time, preset=plan.preset)
    kind, seats = find_game(plan.game), ["human"] * plan.players
    waiting = lobby.create("", _PLANNER, kind, seats, settings=settings, set_data=plan.set, lobby=True)
    return lobby.start(replace(waiting, dice_key=secrets.token_hex()), _PLANNER)


def start(evening: Evening, club: Club, here: Collection[str], number: int, now: float) -> tuple[Evening, list[Table]]:
    """Seat those who are coming, unless this round has begun. `now` is the servers' running time."""
    if number <= len(evening.rounds):
        return evening, []
    evening.require_unended()
    if evening.playing or number != len(evening.rounds) + 1:
        raise Refusal(Reason.ROUND_ON, f"round {number - 1} has not ended yet", round=number - 1)
    people = {member.id: member for member in evening.coming(club, here)}
    if not people:
        raise Refusal(Reason.NOBODY_TO_SEAT, "nobody is here to be seated")
    earlier = (sitting.party for sittings in evening.rounds for sitting in sittings)
    parties = pairing.seat(list(people), evening.plan.players, earlier, Random())
    first = replace(first_position(evening.plan), club=club.id, sealed=True, host=NO_MEMBER)
    tables = [
        _table(first, Place(evening.number, number, table), [people[one] if one else None for one in party], now)
        for table, party in enumerate(parties, 1)
    ]
    sittings = tuple(Sitting(table.id, tuple(party)) for table, party in zip(tables, parties, strict=True))
    # Whoever has been seated stays in, also if their phone is asleep when the next round begins.
    attendance = {**evening.attendance, **dict.fromkeys(people, Attendance.IN)}
    return replace(evening, rounds=(*evening.rounds, sittings), playing=True, attendance=attendance), tables


def _table(first: Table, place: Place, party: Sequence[Member | None], now: float) -> Table:
    seated = list(enumerate(party, 1))
    table = replace(
        first,
        id=tokens.table_id(),
        secret=secrets.token_hex(16),
        evening=place,
        seats=tuple(Seat(n, name=one.name, club_member=one.id) if one else Seat(bot=STAND_IN) for n, one in seated),
        grants=frozenset(Grant(one.key, n) for n, one in seated if one),
        last_member=len(party),
    )
    return move_times.wound(table, table, now)


def call_time(table: Table) -> Table:
    """Bots finish the game at once, and nobody can take a seat back."""
    if table.ended or not table.evening:
        return table
    seats = tuple(replace(seat, bot=seat.bot or STAND_IN, marks=()) for seat in table.seats)
    settings = replace(table.settings, pace=0)
    return replace(table, seats=seats, settings=settings, evening=table.evening._replace(called=True))


def end(evening: Evening, tables: Mapping[str, Table]) -> Evening:
    """Note the results of the running round's tables, by id. A table that has been deleted has none."""
    sittings, attendance = [], dict(evening.attendance)
    for sitting in evening.rounds[-1]:
        table = tables.get(sitting.table)
        sittings.append(sitting._replace(results=_results(table)) if table else sitting)
        for seat in table.seats if table else ():
            if seat.stand_in and seat.club_member and attendance.get(seat.club_member) is Attendance.IN:
                attendance[seat.club_member] = Attendance.IF_HERE  # They may have gone home.
    return replace(evening, rounds=(*evening.rounds[:-1], tuple(sittings)), playing=False, attendance=attendance)


def _results(table: Table) -> tuple[Result, ...]:
    if table.status is not Status.OVER:
        return ()
    margins = table.kind.duplicate.margins(table.position)
    return tuple(Result(margin, _mostly_by_bot(table, seat)) for seat, margin in enumerate(margins, 1))


def _mostly_by_bot(table: Table, seat: int) -> bool:
    by_bot = [isinstance(entry.maker, str) for entry in table.log if entry.move.seat == seat]
    return table.seat(seat).member is not None and 2 * sum(by_bot) > len(by_bot)
