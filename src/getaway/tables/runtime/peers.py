"""The other processes on a shared database: which of them live, and whose sockets they hold.

Each numbers what it says. Whoever meets a stranger or a gap calls the roll, and all then tell their sockets anew. So a
lost message, a lost connection and a new process are mended in one way. A stored change is announced by the store, in
its own transaction, and has no number.
"""

import asyncio
import json
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from getaway.tables.domain.errors import StorageError
from getaway.tables.domain.tokens import Key
from getaway.tables.storage.players.devices import PLAYER_CHANGED
from getaway.tables.storage.store import CHANGED

BEAT_SECONDS = 1.0
SILENCE_SECONDS = 5.0
HIDDEN = " hidden"
"""After a table's id, it names the count of those sockets whose tabs are hidden."""

Sockets = Counter[Key | None]

logger = logging.getLogger(__name__)


class Audience(Protocol):
    def table_changed(self, table_id: str, version: int, here: bool) -> None: ...
    def player_changed(self, key: Key | None) -> None: ...
    def presence_changed(self, table_id: str) -> None: ...
    def bot_proposed(self, table_id: str, moment: tuple[int, int], move: str) -> None: ...
    def club_changed(self, club_id: str | None, topic: str | None) -> None: ...
    def touch_lost(self) -> None:
        """Changes may have been missed, or bot turns been left without a process."""


@dataclass
class _Peer:
    said: int
    heard_at: float = 0.0
    sockets: dict[str, Sockets] = field(default_factory=dict)


class Peers:
    audience: Audience
    """Set by whoever passes messages to `hear`."""

    def __init__(self, process: str, send: Callable[[list[str]], Awaitable[None]]) -> None:
        self._process, self._send = process, send
        self._others: dict[str, _Peer] = {}
        self._own: dict[str, Sockets] = {}
        self._said = 0
        self._outbox: list[str] = []
        self._running = False
        self._more_to_say = asyncio.Event()

    def lives(self, process: str) -> bool:
        return process == self._process or process in self._others

    def sockets_at(self, table_id: str) -> Sockets:
        """Those that the others hold."""
        return sum((peer.sockets[table_id] for peer in self._others.values() if table_id in peer.sockets), Sockets())

    def everyone_at(self, table_id: str) -> Sockets:
        """With this process's own."""
        return self.sockets_at(table_id) + self._own.get(table_id, Sockets())

    def count_socket(self, table_id: str, key: Key | None, change: int) -> None:
        count = self._own.get(table_id, Sockets())[key] + change
        _set_count(self._own, table_id, key, count)
        self._say("sockets", table_id, key, count)

    def count_hidden(self, table_id: str, key: Key | None, change: int) -> None:
        """Of the sockets that are counted already."""
        self.count_socket(table_id + HIDDEN, key, change)

    def looking_at(self, table_id: str) -> Sockets:
        return self.sockets_at(table_id) - self.sockets_at(table_id + HIDDEN)

    def propose(self, table_id: str, moment: tuple[int, int], move: str) -> None:
        self._say("proposal", table_id, moment, move)

    def stir_club(self, club_id: str | None, topic: str) -> None:
        self._say("club", club_id, topic)

    async def run(self) -> None:
        self._running = True
        try:
            while True:
                for process, peer in list(self._others.items()):
                    if time.monotonic() - peer.heard_at > SILENCE_SECONDS:
                        logger.warning("Process %s has fallen silent; its bots' turns are taken over.", process)
                        self._drop(process)
                if not self._outbox:
                    self._say("beat")
                await self._flush()
                with suppress(TimeoutError):
                    async with asyncio.timeout(BEAT_SECONDS):
                        await self._more_to_say.wait()
        finally:
            self._say("bye")
            await self._flush()

    def hear(self, message: str | None) -> None:
        if message is None:
            self._say("roll call")
            self.audience.player_changed(None)
            self.audience.touch_lost()
            return
        try:
            process, kind, *facts = json.loads(message)
            if kind == CHANGED:
                self.audience.table_changed(facts[0], facts[1], process == self._process)
            elif kind == PLAYER_CHANGED:
                self.audience.player_changed(facts[0])
            elif process != self._process:
                self._follow(process, kind, facts[0], facts[1:])
        except (ValueError, TypeError, IndexError):
            logger.warning("A message on the database's channel is not from this release of Getaway.")

    def _follow(self, process: str, kind: str, number: int, facts: list[Any]) -> None:
        peer = self._others.get(process)
        if peer is None:
            logger.info("Process %s shares the database.", process)
            peer = self._others[process] = _Peer(said=-1)
        if number != peer.said + 1 and kind != "anew":
            self._say("roll call")
            self.audience.club_changed(None, None)
        peer.said, peer.heard_at = number, time.monotonic()
        match kind:
            case "sockets":
                _set_count(peer.sockets, *facts)
                self.audience.presence_changed(facts[0])
            case "proposal":
                self.audience.bot_proposed(facts[0], tuple(facts[1]), facts[2])
            case "club":
                self.audience.club_changed(*facts)
            case "roll call":
                self._say("anew")
                for table_id, sockets in self._own.items():
                    for key, count in sockets.items():
                        self._say("sockets", table_id, key, count)
            case "anew":
                self._clear(peer)
            case "bye":
                logger.info("Process %s has stopped.", process)
                self._drop(process)

    def _drop(self, process: str) -> None:
        self._clear(self._others.pop(process))
        self.audience.touch_lost()

    def _clear(self, peer: _Peer) -> None:
        tables, peer.sockets = peer.sockets, {}
        for table_id in tables:
            self.audience.presence_changed(table_id)

    def _say(self, kind: str, *facts: object) -> None:
        if self._running:
            self._said += 1
            self._outbox.append(json.dumps([self._process, kind, self._said, *facts]))
            self._more_to_say.set()

    async def _flush(self) -> None:
        messages, self._outbox = self._outbox, []
        self._more_to_say.clear()
        with suppress(StorageError):  # The gap in the numbers will mend it.
            await self._send(messages)


def _set_count(tables: dict[str, Sockets], table_id: str, key: Key | None, count: int) -> None:
    sockets = tables.setdefault(table_id, Sockets())
    sockets[key] = count
    if not count:
        del sockets[key]
    if not sockets:
        del tables[table_id]
