"""Opening a club's tables, sitting down at them, and challenges."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from getaway.tables.domain.clubs import challenges, tables
from getaway.tables.domain.clubs.model import Club, Member, not_member
from getaway.tables.domain.errors import Refusal
from getaway.tables.domain.model import Status, Table
from getaway.tables.domain.people import seating
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.room import Room
from getaway.tables.services.notifications.push import Push
from getaway.tables.storage.clubs import games, members
from getaway.texts import Catalogue

TEXTS = Catalogue(Path(__file__).parent)


async def opened_in(hall: Hall, club_id: str, table: Table, key: Key) -> Table:
    """A new table as one of this club."""
    if (member := await hall.read(members.member_of, hall.store, club_id, key)) is None:
        raise not_member()
    return tables.seated(replace(table, club=club_id), member)


async def newcomer(hall: Hall, table: Table, key: Key, invitation: str | None) -> Member | None:
    """The member who wants a seat. None for a guest, and at a table of no club."""
    member = await hall.read(members.member_of, hall.store, table.club, key) if table.club else None
    if table.club and not (member or table.members(key) or tables.invites(table, invitation)):
        raise not_member()
    return member


async def rematch(hall: Hall, room: Room, key: Key) -> str:
    make: Callable[[Table, Key], Table] = seating.rematch
    if room.table.club:
        make = partial(tables.rematch, await hall.read(members.load, hall.store, room.table.club))
    return await hall.rematch(room, key, make)


async def challenge(hall: Hall, club: Club, table: Table, member: Member, opponent: Member) -> tuple[str, bool]:
    """Store a new table as a challenge, unless the same is open. Returns its id, and whether it is new."""
    table = challenges.issue(tables.seated(replace(table, club=club.id), member), opponent)
    for other in await hall.read(games.listed, hall.store, club.id, Status.WAITING):
        same_two = (challenges.challenger(other), challenges.challenged(other)) == (member.id, opponent.id)
        if same_two and other.kind is table.kind:
            return other.id, False
    return table.id, await hall.add(table)


async def announce(hall: Hall, push: Push, club: Club, table: Table, member: Member, opponent: Member) -> None:
    """Tell a member of a challenge, unless they have the club's page before them."""

    def wording(language: str) -> tuple[str, str]:
        game = table.kind.texts.text(language, table.kind.name)
        return club.name, TEXTS.text(
            language, "news.challenge", name=member.name, game=game, team=table.kind.cooperative
        )

    with suppress(Refusal):  # The database is away.
        if not hall.lounges.is_looking(club.id, opponent.key):
            await push.send(await push.devices([opponent.key]), "challenge", table.id, wording)


async def clear_away(hall: Hall, club_id: str, member: Member) -> None:
    """Whoever is out of the club is out of its challenges and unended games. Their finished games stay theirs."""
    waiting = await hall.read(games.listed, hall.store, club_id, Status.WAITING)
    for table in waiting:
        if challenges.challenged(table) == member.id:
            with suppress(Refusal):  # It has been answered meanwhile.
                await hall.change_if_there(table.id, partial(challenges.call_off, member_id=member.id))
    for table_id in await hall.read(games.unended_of, hall.store, club_id, member.key):
        await hall.change_if_there(table_id, partial(seating.forget, key=member.key))
