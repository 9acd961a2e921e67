"""A club as an immutable value. Every change is a function from one club to the next."""

import secrets
from base64 import b32encode
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.people.talk import clean_name
from getaway.tables.domain.tokens import Key

MAX_MEMBERS = 500
MAX_CLUBS = 20
"""That one player is in."""


class Member(NamedTuple):
    id: str
    """What the others, and the club's games, know them by."""
    key: Key
    name: str
    organiser: bool = False


def _random(characters: int) -> str:
    return b32encode(secrets.token_bytes()).decode().lower()[:characters]


def _new_invitation() -> str:
    return _random(24)


def not_member() -> Refusal:
    """Also for a club that does not exist, so that nobody learns which do."""
    return Refusal(Reason.NOT_MEMBER, "this is for the members of a club; ask one of them for its invitation")


@dataclass(frozen=True)
class Club:
    id: str
    name: str
    invitation: str = field(default_factory=_new_invitation)
    members: tuple[Member, ...] = ()
    """In the order in which they joined."""
    former: tuple[Member, ...] = ()
    """Who they were when they left, so that their games count for them again if they come back."""
    aliases: tuple[tuple[str, str], ...] = ()
    """Where two members have been paired: the id that earlier games have, and the one for which they count now."""

    def member(self, key: Key | None) -> Member | None:
        return next((member for member in self.members if member.key == key), None)

    def require_member(self, key: Key | None) -> Member:
        if (member := self.member(key)) is None:
            raise not_member()
        return member

    def require_organiser(self, key: Key) -> Member:
        member = self.require_member(key)
        if not member.organiser:
            raise Refusal(Reason.NOT_ORGANISER, "only an organiser of the club can do that")
        return member

    def find(self, member_id: str) -> Member:
        for member in self.members:
            if member.id == member_id:
                return member
        raise Refusal(Reason.NO_MEMBER, "this club has no such member")

    def ids_of(self, keys: Collection[Key]) -> list[str]:
        return [member.id for member in self.members if member.key in keys]

    def with_member(self, changed: Member) -> Self:
        return replace(self, members=tuple(changed if old.id == changed.id else old for old in self.members))


def found(club_id: str, name: str, key: Key, player: str) -> Club:
    return Club(club_id, clean_name(name), members=(Member(_random(8), key, clean_name(player), organiser=True),))


def join(club: Club, key: Key, name: str) -> Club:
    if club.member(key):
        return club
    if len(club.members) >= MAX_MEMBERS:
        raise Refusal(Reason.CLUB_FULL, f"a club has room for {MAX_MEMBERS} members", max=MAX_MEMBERS)
    member_id = next((former.id for former in club.former if former.key == key), _random(8))
    member = Member(member_id, key, _free_name(club, name, member_id))
    former = tuple(other for other in club.former if other.id != member_id)
    return replace(club, members=(*club.members, member), former=former)


def rename(club: Club, key: Key, name: str) -> Club:
    club.require_organiser(key)
    return replace(club, name=clean_name(name))


def renew_invitation(club: Club, key: Key) -> Club:
    club.require_organiser(key)
    return replace(club, invitation=_new_invitation())


def rename_member(club: Club, key: Key, member_id: str, name: str) -> Club:
    member = _own_or_organised(club, key, member_id)
    return club.with_member(member._replace(name=_free_name(club, name, member_id)))


def set_role(club: Club, key: Key, member_id: str, organiser: bool) -> Club:
    club.require_organiser(key)
    changed = club.with_member(club.find(member_id)._replace(organiser=organiser))
    if not any(member.organiser for member in changed.members):
        raise Refusal(Reason.LAST_ORGANISER, "a club needs an organiser; give the role to someone else first")
    return changed


def remove(club: Club, key: Key, member_id: str) -> Club:
    """Leave, or remove another member. They know the invitation, so that is renewed as well."""
    member = _own_or_organised(club, key, member_id)
    return leave(club if member.key == key else renew_invitation(club, key), member.key)


def leave(club: Club, key: Key) -> Club:
    """The last organiser's role passes to whoever has been a member longest."""
    if (member := club.member(key)) is None:
        return club
    staying = tuple(other for other in club.members if other != member)
    club = replace(club, members=staying, former=(*club.former, member._replace(organiser=False)))
    if staying and not any(other.organiser for other in staying):
        return club.with_member(staying[0]._replace(organiser=True))
    return club


def merge(club: Club, source: Key, target: Key) -> Club:
    """One player has joined another. If the club knows both, one stays, with the games and the role of both."""
    known = [one for part in (club.members, club.former) for key in (target, source) for one in part if one.key == key]
    if not known:
        return club
    staying = known[0]._replace(key=target, organiser=any(one.organiser for one in known))
    gone = {one.id for one in known[1:]}
    aliases = {old: staying.id if new in gone else new for old, new in club.aliases} | dict.fromkeys(gone, staying.id)

    def merged(members: tuple[Member, ...]) -> tuple[Member, ...]:
        return tuple(staying if one.id == staying.id else one for one in members if one.id not in gone)

    return replace(club, members=merged(club.members), former=merged(club.former), aliases=tuple(aliases.items()))


def _own_or_organised(club: Club, key: Key, member_id: str) -> Member:
    if club.require_member(key).id != member_id:
        club.require_organiser(key)
    return club.find(member_id)


def _free_name(club: Club, name: str, member_id: str) -> str:
    name = clean_name(name)
    if any(other.name.casefold() == name.casefold() and other.id != member_id for other in club.members):
        raise Refusal(Reason.NAME_TAKEN, "the club has a member of that name already", name=name)
    return name
