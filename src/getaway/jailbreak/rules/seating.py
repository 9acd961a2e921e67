"""Who is the police, whose turn it is and who gets cards, in one round."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

# The order of turns, as steps from the round's first seat. Convicts and police alternate in each.
_TURNS = {2: (0, 1), 3: (0, 1, 2, 1), 4: (0, 1, 2, 3)}
USUAL_ROUNDS = {2: 2, 3: 3, 4: 2}


class Seating(NamedTuple):
    players: int
    round: int
    """From 1."""

    def seat_at(self, turn: int) -> int:
        """Who lays the round's card of this number, from 0."""
        cycle = _TURNS[self.players]
        return (cycle[turn % len(cycle)] + self.round - 1) % self.players + 1

    @property
    def police(self) -> tuple[int, ...]:
        return tuple(sorted({self.seat_at(1), self.seat_at(3)}))

    def runner_after(self, laid: int) -> int:
        """The convict who chooses the runs once so many cards lie: who laid the last, or else the next in turn."""
        return self.seat_at(laid - 1 if laid % 2 else laid)

    def deal(self, stock: int, hand: int) -> tuple[tuple[int, int], ...]:
        """The seats that get cards in a deal, rising, each with its number of cards."""
        return _deal(self, min(stock, full_deal(self.players, hand)))


@lru_cache(maxsize=256)
def _deal(seating: Seating, turns: int) -> tuple[tuple[int, int], ...]:
    return tuple(sorted(Counter(seating.seat_at(turn) for turn in range(turns)).items()))


def full_deal(players: int, hand: int) -> int:
    """The cards that all seats get together."""
    return hand * len(_TURNS[players])


def match_lengths(players: int) -> list[int]:
    """The rounds of a short, a middling and a long match."""
    return [times * USUAL_ROUNDS[players] for times in (1, 2, 3)]


def first_roles(players: int) -> list[str]:
    police = Seating(players, 1).police
    return ["police" if seat in police else "convicts" for seat in range(1, players + 1)]


def largest_hand(hand: int) -> int:
    """The most cards that a seat can hold, with any number of players."""
    return hand * max(cycle.count(step) for cycle in _TURNS.values() for step in cycle)


@lru_cache(maxsize=4096)
def scores(players: int, stopped: tuple[int, ...]) -> tuple[int, ...]:
    """For each seat, the figures stopped in the rounds in which it was police."""
    totals, period = [0] * players, USUAL_ROUNDS[players]  # After so many rounds the sides come again.
    for first in range(period):
        for seat in Seating(players, first + 1).police:
            totals[seat - 1] += sum(stopped[first::period])
    return tuple(totals)
