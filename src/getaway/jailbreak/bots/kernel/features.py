"""What the network is told about one figure: a short list of facts, each the number of a row of weights.

The facts are those that the seat which laid the last card may know. They speak of roads and not of particular cards, so
they have a meaning in every set. The town is mirrored so that the figure enters from the top or from the upper left.
"""

from itertools import accumulate

import numpy as np

from getaway.core.routines import routine
from getaway.jailbreak.bots.kernel.layout import EMPTY, FIGURES, ONLY_END, SIDE, STEP, Array, Record, wide
from getaway.jailbreak.bots.kernel.roads import FAR, beyond, distance, safest_end
from getaway.jailbreak.bots.kernel.turns import role_of
from getaway.jailbreak.bots.kernel.unseen import GRADES, freeing_share, stopping_share

# What leaving the faced cell by one end comes to. LOOPS has one for each end, and FURTHER one for each of 24 cases.
STOPS, MEETS, FREES, LOOPS, NEXT_DOOR, FURTHER, OUTCOMES = 0, 1, 2, 3, 9, 10, 34

(
    TURN,
    TABLE,
    CARDS_LEFT,
    EDGE,
    CORNER,
    HOME,
    EXIT,
    ONWARD,
    DANGER,
    THREAT,
    PROSPECT,
    HAND_TRAITS,
    HAND_EXITS,
    HAND_REACH,
    COMPANY,
    HALF,
) = accumulate(
    (
        6,  # TURN: the turn within six
        3 * 12,  # TABLE: the number of players, and the turn within a deal
        24,  # CARDS_LEFT
        4 * 8 * 6,  # EDGE: by direction, the distance to the limit and the room left for the layout to grow
        2 * 6 * 6,  # CORNER: by side, the distances to the nearer limits
        7 * 7,  # HOME: where the jail lies
        6 * OUTCOMES,  # EXIT
        6 * 2 * 3 * 4,  # ONWARD: by exit, the stops and the roads around the cell that it leads to
        2 * GRADES,  # DANGER: the unseen cards that stop any figure, entering upright and sideways
        2 * GRADES,  # THREAT: by side, the unseen cards that stop this figure
        2 * GRADES,  # PROSPECT: by side, the unseen cards that free it
        2 * 8,  # HAND_TRAITS: by side
        2 * 64,  # HAND_EXITS: by side, where a card in the hand would lead the figure
        2 * 2 * 8,  # HAND_REACH: by side, whether the hand can stop it, and how near to freedom it can bring it
        9 * 6,  # COMPANY: another figure close by
    ),
    initial=0,
)
FACTS = 2 * HALF
"""Figures that enter sideways have the second half of the rows."""
MAX_FACTS = 48
CARDS_SHOWN = 5
"""The most that a seat holds after a lay, without house rules. Further cards count only for HAND_REACH."""

MIRRORED = np.array([[0, 1, 2, 3, 4, 5], [0, 5, 4, 3, 2, 1], [3, 2, 1, 0, 5, 4], [3, 4, 5, 0, 1, 2]], np.uint8)
"""Each end in each mirror: none, left to right, top to bottom, both."""
MIRRORED_EXITS = np.array(
    [[sum(1 << int(ends[end]) for end in range(6) if mask >> end & 1) for mask in range(64)] for ends in MIRRORED],
    np.uint8,
)
MIRROR_FOR = np.array([0, 1, 3, 2, 2, 0], np.uint8)


@routine(forceinline=True)
def _is_sideways(spot: int) -> bool:
    return (spot & 7 != 0) & (spot & 7 != 3)


@routine(forceinline=True)
def _is_taken(pos: Record, runner: int, spot: int) -> bool:
    taken = False
    for figure in range(FIGURES):
        taken |= (figure != runner) & (pos.figures[figure] == spot)
    return taken


@routine(forceinline=True)
def _surroundings(pos: Record, spot: int) -> int:
    stops = roads = 0
    for end in range(6):
        exits = pos.exits[np.uint64(beyond(spot >> 3, end))]
        stops += exits == 0
        roads += (exits != 0) & (exits != EMPTY) & (end != spot & 7)
    return min(stops, 2) * 4 + min(roads, 3)


@routine(forceinline=True)
def _turn_in_deal(pos: Record) -> int:
    """The turn within a deal of three cards each that is most like this one: as many turns are left, if it can be."""
    cycle = 2 if pos.players == 2 else 4
    turn = wide(np.uint32(pos.laid) % np.uint32(pos.deal))
    return max(turn + 3 * cycle - wide(pos.deal), (turn - 1 & cycle - 1) + 1) if turn else 0


