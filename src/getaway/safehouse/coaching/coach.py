"""The coach's measure of Safehouse: the team's chance to win if it plays on as the expert does."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from random import Random
from typing import TypeVar

from getaway.core.protocol.coaching import Decision
from getaway.safehouse.bots.expert import Expert
from getaway.safehouse.bots.kernel.workspace import workspace
from getaway.safehouse.bots.sampling import log_odds
from getaway.safehouse.coaching import reasons, standings
from getaway.safehouse.coaching.decisions import played_out
from getaway.safehouse.rules.dice import FACES, WHITE, Die, sort_dice
from getaway.safehouse.rules.moves import Done, Reroll, Roll, SafehouseMove, Throw, Write, parse_move
from getaway.safehouse.rules.state import Phase, SafehouseState, SafehouseView

Item = TypeVar("Item")

_SEED = 0
_OTHER_BEGINNINGS = 20
_SOLO_EFFORT, _TEAM_EFFORT = 6, 3
_LUCK_BATCHES = 21
"""Of six throws each. A throw with no more different outcomes than these together is averaged exactly."""
_LUCK_WORK = 25_000_000
"""In the kernel's steps. Where so many throws would take more, fewer are tried."""
_CLEARLY_BETTER = 0.06  # in log odds
_LEAST_NOISE = 0.01
_NOISE_AT_EVENS = 0.025


