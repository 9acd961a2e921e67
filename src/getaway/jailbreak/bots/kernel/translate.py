"""Between the readable rules and the kernel: views become positions, and moves become numbers."""

from functools import lru_cache

import numpy as np

from getaway.jailbreak.bots.kernel.layout import (
    CELLS,
    EMPTY,
    ESCAPED,
    FORKS,
    JAIL,
    POSITION,
    SIDE,
    STOPPED,
    STOPS_SIDEWAYS,
    STOPS_UPRIGHT,
    Array,
    Record,
    blank,
)
from getaway.jailbreak.rules.cards import ENDS, road_at, roads, turned, ways_up
from getaway.jailbreak.rules.grid import Cell, Spot
from getaway.jailbreak.rules.moves import Lay, Run
from getaway.jailbreak.rules.seating import full_deal
from getaway.jailbreak.rules.sets import JailbreakSet
from getaway.jailbreak.rules.town import Fate, Town
from getaway.jailbreak.rules.view import JailbreakView


def random_state(seed: int) -> Array:
    state = blank(np.dtype(np.uint64))  # Threads whose states shared a cache line would slow each other down.
    state[0] = seed % 2**64
    return state


def cell_number(cell: Cell) -> int:
    return JAIL + cell[1] * SIDE + cell[0]


def spot_number(spot: Spot | Fate) -> int:
    if isinstance(spot, Fate):
        return STOPPED if spot is Fate.STOPPED else ESCAPED
    return cell_number(spot.cell) * 8 + spot.end - 1


def move_number(game_set: JailbreakSet, move: Lay | Run) -> int:
    if isinstance(move, Run):
        return spot_number(move.to) * 8 + move.figure - 1
    card, way = _face_numbers(game_set)[move.face]
    return (card * 2 + way) * CELLS + cell_number(move.cell)


def role_number(view: JailbreakView, seat: int) -> int:
    return (seat - view.seating.round) % view.seating.players


def opening(game_set: JailbreakSet, players: int) -> Record:
    """A round before its first deal."""
    pos = _position(game_set, players, Town.empty(game_set))
    _fill(pos["deck"], game_set, game_set.deck)
    pos["deck_size"] = pos["card_count"]
    return pos


def position(view: JailbreakView) -> Record:
    """The view's position, with its unseen cards put into the deck and the other hands in the set's order."""
    pos = _position(view.set, view.seating.players, view.town)
    unseen = view.unseen
    for seat, size in enumerate(view.hand_sizes, 1):
        hand, unseen = (view.hand, unseen) if seat == view.seat else (unseen[:size], unseen[size:])
        _fill(pos["hands"][role_number(view, seat)], view.set, hand)
        pos["hand_sizes"][role_number(view, seat)] = size
    _fill(pos["deck"], view.set, unseen)
    pos["deck_size"] = len(unseen)
    return pos


def card_numbers(game_set: JailbreakSet, cards: tuple[str, ...]) -> list[int]:
    numbers = _face_numbers(game_set)
    return [numbers[card][0] for card in cards]


def _fill(slots: Array, game_set: JailbreakSet, cards: tuple[str, ...]) -> None:
    slots[: len(cards)] = card_numbers(game_set, cards)


@lru_cache(maxsize=16)
def _face_numbers(game_set: JailbreakSet) -> dict[str, tuple[int, int]]:
    return {
        face: (card, way) for card, (kind, _) in enumerate(game_set.cards) for way, face in enumerate(ways_up(kind))
    }


def _exits(face: str) -> list[int]:
    entered = [(end, road_at(face, end)) for end in ENDS]
    return [0 if road.stop else sum(1 << out - 1 for out in road.ends if out != end) for end, road in entered]


@lru_cache(maxsize=16)
def _bare_table(game_set: JailbreakSet) -> Array:
    table = blank(POSITION)
    pos = table[0]
    pos["width"], pos["length"], pos["card_count"] = game_set.width, game_set.length, len(game_set.deck)
    pos["exits"] = EMPTY
    pos["exits"][JAIL * 8 : JAIL * 8 + 6] = 0
    pos["listed"][JAIL] = True
    for card, (face, _) in enumerate(game_set.cards):
        pos["faces"][card] = _exits(face), _exits(turned(face))
        pos["ways"][card] = len(ways_up(face))
        stops = {end for end, exits in zip(ENDS, _exits(face), strict=True) if exits == 0}
        forks = any(len(road.ends) > 2 and not road.stop for road in roads(face))
        pos["traits"][card] = (
            STOPS_UPRIGHT * bool(stops & {1, 4}) + STOPS_SIDEWAYS * bool(stops - {1, 4}) + FORKS * forks
        )
    return table


def _position(game_set: JailbreakSet, players: int, town: Town) -> Record:
    pos = _bare_table(game_set).copy()[0]
    pos["players"], pos["laid"] = players, len(town.cards)
    pos["deal"] = full_deal(players, game_set.hand)
    pos["figures"] = [spot_number(figure) for figure in town.figures]
    for name, bound in town.extent._asdict().items():
        pos[name] = bound + SIDE // 2
    for cell, face in town.cards:
        number = cell_number(cell)
        pos["exits"][number * 8 : number * 8 + 6] = pos["faces"][_face_numbers(game_set)[face]]
        pos["listed"][number] = True
    free = [cell_number(cell) for cell in town.free_cells]
    pos["open_cells"][: len(free)] = free
    pos["open_count"] = len(free)
    pos["listed"][free] = True
    return pos
