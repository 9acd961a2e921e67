"""Opening a club's tables, and sitting down at them."""

from dataclasses import replace

from getaway.tables.domain.clubs import tables
from getaway.tables.domain.clubs.model import Member, not_member
from getaway.tables.domain.model import Table
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.storage.clubs import members


async def opened_in(hall: Hall, club_id: str, table: Table, key: Key) -> Table:
    """A new table as one of this club."""
    club = await hall.read(members.load, hall.store, club_id)
    return tables.seated(replace(table, club=club.id), club.require_member(key))


async def newcomer(hall: Hall, table: Table, key: Key, invitation: str | None) -> Member | None:
    """The member who wants a seat. None for a guest, and at a table of no club."""
    member = await hall.read(members.member_of, hall.store, table.club, key) if table.club else None
    if table.club and not (member or table.members(key) or tables.invites(table, invitation)):
        raise not_member()
    return member
