"""Draws a card round its centre: roads, bridges, barriers, and the houses and trees between them."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from math import sin

import numpy as np

from getaway.jailbreak.presentation.drawing import art
from getaway.jailbreak.presentation.drawing.art import put, stroke, xy
from getaway.jailbreak.presentation.drawing.layout import (
    ENDS,
    HEIGHT,
    ROAD_WIDTH,
    WIDTH,
    Points,
    Way,
    barrier_at,
    clearance,
    lay_out,
)
from getaway.jailbreak.rules.cards import ways_up

_BRIDGE_REACH = ROAD_WIDTH + 2
_MOST_SCENERY = 6


@cache
def card(face: str) -> str:
    upright = min(ways_up(face))
    if face != upright:
        return put(0, card(upright), heading=-1)
    ways = lay_out(face)
    # Junctions lie on the ground, so that whatever crosses them is plainly a bridge.
    layers = sorted(ways, key=lambda way: len(way.road.ends) == 2)
    parts = [f'<rect {art.CARD_BOX} fill="{art.LAWN}"/>', *_scenery(face, ways)]
    parts += [_road(way, layers[:index]) for index, way in enumerate(layers)]
    parts += [_barrier(way, ways) for way in ways if way.road.stop]
    return f'<svg {art.CARD_BOX} viewBox="{-WIDTH // 2} {-HEIGHT // 2} {WIDTH} {HEIGHT}">{"".join(parts)}</svg>'


def smooth(line: Points, first: int = 0, last: int | None = None) -> str:
    """The path through a stretch of a line. It meets a card's edge at a right angle, so that roads join exactly."""
    slopes = np.gradient(line) / 3
    for place, way_in in ENDS.values():
        for index, sense in ((0, 1), (-1, -1)):
            if abs(line[index] - place) < 1e-6:
                slopes[index] = abs(slopes[index]) * way_in * sense
    steps = range(first, len(line) - 1 if last is None else last)
    curves = (f"C{xy(line[i] + slopes[i])} {xy(line[i + 1] - slopes[i + 1])} {xy(line[i + 1])}" for i in steps)
    return f"M{xy(line[first])}{''.join(curves)}"


def _road(way: Way, below: Sequence[Way]) -> str:
    data, ends = "".join(map(smooth, way.lines)), len(way.road.ends)
    surface = art.CLOSED if way.road.stop else art.ASPHALT
    parts = [stroke(data, art.KERB, 18)]
    if ends > 2:
        parts.append(put(way.hub, f'<circle r="15.5" fill="{art.KERB}"/>'))
    if bridges := "".join(_bridges(line, below) for line in way.lines):
        parts += [stroke(bridges, "#3d3020", 23.5), stroke(bridges, "#f6e7c6", 21)]
    parts.append(stroke(data, surface, ROAD_WIDTH))
    # A closed road has bars across it, which show without colour too.
    markings = (8, 'stroke-dasharray="1.4 4.6"') if way.road.stop else (1.2, 'stroke-dasharray="5 5"')
    parts.append(stroke(data, "#e9e9ec", markings[0], f'{markings[1]} stroke-dashoffset="2.5"'))
    if ends > 2:
        island = f'<circle r="5" fill="#ffd24a" stroke="{art.WHITE}" stroke-width="1.5"/>'
        parts.append(put(way.hub, f'<circle r="13.5" fill="{surface}"/>{island}'))
    if ends == 1:
        parts.append(put(way.hub, art.WALL, heading=ENDS[way.road.ends[0]][1]))
    return "".join(parts)


def _bridges(line: Points, below: Sequence[Way]) -> str:
    """The stretches of a line that cross other roads."""
    gaps = clearance(line, below)
    spans = (list(span) for near, span in groupby(range(len(line)), lambda i: gaps[i] < _BRIDGE_REACH) if near)
    return "".join(smooth(line, span[0], span[-1]) for span in spans if gaps[span].min() < ROAD_WIDTH / 2)


def _barrier(way: Way, ways: Sequence[Way]) -> str:
    line, index = way.lines[0], barrier_at(way, ways)
    return put(line[index], art.POLE, heading=line[index] - line[index - 1]) + put(line[index], art.STOP_SIGN)


def _scenery(face: str, ways: Sequence[Way]) -> list[str]:
    seed = sum(ord(sign) * place for place, sign in enumerate(face, 1))
    points = np.array([complex(x * 12, y * 13.5) for y in range(-4, 5) for x in range(-3, 4)])
    hubs = (np.abs(points - way.hub) - 8 for way in ways if len(way.road.ends) != 2)
    rooms = np.min([clearance(points, ways), *hubs], axis=0)
    lucks = (abs(sin((seed + index) * 12.9898 + 4.1) * 43758.5453) % 1 for index in range(len(points)))
    taken: dict[complex, str] = {}
    for point, room, luck in sorted(zip(points, rooms, lucks, strict=True), key=lambda plot: -plot[1] - plot[2] * 9):
        if room >= 17 and len(taken) < _MOST_SCENERY and all(abs(point - other) >= 25 for other in taken):
            thing = art.TREE if room < 22 or luck < 0.3 else art.ROOFS[int(luck * 100) % len(art.ROOFS)]
            taken[point] = put(point, thing, heading=1j if luck > 0.7 else 1)
    return list(taken.values())
