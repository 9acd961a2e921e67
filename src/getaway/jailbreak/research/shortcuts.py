"""`state.play` for moves that are known to be legal, several times as fast. Tests hold the two equal."""

from functools import cache
from random import Random
from typing import Any

from getaway.jailbreak.rules.cards import ENDS, road_at, turned
from getaway.jailbreak.rules.grid import JAIL, Cell, Spot, leaving
from getaway.jailbreak.rules.moves import Deal, JailbreakMove, Lay, Run
from getaway.jailbreak.rules.seating import Seating
from getaway.jailbreak.rules.state import JailbreakState
from getaway.jailbreak.rules.town import Extent, Fate, Town

_STOPPED, _ESCAPED = Fate.STOPPED, Fate.ESCAPED
_BACK = {end: leaving(JAIL, end) for end in ENDS}


def draw(state: JailbreakState, rng: Random) -> Deal:
    (seat, count), left = state.deals_due[0], list(state.stock)
    return Deal(seat, tuple([left.pop(int(rng.random() * len(left))) for _ in range(count)]))


def play(state: JailbreakState, move: JailbreakMove) -> JailbreakState:
    town, hands, stock, due = state.town, [*state.hands], state.stock, state.deals_due
    if type(move) is Lay:
        hand = [*hands[move.seat - 1]]
        hand.remove(move.face if move.face in hand else turned(move.face))
        hands[move.seat - 1], town = (*hand,), _lay(town, move.face, move.cell)
    elif type(move) is Deal:
        left = [*stock]
        for card in move.cards:
            left.remove(card)
        hands[move.to - 1], stock, due = (*sorted(move.cards),), (*left,), due[1:]
    elif type(move) is Run:
        figures: list[Any] = [*town.figures]
        figures[move.figure - 1] = None
        figures[move.figure - 1] = _fate(town, figures, *move.to)
        town = _twin(town)
        town.__dict__.update(figures=(*figures,), may_wait=True)
    running, holding = Spot in map(type, town.figures), any(hands)
    if running and stock and not holding and not waiting(town):
        due = _deal(len(hands), len(state.earlier), len(stock))
    after = JailbreakState(state.set, state.rounds, town, (*hands,), stock, due, state.earlier)
    return after if running and (stock or holding) else after._settle()


@cache
def _deal(players: int, earlier: int, stock: int) -> tuple[tuple[int, int], ...]:
    return Seating(players, earlier + 1).deal(stock)


def waiting(town: Town) -> list[int]:
    """Only the last card can have figures in front of it."""
    if not (town.__dict__.get("may_wait", True) and town.cards):
        return []
    return [figure for figure, spot in enumerate(town.figures, 1) if spot[:2] == town.cards[-1][0]]


def run_ends(town: Town, figure: int) -> list[tuple[int, int, int]]:
    """The last spots of `town.routes`."""
    figures: list[Any] = list(town.figures)
    reached, ends = [figures.pop(figure - 1)], []
    for x, y, end in reached:
        exits = _exits(town.faces.get((x, y)), end)
        if not exits or _met(figures, x, y, end):
            ends.append((x, y, end))
        else:
            reached += [spot for dx, dy, entry in exits if (spot := (x + dx, y + dy, entry)) not in reached]
    return ends


def _twin(town: Town) -> Town:
    """To be changed before anyone sees it. It keeps what was worked out about the cards, which a new one would not."""
    twin = object.__new__(Town)
    fields = town.__dict__.copy()
    for outdated in ("free_cells", "on_table", "waiting"):
        fields.pop(outdated, None)
    object.__setattr__(twin, "__dict__", fields)
    return twin


def _lay(town: Town, face: str, cell: Cell) -> Town:
    (x, y), (left, top, right, bottom) = cell, town.extent
    figures: list[Any] = [*town.figures]
    laid = _twin(town)
    fields = laid.__dict__
    fields["cards"], fields["faces"], fields["may_wait"] = (*town.cards, (cell, face)), town.faces | {cell: face}, False
    if not (left <= x <= right and top <= y <= bottom):
        left, top, right, bottom = left - (x < left), top - (y < top), right + (x > right), bottom + (y > bottom)
        fields["extent"] = Extent(left, top, right, bottom)
        if right - left + 1 == town.width or bottom - top + 1 == town.length:
            figures = [_ESCAPED if type(spot) is Spot and laid.forbidden(spot[:2]) else spot for spot in figures]
    for spot in figures:
        if type(spot) is Spot and spot.x == x and spot.y == y:
            index = figures.index(spot)
            figures[index] = None
            fate = _follow(laid, figures, x, y, spot.end)
            figures[index] = fate or spot
            fields["may_wait"] |= not fate
    fields["figures"] = (*figures,)
    return laid


def _follow(town: Town, others: list[Any], x: int, y: int, end: int) -> Spot | Fate | None:
    """What becomes of a figure at the end of its road; None if that passes a junction."""
    while (exits := _exits(town.faces.get((x, y)), end)) and not _met(others, x, y, end):
        if len(exits) > 1:
            return None
        x, y, end = x + exits[0][0], y + exits[0][1], exits[0][2]
    return _fate(town, others, x, y, end)


def _fate(town: Town, others: list[Any], x: int, y: int, end: int) -> Spot | Fate:
    """Of a figure whose run ends here. One that it meets is stopped too."""
    if met := _met(others, x, y, end):
        others[others.index(met)] = _STOPPED
    if met or (x, y) == JAIL or (x, y) in town.faces:
        return _STOPPED
    return _ESCAPED if town.forbidden((x, y)) else Spot(x, y, end)


def _met(others: list[Any], x: int, y: int, end: int) -> tuple[int, int, int] | None:
    dx, dy, entry = _BACK[end]
    ahead, behind = (x, y, end), (x + dx, y + dy, entry)
    return ahead if ahead in others else behind if behind in others else None


@cache
def _exits(face: str | None, end: int) -> tuple[Spot, ...]:
    """Where the road from this end leads, counted from its card."""
    if face is None or road_at(face, end).stop:
        return ()
    return tuple(leaving(JAIL, other) for other in road_at(face, end).ends if other != end)
