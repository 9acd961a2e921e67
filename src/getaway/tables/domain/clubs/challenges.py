"""A challenge: a waiting table whose open seat is kept for one member. The game starts when they take it."""

from dataclasses import replace

from getaway.tables.domain.clubs.model import Member
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import Heading, Seat, Status, Table


def kept_seat(table: Heading) -> int | None:
    return next((number for number, seat in enumerate(table.seats, 1) if seat.open and seat.club_member), None)


def challenged(table: Heading) -> str | None:
    """The member for whom a seat is kept, or was when the table was abandoned."""
    return table.seat(number).club_member if (number := kept_seat(table)) else None


def challenger(table: Heading) -> str | None:
    return next((seat.club_member for seat in table.seats if seat.member == table.host), None)


def issue(table: Table, opponent: Member) -> Table:
    if opponent.id == challenger(table):
        raise Refusal(Reason.INVALID, "you cannot challenge yourself")
    return table.with_seat(len(table.seats), Seat(club_member=opponent.id))


def seat_for(table: Table, member: Member | None, wanted: int | None) -> int | None:
    """The seat that a newcomer gets: the one kept for them, and never one that is kept for another."""
    if table.status is not Status.WAITING or challenged(table) is None:
        return wanted
    kept = {number: seat.club_member for number, seat in enumerate(table.seats, 1) if seat.open}
    own = [number for number, whose in kept.items() if member and whose == member.id]
    free = own or [number for number, whose in kept.items() if whose is None]
    if not free or (wanted in kept and wanted not in free):
        raise Refusal(Reason.SEAT_TAKEN, "that seat is kept for the member who was challenged")
    return free[0] if wanted is None else wanted


def call_off(table: Table, member_id: str) -> Table:
    """Decline or withdraw."""
    if challenged(table) is None or member_id not in (challenged(table), challenger(table)):
        raise Refusal(Reason.STALE, "this table is no open challenge of yours")
    return replace(table, status=Status.ABANDONED)
