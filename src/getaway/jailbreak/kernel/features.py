"""What the network is told about one figure: a short list of facts, each the number of a row of weights.

The facts are those that the seat which laid the last card may know. They speak of roads and not of particular cards, so
they have a meaning in every set. The town is mirrored so that the figure enters from the top or from the upper left.
"""

from itertools import accumulate

import numpy as np

from getaway.jailbreak.kernel.compiler import inlined, routine, wide
from getaway.jailbreak.kernel.layout import EMPTY, ESCAPED, FIGURES, SIDE, STANDS, STEP, STOPPED, Array, Record
from getaway.jailbreak.kernel.roads import beyond, distance, ends_run, fate, find_ends, follow, met
from getaway.jailbreak.kernel.turns import role_of

# What leaving the faced cell by one end comes to.
STOPS, MEETS, FREES, LOOPS, NEXT_DOOR, FURTHER = 0, 1, 2, 3, 9, 10
OUTCOMES = FURTHER + 2 * 2 * 6

_SIZES = (
    6,  # TURN: the turn within six
    3 * 12,  # TABLE: the number of players, and the turn within a deal
    24,  # CARDS_LEFT
    2 * 16,  # DANGER: the share of unseen cards that stop a figure, upright and sideways
    2 * 64,  # HAND_EXITS: by side, where a card in the hand would lead the figure
    2 * 8,  # HAND_TRAITS: by side
    2 * 2 * 8,  # HAND_REACH: by side, whether the hand can stop it, and how near to freedom it can bring it
    4 * 8 * 6,  # EDGE: by direction, the distance to the limit and the room left for the layout to grow
    2 * 6 * 6,  # CORNER: by side, the distances to the nearer limits
    9 * 9,  # HOME: where the jail lies
    6 * OUTCOMES,  # EXIT
    6 * 2 * 3 * 4,  # ONWARD: by exit, the stops and the roads around the cell that it leads to
    9 * 6,  # COMPANY: another figure close by
)
(
    TURN,
    TABLE,
    CARDS_LEFT,
    DANGER,
    HAND_EXITS,
    HAND_TRAITS,
    HAND_REACH,
    EDGE,
    CORNER,
    HOME,
    EXIT,
    ONWARD,
    COMPANY,
    HALF,
) = accumulate(_SIZES, initial=0)
FACTS = 2 * HALF
"""Figures that enter sideways have the second half of the rows."""
MAX_FACTS = 48

MIRRORED = np.array([[0, 1, 2, 3, 4, 5], [0, 5, 4, 3, 2, 1], [3, 2, 1, 0, 5, 4], [3, 4, 5, 0, 1, 2]], np.uint8)
"""Each end in each mirror: none, left to right, top to bottom, both."""
MIRRORED_EXITS = np.array(
    [[sum(1 << wide(ends[end]) for end in range(6) if mask >> end & 1) for mask in range(64)] for ends in MIRRORED],
    np.uint8,
)
MIRROR_FOR = np.array([0, 1, 3, 2, 2, 0], np.uint8)
FAR = 7


