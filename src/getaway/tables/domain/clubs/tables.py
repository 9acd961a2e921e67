"""A table in a club: whose its seats are, and the invitation for guests."""

from dataclasses import replace
from hmac import compare_digest

from getaway.tables.domain.clubs.model import Member
from getaway.tables.domain.model import Table
from getaway.tables.domain.tokens import digest


def seated(table: Table, member: Member) -> Table:
    """The seats that this member has just taken count for them. The first goes by their name, unless it has one."""
    for place, number in enumerate(table.seats_of(member.key)):
        seat = table.seat(number)
        name = seat.name or (None if place else member.name)
        table = table.with_seat(number, replace(seat, name=name, club_member=seat.club_member or member.id))
    return table


def guest_invitation(table: Table) -> str:
    """Every member of the club knows the table's id, and goes on knowing it once removed. So the id admits nobody."""
    return digest("guest", table.secret)


def invites(table: Table, invitation: str | None) -> bool:
    return compare_digest(digest(invitation), digest(guest_invitation(table)))
