"""A player's own sets. A change names the version that it follows, so that no device overwrites another's unseen."""

import json
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, func, insert, select, update

from getaway.messages import SetData
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.players.messages import OwnSet
from getaway.tables.domain.tokens import Key, digest
from getaway.tables.storage.players import devices
from getaway.tables.storage.schema import own_sets
from getaway.tables.storage.store import Store

MAX_SETS = 200


def of(store: Store, player: Key) -> list[OwnSet]:
    """Oldest first."""
    query = select(own_sets).filter_by(player=player).order_by(own_sets.c.created)
    with store.database.reading() as connection:
        return [_message(row.id, row.content, row.valid) for row in connection.execute(query)]


def save(store: Store, device: Key, set_id: str, data: SetData, valid: bool, version: str | None) -> OwnSet:
    """A set that another device has deleted meanwhile comes back."""
    content = json.dumps(data, separators=(",", ":"))
    with devices.changing(store, device) as (connection, player):
        which = {"player": player, "id": set_id}
        stored = connection.scalar(select(own_sets.c.content).filter_by(**which))
        if stored is None:
            if connection.execute(select(func.count()).where(own_sets.c.player == player)).scalar_one() >= MAX_SETS:
                raise Refusal(Reason.INVALID, f"a player can keep {MAX_SETS} sets", max=MAX_SETS)
            row = {**which, "content": content, "valid": valid, "created": datetime.now(UTC)}
            connection.execute(insert(own_sets), row)
        elif stored != content:
            _require_version(stored, version)
            connection.execute(update(own_sets).filter_by(**which).values(content=content, valid=valid))
    return _message(set_id, content, valid)


def remove(store: Store, device: Key, set_id: str, version: str | None) -> None:
    with devices.changing(store, device) as (connection, player):
        stored = connection.scalar(select(own_sets.c.content).filter_by(player=player, id=set_id))
        if stored is not None and version is not None:
            _require_version(stored, version)
        connection.execute(delete(own_sets).filter_by(player=player, id=set_id))


def hand_over(connection: Connection, source: Key, target: Key) -> None:
    """Of two different sets with one id, both are kept."""
    kept = {row.id: row.content for row in connection.execute(select(own_sets).filter_by(player=target))}
    for row in connection.execute(select(own_sets).filter_by(player=source)).mappings().all():
        if kept.get(row["id"]) != row["content"]:
            set_id = digest(source, row["id"]) if row["id"] in kept else row["id"]
            connection.execute(update(own_sets).filter_by(player=source, id=row["id"]).values(player=target, id=set_id))
    connection.execute(delete(own_sets).filter_by(player=source))


def _require_version(stored: str, version: str | None) -> None:
    if version != digest(stored):
        raise Refusal(Reason.STALE, "this set has been changed on another device")


def _message(set_id: str, content: str, valid: bool) -> OwnSet:
    return {"id": set_id, "set": json.loads(content), "version": digest(content), "valid": valid}
