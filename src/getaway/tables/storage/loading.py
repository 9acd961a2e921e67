"""Turning a table's rows into its game, a little at a time, so that a long match holds nobody up."""

import logging
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from getaway.core.errors import GetawayError
from getaway.core.protocol import Json
from getaway.tables.domain.errors import StorageError
from getaway.tables.domain.model import Table, extended, first_position, told_entry
from getaway.tables.storage import checkpoints, rows

STEP_SECONDS = 0.003
REPLAYED_AT_ONCE = 10

logger = logging.getLogger(__name__)


class Loading:
    """`table` is whole once it is `done`."""

    def __init__(self, table: Table, moves: Sequence[Sequence[Any]] = (), stored: Sequence[Sequence[Any]] = ()) -> None:
        """`moves` and the `stored` checkpoints, each a number and a content, are those that follow the table's log."""
        self.table = table
        self._moves, self._stored = deque(moves), deque(stored)
        self._is_fresh = not table.log
        self.unstored: list[Json] = []
        """The rows of the checkpoints that it had to make itself."""

    @property
    def done(self) -> bool:
        return not self._moves

    def step(self) -> None:
        until = time.perf_counter() + STEP_SECONDS
        try:
            while self._moves:
                if not self._restore():
                    self._replay()
                if time.perf_counter() > until:
                    break
        except GetawayError as error:
            logger.error("Table %s does not replay: %s", self.table.id, error)
            raise StorageError("this table's stored game is damaged") from error

    def _restore(self) -> bool:
        """Go on to the next checkpoint, if there is one that fits."""
        if not self._stored:
            return False
        table, (number, content) = self.table, self._stored.popleft()
        found = checkpoints.read(content, first_position(table))
        if not found or not number - len(table.log) == len(found[1]) <= len(self._moves):
            self._stored.clear()
            return False
        state, events = found
        made = (rows.read_move(table.kind, self._moves.popleft()) for _ in events)
        *entries, last = (told_entry(table.kind, state.players, *pair) for pair in zip(made, events, strict=True))
        self.table = replace(table, state=state, log=(*table.log, *entries, last._replace(checkpoint=state)))
        return True

    def _replay(self) -> None:
        known, some = len(self.table.log), range(min(REPLAYED_AT_ONCE, len(self._moves)))
        self.table = extended(self.table, [rows.read_move(self.table.kind, self._moves.popleft()) for _ in some])
        if self._is_fresh:
            self.unstored += checkpoints.rows_after(self.table, known)
