"""A player's profile, and all that the page needs of them when it opens."""

from collections.abc import Callable

import msgspec
from sqlalchemy import Connection, delete, func, insert, select

from getaway.tables.domain.players.messages import Player
from getaway.tables.domain.players.profile import Profile, person_id
from getaway.tables.domain.tokens import Key
from getaway.tables.storage.players import devices
from getaway.tables.storage.rows import in_utc
from getaway.tables.storage.schema import codes, profiles
from getaway.tables.storage.store import Store


def of(store: Store, player: Key) -> Profile:
    with store.database.reading() as connection:
        return read(connection, player)


def read(connection: Connection, player: Key) -> Profile:
    return msgspec.convert(connection.scalar(select(profiles.c.content).filter_by(player=player)) or {}, Profile)


def write(connection: Connection, player: Key, profile: Profile) -> None:
    connection.execute(delete(profiles).filter_by(player=player))
    connection.execute(insert(profiles), {"player": player, "content": vars(profile)})


def change(store: Store, device: Key, changed: Callable[[Profile], Profile]) -> None:
    with devices.changing(store, device) as (connection, player):
        write(connection, player, changed(read(connection, player)))


def describe(store: Store, device: Key) -> Player:
    with store.database.reading() as connection:
        player = devices.player_of(connection, device)
        profile = read(connection, player)
        recovery = connection.scalar(select(func.max(codes.c.created)).filter_by(player=player, device=None))
        return {
            "name": profile.name,
            "preferences": profile.preferences,
            "people": [{"id": person_id(name), "name": name} for name in profile.people],
            "puzzles": {
                game: {"solved": solved, "seen": profile.seen[game]} for game, solved in profile.solved.items()
            },
            "devices": devices.listed(connection, player, device),
            "recovery": recovery and in_utc(recovery),
        }
