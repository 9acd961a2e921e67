"""What becomes of a player's seats: whose they are on a shared device, and when two players at a table become one."""

from dataclasses import replace

from getaway.tables.domain.model import Hint, Status, Table
from getaway.tables.domain.people import talk
from getaway.tables.domain.players.profile import Profile
from getaway.tables.domain.tokens import Key, digest

SEATS_JOINED = "seats_joined"


def person_named(name: str | None, profile: Profile) -> str | None:
    """A remembered person's seats go by their name. All the others are the player's own, for which this is None."""
    return next((person for person in profile.people if person.casefold() == (name or "").casefold()), None)


def announce_merging(table: Table, joined: Key, joining: Key) -> Table:
    """The table is told that two of its players now see each other's hands, and the record notes a look for each."""
    one, other = table.seats_of(joined), table.seats_of(joining)
    request = digest("merge", joined, joining)
    if table.ended or not one or not other or one == other or any(line.request == request for line in table.chat):
        return table
    table = talk.with_line(table, request, min(table.members(joining)), other[0], None, SEATS_JOINED)
    if table.kind.cooperative or table.settings.open_hands or table.status is Status.WAITING:
        return table
    looks = [Hint(len(table.log), seat) for seat in sorted({*one, *other})]
    return replace(table, hints=(*table.hints, *looks), looks=table.looks + len(looks))
