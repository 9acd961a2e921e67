"""Who may see a club's table: whoever holds a seat there and, unless it is sealed, the club's members."""

from getaway.tables.domain import seals
from getaway.tables.domain.clubs.model import not_member
from getaway.tables.domain.model import Table
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.storage.clubs import members


async def has_entry(hall: Hall, table: Table, key: Key | None) -> bool:
    """Whatever its seal says."""
    if table.club is None or table.members(key):
        return True
    return key is not None and await hall.read(members.member_of, hall.store, table.club, key) is not None


async def require_entry(hall: Hall, table: Table, key: Key | None) -> None:
    if not await has_entry(hall, table, key):
        raise not_member()
    seals.require_seat(table, key)


class Entry:
    """An open socket's right to a table. It is looked up again only when its key or its seat may have changed."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._checked: tuple[Key | None, bool] | None = None

    def doubt(self) -> None:
        self._checked = None

    async def require(self, table: Table, key: Key | None) -> None:
        if table.club and self._checked != (now := (key, bool(table.members(key)))):
            await require_entry(self._hall, table, key)
            self._checked = now
