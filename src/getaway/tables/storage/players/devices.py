"""Tokens as the devices of players, and as private links."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from getaway.tables.domain.errors import bad_token
from getaway.tables.domain.players.identity import Identity, device_id
from getaway.tables.domain.players.messages import Device
from getaway.tables.domain.tokens import Key
from getaway.tables.storage.rows import in_utc
from getaway.tables.storage.schema import codes, server, subscriptions, tokens
from getaway.tables.storage.store import Store

PLAYER_CHANGED = "player"

_IDENTITY = select(tokens.c.player, tokens.c.link).where(tokens.c.key == bindparam("device"))


def identify(store: Store, device: Key) -> Identity | None:
    with store.database.reading() as connection:
        return identity_in(connection, device)


def identity_in(connection: Connection, device: Key) -> Identity | None:
    row = connection.execute(_IDENTITY, {"device": device}).first()
    return Identity(device, row.player, row.link) if row and row.player else None


@contextmanager
def in_turn(store: Store) -> Iterator[Connection]:
    """Changes to players take turns across all processes, so that none is made to one who has just been merged."""
    with store.database.writing() as connection:
        connection.execute(select(server.c.id).with_for_update())
        yield connection


@contextmanager
def changing(store: Store, device: Key) -> Iterator[tuple[Connection, Key]]:
    """A transaction, and the player whose device this is once its turn has come."""
    with in_turn(store) as connection:
        yield connection, player_of(connection, device)


def player_of(connection: Connection, device: Key) -> Key:
    if (identity := identity_in(connection, device)) is None:
        raise bad_token()
    return identity.require_player().key


def announce(store: Store, connection: Connection, player: Key) -> None:
    """Tell the other processes that a token with this key may stand for someone else now, or for nobody."""
    store.database.announce(connection, [json.dumps([store.process, PLAYER_CHANGED, player])])


def add_player(store: Store, device: Key) -> None:
    with store.database.writing() as connection:
        add(connection, device, device)


def add(connection: Connection, device: Key, player: Key) -> None:
    connection.execute(insert(tokens), {"key": device, "player": player, "created": datetime.now(UTC)})


def add_link(store: Store, link: Key, device: Key) -> None:
    """A link that is made with another link counts as made by the device behind that."""
    with store.database.writing() as connection:
        maker = connection.scalar(select(func.coalesce(tokens.c.maker, tokens.c.key)).filter_by(key=device))
        connection.execute(
            insert(tokens), {"key": link, "player": link, "link": True, "maker": maker, "created": datetime.now(UTC)}
        )


def note_visit(store: Store, device: Key, name: str | None, day: date) -> None:
    with store.database.writing() as connection:
        connection.execute(update(tokens).filter_by(key=device).values(name=name, seen=day))


def listed(connection: Connection, player: Key, current: Key | None = None) -> list[Device]:
    return [
        {
            "id": device_id(row.key),
            "name": row.name,
            "added": in_utc(row.created),
            "seen": row.seen,
            "current": row.key == current,
        }
        for row in connection.execute(select(tokens).filter_by(player=player).order_by(tokens.c.created))
    ]


def remove(store: Store, device: Key, removed_id: str) -> list[Key]:
    """Shut a device out, with its pairing codes, subscription and private links. Returns the keys by which it went."""
    with changing(store, device) as (connection, player):
        own = connection.scalars(select(tokens.c.key).filter_by(player=player))
        removed = next((key for key in own.all() if device_id(key) == removed_id), None)
        if removed is None:
            return []
        links = connection.scalars(select(tokens.c.key).filter_by(maker=removed)).all()
        connection.execute(update(tokens).filter_by(maker=removed).values(player=None, maker=None))
        for owned in (codes, subscriptions):
            connection.execute(delete(owned).filter_by(device=removed))
        if removed == player:  # The player's tables go by this row.
            connection.execute(update(tokens).filter_by(key=removed).values(player=None, name=None, seen=None))
        else:
            connection.execute(delete(tokens).filter_by(key=removed))
        for key in (player, *links):
            announce(store, connection, key)
        return [player, *links]
