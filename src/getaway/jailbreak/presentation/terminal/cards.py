"""Lays out a card's roads on a small grid of characters, so that any face can be followed by eye."""

from functools import cache
from heapq import heappop, heappush
from itertools import pairwise, permutations

from getaway.jailbreak.rules.cards import Road, roads

WIDTH, HEIGHT = 7, 5
UP, RIGHT, DOWN, LEFT = (0, -1), (1, 0), (0, 1), (-1, 0)
STOP, DEAD_END = "X", "■"

Point = tuple[int, int]
Shape = dict[Point, frozenset[Point]]
"""A road: at each of its points, the directions in which it goes on."""

# For each end: its point, and the direction in which it leaves the card.
PORTS = {
    1: ((3, 0), UP),
    2: ((6, 1), RIGHT),
    3: ((6, 3), RIGHT),
    4: ((3, 4), DOWN),
    5: ((0, 3), LEFT),
    6: ((0, 1), LEFT),
}
LINES = {
    frozenset(directions): sign
    for sign, directions in {
        "│": (UP, DOWN),
        "─": (LEFT, RIGHT),
        "╭": (DOWN, RIGHT),
        "╮": (DOWN, LEFT),
        "╰": (UP, RIGHT),
        "╯": (UP, LEFT),
        "├": (UP, DOWN, RIGHT),
        "┤": (UP, DOWN, LEFT),
        "┬": (LEFT, RIGHT, DOWN),
        "┴": (LEFT, RIGHT, UP),
        "┼": (UP, DOWN, LEFT, RIGHT),
    }.items()
}
_PORT_POINTS = {point for point, _ in PORTS.values()}
_BEND_COST, _BRIDGE_COST = 3, 4


@cache
def tile(face: str) -> dict[Point, str]:
    """The sign at each point of a card. Where two roads cross, the upright one bridges the other."""
    layouts = filter(None, map(_lay_out, permutations(roads(face))))
    _, shapes = min(layouts, key=lambda layout: layout[0])
    signs: dict[Point, str] = {}
    for road, shape in shapes.items():
        for point, directions in shape.items():
            signs[point] = "│" if point in signs else LINES.get(directions, DEAD_END)
        if road.stop:
            signs |= {PORTS[end][0]: STOP for end in road.ends}
    return signs


def _lay_out(in_order: tuple[Road, ...]) -> tuple[int, dict[Road, Shape]] | None:
    """Each road takes its best way in turn. None if that walls a later one in."""
    total, shapes = 0, dict[Road, Shape]()
    for index, road in enumerate(in_order):
        # The point in front of each later road's end is kept clear for it.
        later = (PORTS[end] for other in in_order[index + 1 :] if len(other.ends) > 1 for end in other.ends)
        taken: Shape = {(x - dx, y - dy): frozenset() for (x, y), (dx, dy) in later}
        taken |= {point: directions for shape in shapes.values() for point, directions in shape.items()}
        point, outward = PORTS[road.ends[0]]
        shape = shapes[road] = {point: frozenset([outward])}
        for end in road.ends[1:]:
            found = _find_way(end, shape, taken)
            if found is None:
                return None
            total += found[0]
            _extend(shape, end, found[1])
    return total, shapes


def _find_way(end: int, shape: Shape, taken: Shape) -> tuple[int, tuple[Point, ...]] | None:
    """The cheapest way from an end to the part of its road that is already drawn."""
    start, (dx, dy) = PORTS[end]
    queue: list[tuple[int, tuple[Point, ...], Point]] = [(0, (start,), (-dx, -dy))]
    seen = set()
    while queue:
        cost, way, heading = heappop(queue)
        x, y = here = way[-1]
        if here in shape:
            return cost, way
        if (here, heading) in seen:
            continue
        seen.add((here, heading))
        for step in [heading] if here in taken or here == start else (UP, RIGHT, DOWN, LEFT):
            point = x + step[0], y + step[1]
            if point not in way and _may_enter(point, step, shape, taken):
                extra = 1 + _BEND_COST * (step != heading) + _BRIDGE_COST * (point in taken)
                heappush(queue, (cost + extra + _off_centre(point, step), (*way, point), step))
    return None


def _may_enter(point: Point, step: Point, shape: Shape, taken: Shape) -> bool:
    x, y = point
    if point in _PORT_POINTS:
        return len(shape) == 1 and point in shape and step in shape[point]
    if point in taken:
        across = "─" if step in (UP, DOWN) else "│"
        return point not in shape and LINES.get(taken[point]) == across
    return 0 < x < WIDTH - 1 and 0 <= y < HEIGHT


def _off_centre(point: Point, step: Point) -> int:
    """An extra cost that keeps upright stretches to every other column, so that they stand apart."""
    return int(step in (UP, DOWN) and point[0] % 2 == 0)


def _extend(shape: Shape, end: int, way: tuple[Point, ...]) -> None:
    shape[way[0]] = frozenset([PORTS[end][1]])
    for here, there in pairwise(way):
        for (x, y), (to_x, to_y) in ((here, there), (there, here)):
            shape[x, y] = shape.get((x, y), frozenset()) | {(to_x - x, to_y - y)}