@routine
def gauge_danger(pos: Record, viewer: int, danger: Array) -> None:
    """Grade the share of the cards unseen by `viewer` that stop a figure, entering upright and entering sideways."""
    for sideways in range(2):
        unseen, stopping = pos.deck_size, 0
        for index in range(pos.deck_size):
            stopping += pos.traits[pos.deck[index]] >> sideways & 1
        for role in range(pos.players):
            if role != viewer:
                for slot in range(pos.hand_sizes[role]):
                    unseen += 1
                    stopping += pos.traits[pos.hands[role, slot]] >> sideways & 1
        danger[sideways] = min(15, (stopping * 32 + unseen // 2) // max(unseen, 1))


@inlined
def peril(pos: Record, runner: int, spot: int) -> int:
    """How bad a run that ends here is for the convicts, roughly: 0 for an escape, then by distance, then stops."""
    if fate(pos, runner, spot) == STOPPED:
        return FAR + 1 + (met(pos, runner, spot) >= 0)
    return min(distance(pos, spot >> 3), FAR)


@routine
def safest_end(pos: Record, runner: int, start: int) -> int:
    best, least = start, 2 * FAR
    for index in range(find_ends(pos, runner, start)):
        spot = wide(pos.ends[index])
        risk = peril(pos, runner, spot)
        if risk < least:
            best, least = spot, risk
    return best


@inlined
def _surroundings(pos: Record, spot: int) -> int:
    stops = roads = 0
    for end in range(6):
        exits = pos.exits[beyond(spot >> 3, end)]
        stops += exits == 0
        roads += (exits != 0) & (exits != EMPTY) & (end != spot & 7)
    return min(stops, 2) * 4 + min(roads, 3)


@routine
def describe(pos: Record, figure: int, danger: Array, facts: Array) -> int:
    """Put the facts about a standing figure into `facts`, and count them."""
    cell, entry = pos.figures[figure] >> 3, pos.figures[figure] & 7
    x, y = cell % SIDE, cell // SIDE
    ahead, behind = pos.left + pos.width - x, x - pos.right + pos.width
    under, over = pos.top + pos.length - y, y - pos.bottom + pos.length
    sideways = entry != 0 and entry != 3
    mirror = MIRROR_FOR[entry] + (not sideways and behind < ahead)
    flip_x, flip_y = 1 - 2 * (mirror & 1), 1 - (mirror & 2)
    if flip_x < 0:
        ahead, behind = behind, ahead
    if flip_y < 0:
        under, over = over, under
    room_x = min(pos.width - 1 - pos.right + pos.left, 5)
    room_y = min(pos.length - 1 - pos.bottom + pos.top, 5)
    side = (pos.laid - 1) & 1
    left = pos.card_count - pos.laid
    home_x, home_y = (SIDE // 2 - x) * flip_x, (SIDE // 2 - y) * flip_y

    facts[0] = TURN + pos.laid % 6
    facts[1] = TABLE + (pos.players - 2) * 12 + pos.laid % (6 if pos.players == 2 else 12)
    facts[2] = CARDS_LEFT + min(left, 9 + left // 4, 23)
    facts[3] = DANGER + danger[0]
    facts[4] = DANGER + 16 + danger[1]
    facts[5] = EDGE + (min(ahead, 8) - 1) * 6 + room_x
    facts[6] = EDGE + (min(behind, 8) + 7) * 6 + room_x
    facts[7] = EDGE + (min(under, 8) + 15) * 6 + room_y
    facts[8] = EDGE + (min(over, 8) + 23) * 6 + room_y
    facts[9] = CORNER + (side * 6 + min(ahead, behind, 6) - 1) * 6 + min(under, over, 6) - 1
    facts[10] = HOME + (max(-4, min(home_x, 4)) + 4) * 9 + max(-4, min(home_y, 4)) + 4
    count = 11

    stopping = 0  # a bit for each exit that stops the figure
    nearness = 0  # four bits for each exit: how many cards from freedom it leaves the figure
    for shown in range(6):
        end = wide(MIRRORED[mirror, shown])
        if end == entry:
            continue
        spot = follow(pos, figure, beyond(cell, end))
        forks = not ends_run(pos, figure, spot)
        if forks:
            spot = safest_end(pos, figure, spot)
        result = fate(pos, figure, spot)
        away = min(distance(pos, spot >> 3), 6)
        if result == ESCAPED:
            outcome = FREES
        elif result != STANDS:
            outcome = MEETS if met(pos, figure, spot) >= 0 else STOPS
            stopping |= 1 << end
            away = FAR
        elif spot >> 3 == cell:
            outcome = LOOPS + MIRRORED[mirror, spot & 7]
        else:
            onward_sideways = spot & 7 != 0 and spot & 7 != 3
            outcome = (
                NEXT_DOOR if spot >> 3 == cell + STEP[end] else FURTHER + (forks * 2 + onward_sideways) * 6 + away - 1
            )
            facts[count] = ONWARD + (shown * 2 + (outcome == NEXT_DOOR)) * 12 + _surroundings(pos, spot)
            count += 1
        nearness |= away << 4 * end
        facts[count] = EXIT + shown * OUTCOMES + outcome
        count += 1

    viewer = role_of(pos, pos.laid - 1)
    can_stop, reachable = False, 0
    for slot in range(pos.hand_sizes[viewer]):
        card = pos.hands[viewer, slot]
        facts[count] = HAND_TRAITS + side * 8 + pos.traits[card]
        count += 1
        for way in range(2):
            exits = pos.faces[card, way, entry]
            can_stop |= exits & ~stopping == 0
            reachable |= exits
            facts[count] = HAND_EXITS + side * 64 + MIRRORED_EXITS[mirror, exits]
            count += 1
    nearest = FAR
    for exit_end in range(6):
        nearest = min(nearest, nearness >> 4 * exit_end & 7 if reachable >> exit_end & 1 else FAR)
    facts[count] = HAND_REACH + (side * 2 + can_stop) * 8 + nearest
    count += 1

    for other in range(FIGURES):
        there = pos.figures[other]
        if other != figure and there >= 0:
            dx, dy = ((there >> 3) % SIDE - x) * flip_x, ((there >> 3) // SIDE - y) * flip_y
            if abs(dx) <= 1 and abs(dy) <= 1:
                facts[count] = COMPANY + (dx * 3 + dy + 4) * 6 + MIRRORED[mirror, there & 7]
                count += 1
    if sideways:
        for index in range(count):
            facts[index] += HALF
    return count
