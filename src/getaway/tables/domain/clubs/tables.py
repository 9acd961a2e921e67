"""A table in a club: whose its seats are, the invitation for guests, and the rematch."""

from dataclasses import replace
from hmac import compare_digest

from getaway.tables.domain.clubs import challenges
from getaway.tables.domain.clubs.model import Club, Member, not_member
from getaway.tables.domain.house_rules import set_to_play
from getaway.tables.domain.model import Table
from getaway.tables.domain.people import lobby, seating
from getaway.tables.domain.playing import play
from getaway.tables.domain.tokens import Key, digest


def seated(table: Table, member: Member) -> Table:
    """The seats that this member has just taken count for them. The first goes by their name, unless it has one."""
    for place, number in enumerate(number for number in table.seats_of(member.key) if not table.seat(number).remote):
        seat = table.seat(number)
        name = seat.name or (None if place else member.name)
        table = table.with_seat(number, replace(seat, name=name, club_member=seat.club_member or member.id))
    return table


def join(
    table: Table,
    key: Key,
    member: Member | None,
    name: str | None,
    number: int | None,
    request_id: str | None,
    *,
    remote: bool = False,
) -> Table:
    """Take a seat as this member of the table's club, or else as a guest, which anyone's own bot is."""
    member = None if remote else member
    joined = lobby.join(table, key, name, challenges.seat_for(table, member, number), request_id, remote=remote)
    if member is None or joined.seats == table.seats:
        return joined
    joined = seated(joined, member)
    accepted = challenges.challenged(table) == member.id and not any(seat.open for seat in joined.seats)
    return play.begin(joined, set_to_play(joined)) if accepted else joined


def guest_invitation(table: Table) -> str:
    """Every member of the club knows the table's id, and goes on knowing it once removed. So the id admits nobody."""
    return digest("guest", table.secret)


def invites(table: Table, invitation: str | None) -> bool:
    return compare_digest(digest(invitation), digest(guest_invitation(table)))


def rematch(club: Club, table: Table, key: Key) -> Table:
    """Only a member can begin it. Whoever has left the club has no part in it, and a seat counts for nobody if a bot
    stands in from the start."""
    ids = {member.id for member in club.members}
    gone = {seat.member for seat in table.seats if seat.club_member and seat.club_member not in ids}
    gone -= {grant.member for grant in table.grants if club.member(grant.key)}  # Paired, and so under another id.
    asking = {table.seat(number).club_member for number in table.seats_of(key)}
    if not (club.member(key) or asking & ids or table.rematch):
        raise not_member()
    staying = frozenset(grant for grant in table.grants if grant.member not in gone)
    new = seating.rematch(replace(table, grants=staying), key)
    counted = (seat.club_member if seat.played_by_person and seat.club_member in ids else None for seat in new.seats)
    new = replace(
        new, seats=tuple(replace(seat, club_member=id_) for seat, id_ in zip(new.seats, counted, strict=True))
    )
    for member in club.members:
        if any(new.seat(number).played_by_person for number in new.seats_of(member.key)):
            new = seated(new, member)
    return new
