"""The hands that one opponent may hold, each with its chance."""

from typing import NamedTuple

import numpy as np

from getaway.jailbreak.bots.kernel.layout import Array

_GOLDEN = (5**0.5 - 1) / 2


class Hands(NamedTuple):
    role: int
    cards: Array
    """A row of card numbers for each hand. Like hands should be neighbours."""
    weights: Array

    def spread(self, start: float, first: int, count: int) -> Array:
        """Rows of an endless list in which each hand comes by its weight, more evenly than by chance."""
        points = (start + _GOLDEN * np.arange(first, first + count)) % 1
        edges = np.cumsum(self.weights)
        return self.cards[np.searchsorted(edges, points * edges[-1])]


ANY = Hands(-1, np.empty((1, 0), np.uint8), np.ones(1))
"""Nothing is known, so all cards are dealt at random."""
