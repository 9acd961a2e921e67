"""Makes a deck smaller and keeps its mix."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from getaway.jailbreak.rules.cards import kinds_of_road

Key = TypeVar("Key")


def thinned(counts: Mapping[str, int], size: int) -> dict[str, int]:
    """So many cards of a larger deck.

    Plain cards, junctions, dead ends and stops each keep their share first, since a rare card would be rounded away.
    """
    kinds = Counter(kinds_of_road(face) for face in Counter(counts).elements())
    kept: dict[str, int] = {}
    for kind, share in _shares(kinds, size).items():
        kept |= _shares({face: count for face, count in counts.items() if kinds_of_road(face) == kind}, share)
    return {face: kept[face] for face in counts if kept[face]}


def _shares(counts: Mapping[Key, int], size: int) -> dict[Key, int]:
    """Whole numbers in the same proportions that add up to `size`: the largest remainders are rounded up."""
    total = sum(counts.values())
    shares = {key: count * size // total for key, count in counts.items()}
    for key in sorted(counts, key=lambda key: -(counts[key] * size % total))[: size - sum(shares.values())]:
        shares[key] += 1
    return shares
