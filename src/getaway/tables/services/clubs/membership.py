"""Members come and go. Each change is stored first; then the open pages and tables follow it."""

from collections.abc import Callable

from getaway.messages import Message
from getaway.tables.domain.clubs import challenges, model
from getaway.tables.domain.clubs.model import Club
from getaway.tables.domain.model import Status
from getaway.tables.domain.players.identity import Identity
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.lounges import MEMBERS
from getaway.tables.services.clubs import tables
from getaway.tables.storage.clubs import games, members
from getaway.tables.storage.players import memberships
from getaway.tables.storage.store import Store


class Challenger(Message):
    table: str
    game: str
    name: str | None


class MyClub(Message):
    id: str
    name: str
    members: int
    member: str
    """Your id there."""
    challenges: list[Challenger]
    """Those that wait for your answer."""


def clubs_of(store: Store, key: Key) -> list[MyClub]:
    """It reads the database, so it blocks."""
    return [
        {"id": club, "name": name, "members": count, "member": own, "challenges": _challengers(store, club, own)}
        for club, name, count, own in members.summaries(store, key)
    ]


async def join(hall: Hall, invitation: str, device: Key, is_new: bool, name: str) -> str:
    club_id = await hall.write(memberships.join, hall.store, invitation, device, is_new, name)
    hall.lounges.changed(club_id, MEMBERS)
    return club_id


async def change(hall: Hall, club_id: str, device: Key, change: Callable[[Club, Key], Club]) -> Club:
    club = await hall.write(memberships.change, hall.store, club_id, device, change)
    hall.lounges.changed(club_id, MEMBERS)
    return club


async def remove(hall: Hall, club: Club, caller: Identity, member_id: str) -> None:
    model.remove(club, caller.key, member_id)  # One that would be refused must take no seat away.
    member = club.find(member_id)
    # Before, so that no crash leaves a seat to someone who is out; and after, for a seat that was taken meanwhile.
    await tables.clear_away(hall, club.id, member)
    await change(hall, club.id, caller.device, lambda now, key: model.remove(now, key, member_id))
    await tables.clear_away(hall, club.id, member)
    hall.doubt(member.key)


async def erase(hall: Hall, identity: Identity) -> None:
    """Part of deleting a player."""
    for club in await hall.read(members.clubs_of, hall.store, identity.key):
        if member := club.member(identity.key):
            await tables.clear_away(hall, club.id, member)
    for club_id in await hall.write(memberships.erase, hall.store, identity.device):
        hall.lounges.changed(club_id, MEMBERS)


def _challengers(store: Store, club_id: str, member_id: str) -> list[Challenger]:
    return [
        {"table": table.id, "game": table.kind.name, "name": next((x.name for x in table.seats if x.member), None)}
        for table in games.listed(store, club_id, Status.WAITING)
        if challenges.challenged(table) == member_id
    ]
