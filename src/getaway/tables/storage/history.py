"""One player's past games, found through the indexes of their grants. Each function blocks."""

from collections.abc import Collection
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import and_, bindparam, exists, func, select

from getaway.tables.domain.model import Status
from getaway.tables.domain.outcomes import Part
from getaway.tables.domain.tokens import Key
from getaway.tables.storage.rows import in_utc, part_text, read_part
from getaway.tables.storage.schema import grants, reviews, tables
from getaway.tables.storage.store import Store

_own, _earlier = grants.c.key == bindparam("key"), grants.alias()
_COUNT_PARTS = select(grants.c.part, func.count()).where(_own, grants.c.part.is_not(None)).group_by(grants.c.part)
# The concatenation keeps SQLite from using the index of parts, after which it would have to sort them all.
_LATEST = (
    select(grants.c.table_id, grants.c.closed, grants.c.part)
    .where(_own, grants.c.closed.is_not(None), grants.c.part.concat("").in_(bindparam("parts")))
    .order_by(grants.c.closed.desc())
    .limit(bindparam("most"))
)
_daily = and_(_own, grants.c.game == bindparam("game"))
_TRY = (
    select(tables.c.id, tables.c.status)
    .join(grants)
    .where(_daily, grants.c.day == bindparam("day"))
    .order_by(tables.c.created)
    .limit(1)
)
_finished = select(grants.c.day).where(_daily, grants.c.day <= bindparam("day"), grants.c.part.is_not(None))
_LAST_DAY = _finished.order_by(grants.c.day.desc()).limit(1)
_FIRST_DAY_IN_A_ROW = _LAST_DAY.where(
    ~exists().where(
        _earlier.c.key == grants.c.key,
        _earlier.c.game == grants.c.game,
        _earlier.c.day == grants.c.day - 1,
        _earlier.c.part.is_not(None),
    )
)


class Finished(NamedTuple):
    table: str
    updated: datetime
    part: Part
    reviewed: int | None
    """The table's count of corrections, if its present log has a review."""


class Daily(NamedTuple):
    table: str | None = None
    status: Status | None = None
    streak: int = 0
    """Days in a row up to today or, since today's game can still be played, up to yesterday."""


def daily(store: Store, game: str, key: Key, today: date) -> Daily:
    """Pairing and private links can bring a player several tries of one day. The one that was begun first counts."""
    which = {"key": key, "game": game, "day": today.toordinal()}
    with store.database.reading() as connection:
        mine, last = connection.execute(_TRY, which).first(), connection.scalar(_LAST_DAY, which)
        running = last is not None and last >= today.toordinal() - 1
        streak = last - connection.scalar(_FIRST_DAY_IN_A_ROW, which) + 1 if running else 0
    return Daily(mine.id, Status(mine.status), streak) if mine else Daily(streak=streak)


def parts(store: Store, key: Key) -> dict[Part, int]:
    """How many finished games the player has of each kind."""
    with store.database.reading() as connection:
        return {read_part(part): count for part, count in connection.execute(_COUNT_PARTS, {"key": key})}


def latest(store: Store, key: Key, among: Collection[Part], most: int) -> list[Finished]:
    """The last games of those kinds, oldest first."""
    if not most:
        return []
    which = {"key": key, "parts": [part_text(part) for part in among], "most": most}
    with store.database.reading() as connection:
        found = connection.execute(_LATEST, which).all()
        query = select(reviews.c.table_id, reviews.c.corrections, tables.c.setup).join(tables)
        reviewed = {
            table_id: corrections
            for table_id, corrections, setup in connection.execute(
                query.where(reviews.c.table_id.in_([row.table_id for row in found]))
            )
            if corrections == setup.get("corrections", 0)
        }
    return [
        Finished(table_id, in_utc(closed), read_part(part), reviewed.get(table_id))
        for table_id, closed, part in reversed(found)
    ]
