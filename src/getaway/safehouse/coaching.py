"""The coach's measure of Safehouse: the team's chance to win if it plays on as the expert does."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import product
from random import Random
from typing import TypeVar

from getaway.safehouse import reasons
from getaway.safehouse.dice import FACES, WHITE, Die, sort_dice
from getaway.safehouse.expert import Expert
from getaway.safehouse.moves import Done, Reroll, Roll, SafehouseMove, Throw, Write, parse_move
from getaway.safehouse.reasons import Line, played_out
from getaway.safehouse.rules import Phase, SafehouseState
from getaway.safehouse.view import SafehouseView

Item = TypeVar("Item")

_SEED = 0
_SHORTLIST = 3
_OTHER_BEGINNINGS = 20
_SHORTLIST_EFFORT = 3
_VALUE_EFFORT = 6
_LUCK_BATCHES = 21
"""Of six throws each. A throw with no more different outcomes than these together is averaged exactly."""
_LEAST_NOISE = 0.01
_NOISE_AT_EVENS = 0.025


class Coach:
    reason = staticmethod(reasons.reason)

    def __init__(self, effort: float = 1) -> None:
        self._quick = Expert()
        self._shortlister = Expert(math.ceil(_SHORTLIST_EFFORT * effort))
        self._valuer = Expert(math.ceil(_VALUE_EFFORT * effort))
        self._batches = math.ceil(_LUCK_BATCHES * effort)

    def odds(self, view: SafehouseView) -> float:
        state = view.state
        if state.to_move:
            return self.options(state.view(state.to_move[0]), 1)[0][1]
        return self._valuer.chance(state, Random(_SEED))

    def options(self, view: SafehouseView, count: int) -> list[tuple[Line, float]]:
        if view.state.phase is Phase.WRITE:
            return self._writings(view, count)
        moves = [parse_move(move) for move, _ in self._shortlister.rank(view, Random(_SEED + 1))]
        sampled = _distinct([move for move in moves if isinstance(move, Throw | Reroll)], _coloured_dice)
        others = [move for move in moves if not isinstance(move, Throw | Reroll)]
        # In the expert's order, which settles ties.
        shortlist = [(move,) for move in moves if move in (*sampled[:_SHORTLIST], *others)]
        return self._ranked(view.state, shortlist)[:count]

    def judge(self, view: SafehouseView, played: Line) -> tuple[Line, float, float, float]:
        best, best_value = self.options(view, 1)[0]
        value = best_value if set(played) == set(best) else self._value(view.state, played)
        # The network errs in log odds, and so most where the game is open.
        spread = 2 * max(math.sqrt(abs(chance * (1 - chance))) for chance in (best_value, value))
        return best, best_value, value, max(_LEAST_NOISE, _NOISE_AT_EVENS * spread)

    def luck(self, state: SafehouseState, move: Roll, rng: Random) -> tuple[float, float]:
        seed = rng.getrandbits(64)

        def worth(roll: Roll) -> float:
            return self._quick.chance(state.play(roll), Random(f"{seed} {roll}"))

        rolls = Counter(_rolls(state.rolling, self._batches, rng))
        return sum(worth(roll) * times for roll, times in rolls.items()) / rolls.total(), worth(move)

    def decisions(self, moves: Sequence[SafehouseMove]) -> list[list[int]]:
        """A seat's writes and its `done` are one decision."""
        groups: list[list[int]] = []
        writing: dict[int, list[int]] = {}
        for index, move in enumerate(moves):
            if isinstance(move, Write):
                writing.setdefault(move.seat, []).append(index)
            else:
                groups.append([*writing.pop(move.seat, ()), index] if isinstance(move, Done) else [index])
        return sorted([*groups, *writing.values()], key=lambda group: group[-1])

    def stakes(self, state: SafehouseState) -> tuple[float, ...]:
        return (1.0,) * state.players

    def outlook(self, state: SafehouseState) -> float:
        return self.odds(state.view(None))

    def round(self, state: SafehouseState) -> int:
        return 1

    def amount(self, value: float, sign: str = "") -> str:
        return f"{value:{sign}.1%}"

    def _writings(self, view: SafehouseView, count: int) -> list[tuple[Line, float]]:
        """The expert's plan, then the best of those that put their numbers into other orders."""
        state, seat = view.state, view.seat
        assert seat is not None
        best = self._completed(state, seat, ())
        worth = self._value(state, best)
        if count == 1:
            return [(best, worth)]
        writes = [move for move in best if isinstance(move, Write)]
        firsts = [move for move, _ in self._quick.rank(view, Random(_SEED)) if isinstance(move, Write)]
        lines = [
            *(_closed(state, seat, [write for write in writes if write != dropped]) for dropped in writes),
            *(self._completed(state, seat, (first,)) for first in firsts[:_OTHER_BEGINNINGS]),
            (Done(seat),),
        ]
        # A search that begins with a move made may find a shade more than the one that chose; that is noise.
        ranked = [(best, worth), *((line, min(value, worth)) for line, value in self._ranked(state, lines))]
        return _distinct(ranked, lambda entry: _orders_written(entry[0]))[:count]

    def _completed(self, state: SafehouseState, seat: int, begun: Line) -> Line:
        after = played_out(state, begun)
        rest = () if after.over else self._quick.plan(after, Random(_SEED)).writes
        return _closed(state, seat, [*begun, *(write for write in rest if write.seat == seat)])

    def _ranked(self, state: SafehouseState, lines: Iterable[Line]) -> list[tuple[Line, float]]:
        valued = [(line, self._value(state, line)) for line in _distinct(lines, frozenset)]
        return sorted(valued, key=lambda entry: -entry[1])

    def _value(self, state: SafehouseState, line: Line) -> float:
        """All throws meet the same dice, so that their difference has little noise."""
        return self._valuer.chance(played_out(state, line), Random(_SEED))


def _closed(state: SafehouseState, seat: int, writes: Sequence[SafehouseMove]) -> Line:
    """The writes up to the one that wins, or else all of them and `done`."""
    for count, write in enumerate(writes, 1):
        state = state.play(write)
        if state.over:
            return tuple(writes[:count])
    return (*writes, Done(seat))


def _rolls(colours: str, batches: int, rng: Random) -> Iterator[Roll]:
    """Equally likely throws: all of them if they are few, or else batches in which each die shows each face once."""
    outcomes = math.prod(math.comb(len(FACES) + dice - 1, dice) for dice in Counter(colours).values())
    throws: Iterable[Sequence[int]]
    if outcomes <= batches * len(FACES):
        throws = product(FACES, repeat=len(colours))
    else:
        shuffles = ([rng.sample(FACES, len(FACES)) for _ in colours] for _ in range(batches))
        throws = (faces for batch in shuffles for faces in zip(*batch, strict=True))
    return (Roll(sort_dice(map(Die, colours, faces))) for faces in throws)


def _coloured_dice(move: Throw | Reroll) -> Hashable:
    return move.colours.strip(WHITE) if isinstance(move, Throw) else move.dice


def _orders_written(line: Line) -> Hashable:
    return tuple(sorted((move.order, move.chameleon) for move in line if isinstance(move, Write)))


def _distinct(items: Iterable[Item], trait: Callable[[Item], Hashable]) -> list[Item]:
    """The first of each kind."""
    firsts: dict[Hashable, Item] = {}
    for item in items:
        firsts.setdefault(trait(item), item)
    return list(firsts.values())
