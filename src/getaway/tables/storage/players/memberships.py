"""What players do to clubs. It takes turns with all other changes to players, so none is made for a merged one."""

from collections.abc import Callable
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, func, select

from getaway.tables.domain.clubs import model
from getaway.tables.domain.clubs.model import MAX_CLUBS, Club
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.tokens import Key
from getaway.tables.storage.clubs import members
from getaway.tables.storage.players import devices
from getaway.tables.storage.schema import club_members, clubs
from getaway.tables.storage.store import Store


def found(store: Store, club_id: str, name: str, device: Key, is_new: bool, player: str) -> None:
    """Unless a club with this id is there already."""
    with devices.in_turn(store) as connection:
        club = model.found(club_id, name, _player(connection, device, is_new), player)
        row = {"id": club.id, "created": datetime.now(UTC), **members.club_row(club)}
        if connection.execute(store.database.insert_if_new(clubs).returning(clubs.c.id), row).first():
            _require_room(connection, club.members[0].key)
            members.write(connection, Club(club.id, club.name, club.invitation), club)


def join(store: Store, invitation: str, device: Key, is_new: bool, name: str) -> str:
    """Returns the club's id."""
    with devices.in_turn(store) as connection:
        club, key = members.read_invited_to(connection, invitation), _player(connection, device, is_new)
        if not club.member(key):
            _require_room(connection, key)
            members.write(connection, club, model.join(club, key, name))
        return club.id


def change(store: Store, club_id: str, device: Key, change: Callable[[Club, Key], Club]) -> Club:
    with devices.changing(store, device) as (connection, key):
        old = members.read(connection, club_id)
        new = change(old, key)
        members.write(connection, old, new)
        for gone in {member.key for member in old.members} - {member.key for member in new.members}:
            devices.announce(store, connection, gone)
        return new


def hand_over(connection: Connection, source: Key, target: Key) -> list[str]:
    """Returns the clubs that changed."""
    changed = members.read_all_of(connection, source)
    for club in changed:
        members.write(connection, club, model.merge(club, source, target))
    return [club.id for club in changed]


def erase(store: Store, device: Key) -> list[str]:
    """Take a player out of all clubs. Their games there keep only an id that stands for nobody. Returns the clubs."""
    with devices.changing(store, device) as (connection, key):
        changed = members.read_all_of(connection, key)
        for club in changed:
            members.write(connection, club, model.leave(club, key))
        connection.execute(delete(club_members).filter_by(player=key))
        return [club.id for club in changed]


def _player(connection: Connection, device: Key, is_new: bool) -> Key:
    if is_new:
        devices.add(connection, device, device)
    return devices.player_of(connection, device)


def _require_room(connection: Connection, key: Key) -> None:
    count = select(func.count()).select_from(club_members).filter_by(player=key, former=False)
    if connection.execute(count).scalar_one() >= MAX_CLUBS:
        raise Refusal(Reason.TOO_MANY_CLUBS, f"a player can be in {MAX_CLUBS} clubs; leave one first", max=MAX_CLUBS)
