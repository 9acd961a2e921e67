"""Fair turns at something scarce: whoever has had it least of late goes next."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from typing import Generic, TypeVar

T = TypeVar("T")

HALF_LIFE = 60.0
"""Seconds after which a turn counts half, so that nobody waits for ever for having had many."""
FORGOTTEN = 10 * HALF_LIFE


class Turns(Generic[T]):
    """Hands out the free things. Among those who have had the same time, the first to ask is served first."""

    def __init__(self, *free: T, clock: Callable[[], float] = time.monotonic) -> None:
        self._free, self._clock = list(free), clock
        self._taken: dict[T, tuple[Hashable, float]] = {}
        self._waiting: dict[asyncio.Future[T], Hashable] = {}
        self._had: dict[Hashable, tuple[float, float]] = {}
        """Seconds as they counted at the end of the last turn, and that moment. The oldest comes first."""

    @property
    def waiting(self) -> int:
        """How many will not be served by what is free."""
        return max(len(self._waiting) - len(self._free), 0)

    @property
    def any_free(self) -> bool:
        return len(self._free) > len(self._waiting)

    async def take(self, owner: Hashable) -> T:
        """The one that was given back last. It must be given back or dropped."""
        turn: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting[turn] = owner
        self._deal_soon()
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled() and not turn.exception():
                self.give(turn.result())
            raise
        finally:
            self._waiting.pop(turn, None)

    @asynccontextmanager
    async def turn(self, owner: Hashable) -> AsyncIterator[T]:
        thing = await self.take(owner)
        try:
            yield thing
        finally:
            self.give(thing)

    def give(self, thing: T) -> None:
        """A new one, or one that was taken."""
        self.drop(thing)
        self._free.append(thing)
        self._deal_soon()

    def drop(self, thing: T) -> None:
        """End a turn, and leave its thing out from now on."""
        if thing in self._taken:
            (owner, began), now = self._taken.pop(thing), self._clock()
            seconds = self._seconds_had(owner, now) + now - began
            self._had.pop(owner, None)
            self._had[owner] = (seconds, now)
            while self._had[oldest := next(iter(self._had))][1] < now - FORGOTTEN:
                del self._had[oldest]

    def refuse_all(self, error: Exception) -> None:
        for turn in self._waiting:
            if not turn.done():
                turn.set_exception(error)

    def _seconds_had(self, owner: Hashable, now: float) -> float:
        seconds, then = self._had.get(owner, (0.0, now))
        return float(seconds * 0.5 ** ((now - then) / HALF_LIFE))

    def _deal_soon(self) -> None:
        """Not at once: whoever has just had a turn may ask again first, and may still be the one who has had least."""
        asyncio.get_running_loop().call_soon(self._deal)

    def _deal(self) -> None:
        now = self._clock()
        while self._free and self._waiting:
            turn = min(self._waiting, key=lambda turn: self._seconds_had(self._waiting[turn], now))
            owner = self._waiting.pop(turn)
            if not turn.done():
                self._taken[self._free[-1]] = (owner, now)
                turn.set_result(self._free.pop())
