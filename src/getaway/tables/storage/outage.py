"""An outage of the database fails every request, each in its own words. The log gets one error, and one all-clear."""

import logging
import threading
import time

logger = logging.getLogger(__name__)


class Outage:
    """It lasts from the first failure until every use that failed works again. Any thread may report."""

    def __init__(self) -> None:
        self._failing: set[str] = set()
        self._ended = float("-inf")
        self._lock = threading.Lock()

    def failed(self, use: str, began: float, cause: str) -> None:
        """What began before the last outage had ended belongs to that one."""
        with self._lock:
            if began >= self._ended:
                if not self._failing:
                    logger.error("The database failed: %s", cause)
                self._failing.add(use)

    def worked(self, use: str) -> None:
        """`use` is what can be done to the database, such as "read"."""
        if use in self._failing:
            with self._lock:
                self._end({use}, f"The database can be {use} again.")

    def reconnected(self) -> None:
        with self._lock:
            self._end(set(self._failing), "The database is back.")

    def _end(self, uses: set[str], message: str) -> None:
        if self._failing and self._failing <= uses:
            self._ended = time.monotonic()
            logger.warning(message)
        self._failing -= uses
