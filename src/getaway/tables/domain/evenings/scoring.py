"""Points by play, as in duplicate bridge: a seat is compared with the same seat at the round's other tables."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from getaway.tables.domain.evenings.model import Evening, Result, Sitting

TOP, AVERAGE = 100, 50


class Standing(NamedTuple):
    member: str
    rank: int
    """Equal totals share one."""
    total: int
    points: list[int | None]
    """For each round that has begun. None where they sat out, or it has no result yet."""


def points_of_round(sittings: Sequence[Sitting]) -> list[list[int]]:
    """For each table, those of its seats; none for a table without a result."""
    finished = [sitting.results for sitting in sittings if sitting.results]
    fields = [sorted(result.margin for result in like_seats) for like_seats in zip(*finished, strict=True)]
    return [[_points(result, fields[seat]) for seat, result in enumerate(sitting.results)] for sitting in sittings]


def _points(result: Result, field: list[int]) -> int:
    """The share of the other tables that the seat did better than, a tie counting half. `field` has its own too."""
    if len(field) == 1:  # With no other table the game itself decides, as if another had drawn.
        field = sorted([0, *field])
    halves, others = bisect_left(field, result.margin) + bisect_right(field, result.margin) - 1, len(field) - 1
    points = (TOP * halves + others) // (2 * others)
    return min(points, AVERAGE) if result.by_bot else points


def standings(evening: Evening) -> list[Standing]:
    """Of everyone who has been seated, best first."""
    earned: dict[str, list[int | None]] = defaultdict(lambda: [None] * len(evening.rounds))
    for number, sittings in enumerate(evening.rounds):
        for sitting, points in zip(sittings, points_of_round(sittings), strict=True):
            for seat, member in enumerate(sitting.party):
                if member:
                    earned[member][number] = points[seat] if points else None
    totals = {member: sum(filter(None, points)) for member, points in earned.items()}
    order = sorted(totals.values())
    ranked = (
        Standing(member, len(order) - bisect_right(order, total) + 1, total, earned[member])
        for member, total in totals.items()
    )
    return sorted(ranked, key=lambda standing: (standing.rank, standing.member))
