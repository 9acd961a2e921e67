"""Deleting a player: a few tables at a time, so that no move waits long, and then the rest."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, CompoundSelect, Connection, and_, delete, exists, or_, select, union_all, update

from getaway.tables.domain.model import Status
from getaway.tables.domain.tokens import Key
from getaway.tables.storage import outcomes
from getaway.tables.storage.players import devices
from getaway.tables.storage.schema import chat, former_grants, grants, tables, tokens
from getaway.tables.storage.store import DELETED_AT_ONCE, Store

SHARED_AT_ONCE = 10
"""Taking a name out of a table that others keep is slower than deleting one."""


def tables_with_traces(store: Store, player: Key) -> list[str]:
    """Those that the player keeps, and those that they have given up while others keep them."""
    with store.database.reading() as connection:
        return sorted(set(connection.scalars(_places(player))))


def tables_to_leave(store: Store, player: Key) -> list[str]:
    """Those that have not ended, unless another player has the same seats by a private link."""
    unended = tables.c.status.in_([Status.WAITING.value, Status.PLAYING.value])
    query = (
        select(tables.c.id, grants.c.member)
        .join(grants)
        .where(grants.c.key == player, grants.c.closed.is_(None), unended)
    )
    with store.database.reading() as connection:
        found = connection.execute(query).all()
        return sorted({table for table, member in found if member not in _held_by_others(connection, table, player)})


def erase_some(store: Store, device: Key) -> list[str]:
    """Returns the tables that changed. Once there are none, the player goes too."""
    with devices.changing(store, device) as (connection, player):
        places = connection.execute(_places(player).limit(DELETED_AT_ONCE)).all()
        if not places:
            own = select(tokens.c.key).where(or_(tokens.c.player == player, tokens.c.key == player))
            keys = connection.scalars(own).all()
            connection.execute(update(tokens).where(tokens.c.maker.in_(keys)).values(maker=None))
            connection.execute(delete(tokens).where(tokens.c.key.in_(keys)))
            devices.announce(store, connection, player)
            return []
        shared = _kept_by_others(connection, player, [table_id for table_id, _ in places])
        later = shared[SHARED_AT_ONCE:]
        changed = store.touch(
            connection, tables.c.id.in_([table_id for table_id, _ in places if table_id not in later])
        )
        # Asked again, now that the tables are locked.
        shared = _kept_by_others(connection, player, changed)
        for table_id, member in places:
            if table_id in shared:
                _erase_member(connection, table_id, player, member)
        connection.execute(delete(grants).where(grants.c.table_id.in_(set(changed).difference(shared))))
        held = exists().where(grants.c.table_id == tables.c.id)
        connection.execute(delete(tables).where(tables.c.id.in_(changed), ~held, ~_in_others_standings(player)))
        outcomes.note_stored(store.database, connection, shared)
        return changed


def _places(player: Key) -> CompoundSelect[str, int]:
    return union_all(
        *(select(held.c.table_id, held.c.member).filter_by(key=player) for held in (grants, former_grants))
    )


def _kept_by_others(connection: Connection, player: Key, table_ids: Collection[str]) -> list[str]:
    held = exists().where(grants.c.table_id == tables.c.id, grants.c.key != player)
    query = select(tables.c.id).where(tables.c.id.in_(table_ids), or_(held, _in_others_standings(player)))
    return list(connection.scalars(query))


def _in_others_standings(player: Key) -> ColumnElement[bool]:
    """A club's game counts for its other players also after they have given the table up."""
    given_up = exists().where(former_grants.c.table_id == tables.c.id, former_grants.c.key != player)
    return and_(tables.c.club.is_not(None), tables.c.status == Status.OVER.value, given_up)


def _held_by_others(connection: Connection, table_id: str, player: Key) -> Collection[int]:
    query = select(grants.c.member).join(tokens).where(grants.c.table_id == table_id, grants.c.key != player)
    return connection.scalars(query.where(~tokens.c.link)).all()


def _erase_member(connection: Connection, table_id: str, player: Key, member: int) -> None:
    place = {"table_id": table_id, "member": member}
    connection.execute(delete(former_grants).filter_by(**place, key=player))
    connection.execute(delete(grants).filter_by(**place, key=player))
    if member not in _held_by_others(connection, table_id, player):
        links = connection.scalars(delete(grants).filter_by(**place).returning(grants.c.key)).all()
        connection.execute(delete(tokens).where(tokens.c.key.in_(links), ~exists().where(grants.c.key == tokens.c.key)))
    setup = connection.execute(select(tables.c.setup).filter_by(id=table_id)).scalar_one()
    own = [seat for seat in setup["seats"] if seat["member"] == member]
    # The lines of an older release have no member, and their seat may have changed in the waiting room.
    named = chat.c.name.in_([seat["name"] for seat in own if seat["name"]])
    seated = chat.c.seat.in_([number for number, seat in enumerate(setup["seats"], 1) if seat["member"] == member])
    others = [seat["name"] for seat in setup["seats"] if seat["member"] != member and seat["name"]]
    older = and_(chat.c.member.is_(None), or_(named, seated & or_(chat.c.name.is_(None), chat.c.name.not_in(others))))
    connection.execute(delete(chat).where(chat.c.table_id == table_id, or_(chat.c.member == member, older)))
    for seat in own:
        seat["name"] = None
    connection.execute(update(tables).filter_by(id=table_id).values(setup=setup))
