"""What one socket has been told of its table, so that it need be told only what has changed."""

from getaway.tables.domain import patches, views
from getaway.tables.domain.errors import bad_token
from getaway.tables.domain.messages import View
from getaway.tables.domain.model import Table
from getaway.tables.domain.patches import Operation
from getaway.tables.domain.playing import play
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.room import Room


class Feed:
    """Begins with the whole lean view. A patch comes from that viewer's views alone, so it holds no secret."""

    def __init__(self, room: Room, key: Key | None) -> None:
        self._room = room
        self._table, self._key, self._view = room.table, key, room.current(key, lean=True)

    @property
    def view(self) -> View:
        """What the client has, once it has applied every patch."""
        return views.with_history(self._view, self._table, self._table.visible_seats(self._key))

    def advance(self, key: Key | None) -> list[Operation]:
        """The patch from there to the present. It is empty if nothing has changed."""
        room = self._room
        if room.as_of == self._view["as_of"] and key == self._key:
            return []
        table, view = room.table, room.current(key, lean=True)
        if views.history_basis(table, key) == views.history_basis(self._table, self._key):
            patch = self._to(table, view)
        else:
            patch = patches.between(self.view, room.view(key, lean=True))
        self._table, self._key, self._view = table, key, view
        return patch

    def preview(self, moves: list[str]) -> list[Operation]:
        """The patch from there to the view as it would be after these moves. It does not count as told."""
        if (key := self._key) is None:
            raise bad_token()
        after, visible = play.preview(self._table, key, moves), self._table.visible_seats(key)
        return self._to(
            after, views.position(after, key, self._room.presence, play.acts_for(after, key), visible, True)
        )

    def _to(self, table: Table, view: View) -> list[Operation]:
        """For a table whose history goes on from the client's. That is never looked at again, however long it is."""
        told, visible = len(self._table.log), self._table.visible_seats(self._key)
        return [
            *patches.between(self._view, view),
            *patches.appending("/moves", table.moves_seen_by(visible, told)),
            *patches.appending("/log", views.log(table, told)),
        ]
