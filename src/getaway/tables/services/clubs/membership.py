"""Members come and go. Each change is stored first; then the open pages and tables follow it."""

from collections.abc import Callable

from getaway.tables.domain.clubs.model import Club
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.lounges import MEMBERS
from getaway.tables.storage.players import memberships


async def join(hall: Hall, invitation: str, device: Key, is_new: bool, name: str) -> str:
    club_id = await hall.write(memberships.join, hall.store, invitation, device, is_new, name)
    hall.lounges.changed(club_id, MEMBERS)
    return club_id


async def change(hall: Hall, club_id: str, device: Key, change: Callable[[Club, Key], Club]) -> Club:
    club = await hall.write(memberships.change, hall.store, club_id, device, change)
    hall.lounges.changed(club_id, MEMBERS)
    return club