class Coach:
    unit = "chance to win"
    subject = "The team's chance to win"
    reason = staticmethod(reasons.reason)
    drawback = staticmethod(reasons.drawback)
    compare = staticmethod(standings.compare)

    def __init__(self, effort: float = 1) -> None:
        self._quick = Expert()
        self._solo, self._team = (Expert(math.ceil(most * effort)) for most in (_SOLO_EFFORT, _TEAM_EFFORT))
        # One decision after another leads to the same next throw, as long as they are the best.
        self._mean_over_dice = lru_cache(maxsize=64)(self._sample)
        self._favourites = lru_cache(maxsize=64)(self._rank)
        self._batches = math.ceil(_LUCK_BATCHES * effort)

    def odds(self, view: SafehouseView) -> float:
        state = view.state
        if state.to_move:
            return self.options(state.view(state.to_move[0]), 1)[0][1]
        return self._value(state, ())

    def options(self, view: SafehouseView, count: int) -> list[tuple[Decision[SafehouseMove], float]]:
        if view.state.phase is Phase.WRITE:
            return self._writings(view, count)
        shortlist = [(move,) for move in self._shortlist(view.state)]
        ranked = self._ranked(view.state, shortlist)
        # The highest of several estimates is mostly too high. So the expert's choice leads unless it is clearly worse.
        worth = dict(ranked)[shortlist[0]]
        if log_odds(ranked[0][1]) < log_odds(worth) + _CLEARLY_BETTER:
            ranked = [(shortlist[0], worth), *((decision, min(value, worth)) for decision, value in ranked)]
        return _distinct(ranked, lambda entry: _look(entry[0][0]))[:count]

    def judge(
        self, view: SafehouseView, played: Decision[SafehouseMove]
    ) -> tuple[Decision[SafehouseMove], float, float, float]:
        best, best_value = self.options(view, 1)[0]
        value = best_value if set(played) == set(best) else self._value(view.state, played)
        # The network errs in log odds, and so most where the game is open.
        spread = 2 * max(math.sqrt(chance * (1 - chance)) for chance in (best_value, value))
        return best, best_value, value, max(_LEAST_NOISE, _NOISE_AT_EVENS * spread)

    def luck(self, state: SafehouseState, move: Roll, rng: Random) -> tuple[float, float]:
        seed = rng.getrandbits(64)

        @cache
        def worth(roll: Roll) -> float:
            return _as_chance(self._quick.chance(state.play(roll), Random(f"{seed} {roll}")))

        began = workspace.work_done
        for roll in _rolls(state.rolling, 1, Random(seed)):
            worth(roll)
        affordable = _LUCK_WORK // (1 + workspace.work_done - began)
        rolls = Counter(_rolls(state.rolling, max(1, min(self._batches, affordable)), Random(seed)))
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

    def _shortlist(self, state: SafehouseState) -> list[SafehouseMove]:
        """The expert's choice; each move that throws nothing; the best throws of a small sample."""
        first, *others = self._favourites(state)
        throws = [move for move in others if isinstance(move, Throw | Reroll)]
        standing = [move for move in others if move not in throws]
        # In an odd position the network can be far off, and then the expert has not tried the best throw.
        throws.sort(key=lambda move: -self._quick.chance(state.play(move), Random(_SEED)))
        different = [move for move in _distinct([first, *throws], _look) if move in throws]
        return list(dict.fromkeys([first, *standing, *throws[:1], *different[:2]]))

    def _rank(self, state: SafehouseState) -> list[SafehouseMove]:
        """The roller's moves, best first. Alone, the expert takes enough samples of its own accord."""
        expert = self._team if state.players > 1 and state.phase is Phase.THROW else self._quick
        return [parse_move(move) for move, _ in expert.rank(state.view(state.roller), Random(_SEED))]

    def _writings(self, view: SafehouseView, count: int) -> list[tuple[Decision[SafehouseMove], float]]:
        """The expert's plan, then the best of those that put their numbers into other orders."""
        state, seat = view.state, view.seat
        assert seat is not None
        best = self._completed(state, seat, ())
        worth = self._value(state, best)
        if count == 1:
            return [(best, worth)]
        writes = [move for move in best if isinstance(move, Write)]
        firsts = [move for move, _ in self._quick.rank(view, Random(_SEED)) if isinstance(move, Write)]
        decisions = [
            *(_closed(state, seat, [write for write in writes if write != dropped]) for dropped in writes),
            *(self._completed(state, seat, (first,)) for first in firsts[:_OTHER_BEGINNINGS]),
            (Done(seat),),
        ]
        decisions.sort(key=lambda decision: -self._quick.chance(played_out(state, decision), Random(_SEED)))
        others = self._ranked(state, _distinct([best, *decisions], _orders_written)[1:count])
        # The expert chose among all plans. Where a second look likes another a shade more, they count as equal.
        return [(best, worth), *((decision, min(value, worth)) for decision, value in others)]

    def _completed(self, state: SafehouseState, seat: int, begun: Decision[SafehouseMove]) -> Decision[SafehouseMove]:
        after = played_out(state, begun)
        rest = () if after.over else self._quick.plan(after, Random(_SEED), seat).writes
        return _closed(state, seat, [*begun, *(write for write in rest if write.seat == seat)])

    def _ranked(
        self, state: SafehouseState, decisions: Iterable[Decision[SafehouseMove]]
    ) -> list[tuple[Decision[SafehouseMove], float]]:
        return sorted(((decision, self._value(state, decision)) for decision in decisions), key=lambda entry: -entry[1])

    def _value(self, state: SafehouseState, decision: Decision[SafehouseMove]) -> float:
        """The mean over the next throw, which evens out much of the network's error on any one position.

        All decisions meet the same dice, so that their difference has little noise. The way to that throw is the one
        that later hints will take, so that a game's values follow on from each other.
        """
        state = played_out(state, decision)
        while state.to_move:
            if state.phase is Phase.WRITE:
                state = played_out(state, self._completed(state, state.to_move[0], ()))
            else:
                state = state.play(self._favourites(state)[0])
        return self._mean_over_dice(state)

    def _sample(self, state: SafehouseState) -> float:
        expert = self._team if state.players > 1 else self._solo
        return _as_chance(expert.chance(state, Random(state.turn)))


def _as_chance(estimate: float) -> float:
    return min(max(estimate, 0.0), 1.0)


def _closed(state: SafehouseState, seat: int, writes: Sequence[SafehouseMove]) -> Decision[SafehouseMove]:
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


def _look(move: SafehouseMove) -> Hashable:
    """A key that is equal for moves that look alike: throws that differ only in their white dice."""
    return move.colours.strip(WHITE) if isinstance(move, Throw) else move


def _orders_written(decision: Decision[SafehouseMove]) -> Hashable:
    return tuple(sorted((move.order, move.chameleon) for move in decision if isinstance(move, Write)))


def _distinct(items: Iterable[Item], trait: Callable[[Item], Hashable]) -> list[Item]:
    """The first of each kind."""
    firsts: dict[Hashable, Item] = {}
    for item in items:
        firsts.setdefault(trait(item), item)
    return list(firsts.values())
