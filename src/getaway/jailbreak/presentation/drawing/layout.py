"""Where the roads of a face run on its card. Points are complex numbers, from the card's centre.

Any face can occur in a set, so a small search keeps the roads apart, and makes those that must cross do so steeply and
in separate places. It is the search of the page's roads.js, so that a card looks the same on paper.
"""

from collections.abc import Sequence
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from getaway.jailbreak.rules.cards import Road, roads

Points = NDArray[np.complex128]
Numbers = NDArray[np.float64]

WIDTH, HEIGHT, ROAD_WIDTH = 100, 136, 14
# Each end's place, and the direction into the card.
ENDS: dict[int, tuple[complex, complex]] = {
    1: (-HEIGHT / 2 * 1j, 1j),
    2: (WIDTH / 2 - 27j, -1),
    3: (WIDTH / 2 + 27j, -1),
    4: (HEIGHT / 2 * 1j, -1j),
    5: (-WIDTH / 2 + 27j, 1),
    6: (-WIDTH / 2 - 27j, 1),
}

_SAMPLES = 24
_CLEARANCE = 25
_NUDGES = np.array([complex(x, y) for x in (0, -10, 10, -20, 20, -30, 30) for y in (0, -12, 12, -23, 23)])


class Way(NamedTuple):
    road: Road
    hub: complex
    lines: Points
    """A plain road has one line; any other has one from each end to its hub."""


def inward(end: int, depth: float) -> complex:
    place, direction = ENDS[end]
    return place + direction * depth


def clearance(points: ArrayLike, ways: Sequence[Way]) -> Numbers:
    """How far each point is from the nearest of some roads."""
    others = np.concatenate([[np.inf], *(way.lines.ravel() for way in ways)])
    distances: Numbers = np.abs(np.asarray(points)[..., None] - others).min(axis=-1)
    return distances


@cache
def lay_out(face: str) -> tuple[Way, ...]:
    tries = [_shapes(road) for road in roads(face)]
    ways = [Way(road, hubs[0], lines[0]) for road, (hubs, lines) in zip(roads(face), tries, strict=True)]
    plain_first = sorted(range(len(ways)), key=lambda index: len(ways[index].road.ends) > 2)
    for index in plain_first * 2:
        road, (hubs, lines) = ways[index].road, tries[index]
        if len(road.ends) > 1:
            costs = _crowding(road, hubs, lines, ways[:index] + ways[index + 1 :])
            best = int(np.argmax(costs < costs.min() + 1e-6))
            ways[index] = Way(road, hubs[best], lines[best])
    return tuple(ways)


def barrier_at(way: Way, ways: Sequence[Way]) -> int:
    """Where a stop stands: the index in the road's first line with most room round it."""
    line = way.lines[0]
    if len(way.road.ends) != 2:
        return len(line) - 1
    room = np.minimum(26, clearance(line, [other for other in ways if other is not way]))
    room -= np.abs(np.arange(len(line)) - _SAMPLES / 2) * 0.3
    return 3 + int(np.argmax(room[3:-3]))


def _bezier(controls: Sequence[ArrayLike], samples: int) -> Points:
    share, degree = np.linspace(0, 1, samples + 1), len(controls) - 1
    weights = (comb(degree, k) * share**k * (1 - share) ** (degree - k) for k in range(degree + 1))
    return np.asarray(sum(np.asarray(point)[..., None] * w for point, w in zip(controls, weights, strict=True)))


def _shapes(road: Road) -> tuple[Points, Points]:
    """The road's hub and lines under each nudge."""
    ends = road.ends
    if len(ends) == 2:
        first, last = ends
        reach = max(32, abs(inward(first, 0) - inward(last, 0)) * 0.3)
        line = _bezier([inward(first, 0), inward(first, reach), inward(last, reach), inward(last, 0)], _SAMPLES)
        # Moves the middle, and leaves both ends and their directions.
        bulge = np.sin(np.pi / 2 * np.abs(np.sin(np.linspace(0, np.pi, _SAMPLES + 1))) ** 1.3) ** 2
        lines = line + _NUDGES[:, None] * bulge
        return lines[:, _SAMPLES // 2], lines[:, None]
    if len(ends) == 1:
        hubs, samples = np.array([inward(ends[0], 19)]), 4
    else:
        hubs, samples = sum(inward(end, 42) for end in ends) / len(ends) + _NUDGES, _SAMPLES // 2
    arms = ((place, place + way_in * np.abs(place - hubs) / 2, hubs) for place, way_in in map(ENDS.__getitem__, ends))
    return hubs, np.stack([_bezier(arm, samples) for arm in arms], axis=1)


def _crowding(road: Road, hubs: Points, lines: Points, others: Sequence[Way]) -> Numbers:
    def closeness(distances: Numbers) -> Numbers:
        return np.maximum(0, 1 - distances / _CLEARANCE)

    points = lines[..., 1:]
    nothing = np.zeros(points.shape)
    second, first = np.sort([nothing, nothing, *(closeness(clearance(points, [way])) for way in others)], axis=0)[-2:]
    from_ends = np.minimum(np.abs(points - lines[..., :1]), np.abs(points - lines[..., -1:]))
    along_edge = (np.abs(points.real) > WIDTH / 2 - 12) & (from_ends > 20)
    # Two roads may cross; a third in the same place cannot be followed.
    costs: Numbers = ((first**2 + 8 * first * second + along_edge) * np.abs(np.diff(lines)) / 5).sum(axis=(1, 2))
    for other in others:
        if len(road.ends) > 2:
            costs += 24 * closeness(clearance(hubs, [other]))
        if len(other.road.ends) > 2:
            costs += 24 * closeness(np.abs(lines - other.hub).min(axis=(1, 2)))
    costs += np.abs(_NUDGES) * 0.04
    return costs