@routine(forceinline=True)
def _describe_place(pos: Record, cell: int, mirror: int, facts: Array) -> int:
    x, y = cell % SIDE, cell // SIDE
    ahead, behind = pos.left + pos.width - x, x - pos.right + pos.width
    under, over = pos.top + pos.length - y, y - pos.bottom + pos.length
    home_x, home_y = SIDE // 2 - x, SIDE // 2 - y
    if mirror & 1:
        ahead, behind, home_x = behind, ahead, -home_x
    if mirror & 2:
        under, over, home_y = over, under, -home_y
    room_x = min(pos.width - 1 - pos.right + pos.left, 5)
    room_y = min(pos.length - 1 - pos.bottom + pos.top, 5)
    side, left = (pos.laid - 1) & 1, pos.card_count - pos.laid
    turn = _turn_in_deal(pos)
    facts[0] = TURN + turn % 6
    facts[1] = TABLE + (pos.players - 2) * 12 + turn
    facts[2] = CARDS_LEFT + min(left, 9 + left // 4, 23)
    facts[3] = EDGE + (min(ahead, 8) - 1) * 6 + room_x
    facts[4] = EDGE + (min(behind, 8) + 7) * 6 + room_x
    facts[5] = EDGE + (min(under, 8) + 15) * 6 + room_y
    facts[6] = EDGE + (min(over, 8) + 23) * 6 + room_y
    facts[7] = CORNER + (side * 6 + min(ahead, behind, 6) - 1) * 6 + min(under, over, 6) - 1
    facts[8] = HOME + (max(-3, min(home_x, 3)) + 3) * 7 + max(-3, min(home_y, 3)) + 3
    return 9


@routine(forceinline=True)
def _leave(pos: Record, figure: int, cell: int, end: int) -> tuple[int, bool]:
    """Where leaving an empty cell by an end leads, and whether past a junction.

    Quicker than `follow`, since with nobody waiting there is nobody to meet between two cards.
    """
    spot = beyond(cell, end)
    while ONLY_END[pos.exits[np.uint64(spot)]] >= 0:
        spot = beyond(spot >> 3, wide(ONLY_END[pos.exits[np.uint64(spot)]] & 7))
    if pos.exits[np.uint64(spot)] & 63:
        return safest_end(pos, figure, spot), True
    return spot, False


@routine
def describe(pos: Record, figure: int, unseen: Record, facts: Array) -> int:
    """Put the facts about a standing figure into `facts`, and count them."""
    own = pos.figures[figure] & 0x1FFF
    cell, entry = own >> 3, own & 7
    mirror = MIRROR_FOR[entry] + ((not _is_sideways(own)) & (2 * (cell % SIDE) < pos.left + pos.right))
    count = _describe_place(pos, cell, mirror, facts)

    crowded = 0  # a bit for each end at which another figure faces the same cell
    for other in range(FIGURES):
        there = pos.figures[other]
        dx, dy = (there >> 3) % SIDE - cell % SIDE, (there >> 3) // SIDE - cell // SIDE
        crowded |= (there >> 3 == cell) << (there & 7)
        place = (-dx if mirror & 1 else dx) * 3 + (-dy if mirror & 2 else dy) + 4
        facts[count] = COMPANY + place * 6 + MIRRORED[mirror, min(there & 7, 5)]
        count += (other != figure) & (there >= 0) & (abs(dx) <= 1) & (abs(dy) <= 1)

    stopping = freeing = wide(0)  # a bit for each exit
    nearness = 0  # four bits for each exit: how many cards from freedom it leaves the figure
    for shown in range(6):
        end = wide(MIRRORED[mirror, shown])
        if end == entry:
            continue
        spot, forks = _leave(pos, figure, cell, end)
        away = min(distance(pos, spot >> 3), 6)
        meets = (crowded >> end & 1 == 1) | _is_taken(pos, figure, spot)
        if meets or pos.exits[np.uint64(spot)] == 0:
            outcome, away = MEETS if meets else STOPS, FAR
            stopping |= 1 << end
        elif away == 0:
            outcome = FREES
            freeing |= 1 << end
        elif spot >> 3 == cell:
            outcome = LOOPS + MIRRORED[mirror, spot & 7]
        else:
            next_door = spot >> 3 == cell + STEP[end]
            outcome = NEXT_DOOR if next_door else FURTHER + (forks * 2 + _is_sideways(spot)) * 6 + away - 1
            facts[count] = ONWARD + (shown * 2 + next_door) * 12 + _surroundings(pos, spot)
            count += 1
        nearness |= away << 4 * end
        facts[count] = EXIT + shown * OUTCOMES + outcome
        count += 1

    side = (pos.laid - 1) & 1
    facts[count] = DANGER + unseen.danger[0]
    facts[count + 1] = DANGER + GRADES + unseen.danger[1]
    facts[count + 2] = THREAT + side * GRADES + stopping_share(pos, unseen, entry, stopping)
    facts[count + 3] = PROSPECT + side * GRADES + freeing_share(pos, unseen, entry, freeing)
    count += 4

    viewer = role_of(pos, pos.laid - 1)
    can_stop, reachable = False, 0
    for slot in range(pos.hand_sizes[viewer]):
        card = pos.hands[viewer, slot]
        facts[count] = HAND_TRAITS + side * 8 + pos.traits[card]
        for way in range(2):
            exits = wide(pos.faces[card, way, entry])
            can_stop |= exits & ~stopping == 0
            reachable |= exits
            facts[count + 1 + way] = HAND_EXITS + side * 64 + MIRRORED_EXITS[mirror, exits]
        count += 3 * (slot < CARDS_SHOWN)
    nearest = FAR
    for exit_end in range(6):
        nearest = min(nearest, nearness >> 4 * exit_end & 7 if reachable >> exit_end & 1 else FAR)
    facts[count] = HAND_REACH + (side * 2 + can_stop) * 8 + nearest
    half = np.uint16(HALF * _is_sideways(own))
    for index in range(MAX_FACTS):
        facts[index] = facts[index] + half if index <= count else 0
    return count + 1
