"""Reading and writing clubs with their members."""

from datetime import UTC, datetime

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from getaway.tables.domain.clubs.model import Club, Member, not_member
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.tokens import Key
from getaway.tables.storage.schema import club_members, clubs, grants, tables
from getaway.tables.storage.store import Store


def load(store: Store, club_id: str) -> Club:
    with store.database.reading() as connection:
        return read(connection, club_id)


def read(connection: Connection, club_id: str) -> Club:
    row = connection.execute(select(clubs).filter_by(id=club_id)).first() if club_id.isalnum() else None
    if row is None:
        raise not_member()
    members: dict[bool, list[Member]] = {False: [], True: []}
    for one in connection.execute(select(club_members).filter_by(club_id=club_id).order_by(club_members.c.since)):
        members[one.former].append(Member(one.id, one.player, one.name, one.organiser))
    aliases = tuple(row.aliases.items())
    return Club(row.id, row.name, row.invitation, tuple(members[False]), tuple(members[True]), aliases)


def invited_to(store: Store, invitation: str) -> Club:
    with store.database.reading() as connection:
        return read_invited_to(connection, invitation)


def member_of(store: Store, club_id: str, key: Key) -> Member | None:
    query = select(club_members).filter_by(club_id=club_id, player=key, former=False)
    with store.database.reading() as connection:
        row = connection.execute(query).first() if club_id.isalnum() else None
    return Member(row.id, key, row.name, row.organiser) if row else None


def clubs_of(store: Store, key: Key) -> list[Club]:
    """With those that the player has left."""
    with store.database.reading() as connection:
        return read_all_of(connection, key)


def summaries(store: Store, key: Key) -> list[tuple[str, str, int, str]]:
    """Of each club that the player is in: its id, name and number of members, and the player's id there."""
    others = club_members.alias()
    count = select(func.count()).where(others.c.club_id == clubs.c.id, ~others.c.former).scalar_subquery()
    query = select(clubs.c.id, clubs.c.name, count, club_members.c.id).join_from(clubs, club_members)
    with store.database.reading() as connection:
        found = connection.execute(query.filter_by(player=key, former=False).order_by(club_members.c.since))
        return [(club_id, name, size, member_id) for club_id, name, size, member_id in found]


def read_all_of(connection: Connection, key: Key) -> list[Club]:
    ids = connection.scalars(select(club_members.c.club_id).filter_by(player=key).order_by(club_members.c.since))
    return [read(connection, club_id) for club_id in ids.all()]


def read_invited_to(connection: Connection, invitation: str) -> Club:
    club_id = connection.scalar(select(clubs.c.id).filter_by(invitation=invitation)) if invitation.isalnum() else None
    if club_id is None:
        raise Refusal(Reason.BAD_INVITATION, "this invitation is wrong, or has been replaced by a new one")
    return read(connection, club_id)


def club_row(club: Club) -> dict[str, object]:
    """The columns that change."""
    return {"name": club.name, "invitation": club.invitation, "aliases": dict(club.aliases)}


def write(connection: Connection, old: Club, new: Club) -> None:
    """A club without members is deleted, with the tables that only it has kept."""
    if not new.members:
        connection.execute(delete(clubs).filter_by(id=new.id))
        unheld = ~exists().where(grants.c.table_id == tables.c.id)
        connection.execute(delete(tables).where(tables.c.club == new.id, unheld))
        return
    if club_row(old) != club_row(new):
        connection.execute(update(clubs).filter_by(id=new.id).values(club_row(new)))
    stored = _standing(old)
    for member_id in stored.keys() - _standing(new).keys():
        connection.execute(delete(club_members).filter_by(club_id=new.id, id=member_id))
    for member_id, (member, former) in _standing(new).items():
        place = {"club_id": new.id, "id": member_id}
        row = {"player": member.key, "name": member.name, "organiser": member.organiser, "former": former}
        if member_id not in stored:
            connection.execute(insert(club_members), {**place, **row, "since": datetime.now(UTC)})
        elif stored[member_id] != (member, former):
            since = {} if stored[member_id][1] == former else {"since": datetime.now(UTC)}
            connection.execute(update(club_members).filter_by(**place).values(**row, **since))


def _standing(club: Club) -> dict[str, tuple[Member, bool]]:
    """By id, each member and whether they have left."""
    return {one.id: (one, False) for one in club.members} | {one.id: (one, True) for one in club.former}
