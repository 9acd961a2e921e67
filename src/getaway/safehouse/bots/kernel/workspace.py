"""The scratch memory that one thread searches in."""

import threading
from typing import Any

import numpy as np

from getaway.safehouse.bots.kernel.cache import CACHE
from getaway.safehouse.bots.kernel.layout import DICE, MOST_MOVES, POSITION, PURSUER, RANDOM, Record, new_record
from getaway.safehouse.bots.kernel.network import GLANCE
from getaway.safehouse.bots.kernel.options import OPTIONS
from getaway.safehouse.bots.kernel.survey import SURVEY
from getaway.safehouse.bots.kernel.writing import PLANS


def _on_cache_lines(**parts: np.dtype[Any]) -> np.dtype[Any]:
    offsets = np.cumsum([0] + [-(-part.itemsize // 64) * 64 for part in parts.values()]).tolist()
    return np.dtype({"names": [*parts], "formats": [*parts.values()], "offsets": offsets[:-1], "itemsize": offsets[-1]})


_WORK = _on_cache_lines(
    plans=PLANS,
    options=OPTIONS,
    survey=SURVEY,
    cache=CACHE,
    glance=GLANCE,
    faces=np.dtype(("i8", (2, PURSUER, DICE))),
    afresh=np.dtype("f8"),  # the chance to win had this turn begun with one reroll fewer; 0 if unknown
)


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.work = new_record(_WORK)
        self.stages = np.zeros(3, POSITION)  # a position, a sample of its dice, and a sample of a reroll of those
        self.rng = new_record(RANDOM)
        self.moves = np.zeros(MOST_MOVES, np.int64)
        self._network: Record = None
        self._board: Record = None

    @property
    def work_done(self) -> int:
        """A count of all that this thread has searched."""
        return int(self.work["cache"]["work"])

    def clear(self) -> None:
        """Forget what was worked out for other weights or another set."""
        self.work["cache"]["key"] = -1
        self.work["plans"]["digest"] = 0
        self._network = self._board = None

    def prepare(self, network: Record, board: Record) -> None:
        """Keep what was worked out if these are the records used last. They must not change meanwhile."""
        if network is not self._network or board is not self._board:
            self.clear()
            self._network, self._board = network, board


workspace = _Workspace()
