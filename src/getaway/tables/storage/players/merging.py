"""Two players become one. The tables change hands in the database, without a replay, however many they are."""

from typing import NamedTuple

from sqlalchemy import Connection, Select, Table, delete, exists, func, intersect, select, update

from getaway.tables.domain import seals
from getaway.tables.domain.model import Status
from getaway.tables.domain.players import profile
from getaway.tables.domain.players.messages import CodeOwner
from getaway.tables.domain.tokens import Key
from getaway.tables.storage import climbs, outcomes, schema
from getaway.tables.storage.players import codes, devices, memberships, own_sets, profiles
from getaway.tables.storage.schema import former_grants, grants, tables, tokens
from getaway.tables.storage.store import Store


class Merged(NamedTuple):
    keys: tuple[Key, ...] = ()
    """That of the player who has joined the other, if there was one."""
    tables: tuple[str, ...] = ()
    clubs: tuple[str, ...] = ()


def describe_owner(store: Store, owner: Key, asking: Key | None) -> CodeOwner:
    together = len(unended_together(store, owner, asking)) if asking else 0
    games = select(func.count(grants.c.table_id.distinct())).where(grants.c.key == owner)
    with store.database.reading() as connection:
        return {
            "name": profiles.read(connection, owner).name,
            "games": connection.execute(games).scalar_one(),
            "devices": [device["name"] for device in devices.listed(connection, owner)],
            "yours": owner == asking,
            "running_together": together,
        }


def unended_together(store: Store, one: Key, other: Key) -> list[str]:
    unended = tables.c.status.in_([Status.WAITING.value, Status.PLAYING.value])
    with store.database.reading() as connection:
        return [] if one == other else list(connection.scalars(_together(one, other).where(unended)))


def require_mergeable(store: Store, one: Key, other: Key) -> None:
    if one != other:
        with store.database.reading() as connection:
            _require_no_sealed_seat(connection, one, other)


def join(store: Store, code: str, device: Key, is_new: bool) -> Merged:
    """Make a device one of the code's owner, together with the whole player that it was."""
    with devices.in_turn(store) as connection:
        target = codes.use(store, connection, code)
        if is_new:
            devices.add(connection, device, target)
            return Merged()
        source = devices.player_of(connection, device)
        if source == target:
            return Merged()
        _require_no_sealed_seat(connection, source, target)
        met = connection.scalar(_together(source, target).limit(1)) is not None
        both = profile.merged(profiles.read(connection, target), profiles.read(connection, source), met)
        profiles.write(connection, target, both)
        connection.execute(delete(schema.profiles).filter_by(player=source))
        own_sets.hand_over(connection, source, target)
        climbs.hand_over(store.database, connection, source, target)
        clubs = memberships.hand_over(connection, source, target)
        changed = store.touch(connection, tables.c.id.in_(_tables_of(source)))
        shared = connection.scalars(intersect(_tables_of(source), _tables_of(target))).all()
        for held in (grants, former_grants):
            _hand_over(connection, held, source, target)
        outcomes.note_stored(store.database, connection, shared)
        for owned in (schema.codes, tokens):
            connection.execute(update(owned).filter_by(player=source).values(player=target))
        connection.execute(delete(tokens).filter_by(key=source, player=None))
        devices.announce(store, connection, source)
        return Merged((source,), tuple(changed), tuple(clubs))


def _tables_of(player: Key) -> Select[str]:
    return select(grants.c.table_id).filter_by(key=player)


def _require_no_sealed_seat(connection: Connection, *players: Key) -> None:
    """Each of two merged players would see the other's table."""
    if connection.scalar(select(tables.c.id).join(grants).where(tables.c.sealed, grants.c.key.in_(players)).limit(1)):
        raise seals.sealed()


def _together(one: Key, other: Key) -> Select[str]:
    """The tables at which the two are different members."""
    own, others = grants.alias(), grants.alias()
    query = select(tables.c.id).distinct().join(own).join(others, others.c.table_id == tables.c.id)
    return query.where(own.c.key == one, others.c.key == other, own.c.member != others.c.member)


def _hand_over(connection: Connection, held: Table, source: Key, target: Key) -> None:
    same = held.alias()
    has_it = exists().where(same.c.table_id == held.c.table_id, same.c.member == held.c.member, same.c.key == target)
    connection.execute(delete(held).where(held.c.key == source, has_it))
    connection.execute(update(held).filter_by(key=source).values(key=target))
