"""How much one household may ask of one process. The figures are far above what a club behind one address needs."""

import logging
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from getaway.tables.domain.errors import Reason, Refusal
from getaway.web.http.clients import Client, Networks, is_in

TIDY_SECONDS = 60.0

logger = logging.getLogger(__name__)


class Rate(NamedTuple):
    """So many at once, and from then on so many a second."""

    what: str
    burst: int
    per_second: float


class Cap(NamedTuple):
    what: str
    each: int
    in_all: int


REQUESTS = Rate("requests", 3000, 300)
MOVES = Rate("moves", 1000, 100)
NEW_TABLES = Rate("new tables", 200, 1 / 6)
SOCKETS = Cap("open sockets", 200, 10_000)
UNANSWERED = Cap("requests at once", 100, 2000)


class Limits:
    def __init__(self, exempt: Networks = (), clock: Callable[[], float] = time.monotonic) -> None:
        self._exempt, self._clock = exempt, clock
        # For each rate and household, the time at which its allowance will be whole again.
        self._whole_at: dict[tuple[Rate, str], float] = {}
        self._held: dict[Cap, Counter[str]] = {}
        self._totals: Counter[Cap] = Counter()
        self._told: set[tuple[str, str]] = set()
        self._tidied = clock()

    def spend(self, rate: Rate, client: Client) -> None:
        if is_in(client.address, self._exempt):
            return
        now, account = self._clock(), (rate, client.household)
        if now - self._tidied > TIDY_SECONDS:
            self._whole_at = {other: whole_at for other, whole_at in self._whole_at.items() if whole_at > now}
            self._told, self._tidied = set(), now
        whole_at = max(self._whole_at.get(account, now), now) + 1 / rate.per_second
        if (early := whole_at - now - rate.burst / rate.per_second) > 1e-6:
            self._tell(rate.what, client)
            seconds = math.ceil(early)
            message = f"too many {rate.what} from your address; try again in {seconds} s"
            raise Refusal(Reason.TOO_FAST, message, seconds=seconds)
        self._whole_at[account] = whole_at

    @contextmanager
    def hold(self, cap: Cap, client: Client) -> Iterator[None]:
        held, household = self._held.setdefault(cap, Counter()), client.household
        if held[household] >= cap.each and not is_in(client.address, self._exempt):
            self._tell(cap.what, client)
            raise Refusal(Reason.TOO_MANY, f"one address may have {cap.each} {cap.what}", max=cap.each)
        if self._totals[cap] >= cap.in_all:
            self._tell(f"{cap.what} in all", client)
            raise Refusal(Reason.TOO_MANY, f"the server is full, with {cap.in_all} {cap.what}", max=cap.in_all)
        held[household] += 1
        self._totals[cap] += 1
        try:
            yield
        finally:
            self._totals[cap] -= 1
            held[household] -= 1
            if not held[household]:
                del held[household]

    def _tell(self, what: str, client: Client) -> None:
        """Once a minute at most."""
        if (what, client.household) not in self._told:
            self._told.add((what, client.household))
            logger.warning("Refused %s: too many %s.", client.household, what)
