"""Whom each token stands for, remembered so that a move costs no look-up where one process has the database."""

from collections.abc import Awaitable, Callable

from getaway.tables.domain.errors import StorageError
from getaway.tables.domain.players.identity import Identity
from getaway.tables.domain.tokens import Key, key_of

MOST_REMEMBERED = 20_000


class Identities:
    def __init__(self, look_up: Callable[[Key], Awaitable[Identity | None]], shared: bool) -> None:
        self._look_up, self._shared = look_up, shared
        self._known: dict[Key, Identity] = {}
        self._changes = 0

    async def of(self, token: str | None) -> Identity | None:
        """None unless this server gave the token out, and it still holds."""
        if token is None:
            return None
        device, changes = key_of(token), self._changes
        if device in self._known and not self._shared:
            return self._known[device]
        try:
            identity = await self._look_up(device)
        except StorageError:
            if device in self._known:  # While the database is away, tables can still be looked at.
                return self._known[device]
            raise
        if changes != self._changes:
            return await self.of(token)
        self._known.pop(device, None)
        if len(self._known) >= MOST_REMEMBERED:
            self._known.clear()
        if identity:
            self._known[device] = identity
        return identity

    def forget(self, key: Key | None) -> None:
        """The tokens that went by this key, or with None all."""
        self._changes += 1
        self._known = {device: known for device, known in self._known.items() if key not in (None, known.key)}
