"""The expert: a learned value, and search over the cards that its seat cannot see.

All values are the figures expected to be stopped this round, counting those stopped already.
"""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from getaway.core.errors import GetawayError, shorten
from getaway.core.protocol import RankedMove
from getaway.jailbreak.bots import search
from getaway.jailbreak.bots.inference import Reading, read_opponent
from getaway.jailbreak.bots.kernel.layout import Array
from getaway.jailbreak.bots.search import Playouts
from getaway.jailbreak.bots.weights import weights_for
from getaway.jailbreak.rules.moves import Lay, Run
from getaway.jailbreak.rules.sets import JailbreakSet
from getaway.jailbreak.rules.view import JailbreakView

BUDGET = 220_000
HASTE = 0.5
LEAST_SHARE = 0.1
"""A hasty opponent who is less likely is left out of the search. A careful one always counts for this much."""
HORIZON = 2
UNTRAINED_HORIZON = 4
"""Weights from another set misjudge this one, so playouts get further before they are asked."""
MOST_LOOKS = 8
"""At a played move and the best, each for a sixth of a move's work."""


class Judgement(NamedTuple):
    best: Lay | Run
    best_value: float
    played_value: float
    cost: float
    """What the played move lost for its side. It can be a little under 0."""
    noise: float
    """The standard error of `cost`, from the guessed cards alone."""


class Expert:
    """The strongest bot. `budget` is the work for one move, in figures valued.

    `haste`, from 0 to 1, is how far it reckons with opponents who look only one card ahead, and not with its like. That
    decides the order of moves and the gaps between them. The best move's value always supposes careful opponents.

    With `infer`, their lays in this round correct `haste`, and tell which cards they are likely to hold.
    """

    def __init__(self, budget: int = BUDGET, haste: float = HASTE, infer: bool = True) -> None:
        if not 0 <= haste <= 1:
            raise GetawayError(f"haste must be from 0 to 1, not {shorten(haste)}")
        self.budget = budget
        self.haste = haste
        self.infer = infer

    def choose(self, view: JailbreakView, rng: Random) -> Lay | Run:
        moves = _moves_of(view)
        return moves[0] if len(moves) == 1 else search.rank(*self._opponents(view, rng), self.budget)[0][0]

    def rank(self, view: JailbreakView, rng: Random) -> list[RankedMove]:
        _moves_of(view)
        return [RankedMove(*ranked) for ranked in search.rank(*self._opponents(view, rng), self.budget)]

    def method(self, game_set: JailbreakSet) -> str:
        return weights_for(game_set).method

    def value(self, view: JailbreakView, rng: Random) -> float:
        """The value of any view, a spectator's and one in mid-deal too, for a twentieth of a move's work."""
        weights = weights_for(view.set)
        playouts = Playouts(weights.nets.careful, view, 1 if weights.trained_on_set else UNTRAINED_HORIZON, False, rng)
        return float(playouts.play([None], self.budget / 20).mean())

    def judge(self, view: JailbreakView, played: Lay | Run, rng: Random, limit: float = math.inf) -> Judgement:
        """Compare a move with the one that `choose` gives for the same `rng`.

        The two meet new guesses, since those that picked the best move flatter it. They meet more of them for as long
        as the cost could lie on either side of `limit`.
        """
        if played not in _moves_of(view):
            raise GetawayError(f"{shorten(str(played))} is not a legal move here", "illegal")
        kinds, shares = self._opponents(view, rng)
        best, worth = search.rank(kinds, shares, self.budget)[0]
        if played == best:
            return Judgement(best, worth, worth, 0.0, 0.0)
        gaps: list[list[float]] = [[] for _ in kinds]
        for look in range(MOST_LOOKS):
            for kind, share, found in zip(kinds, shares, gaps, strict=True):
                outcomes = kind.play([best, played], self.budget * share / 6)
                found += list(share * (outcomes[:, 1] - outcomes[:, 0]))
            if look:  # Two at least, so that even the smallest budget gives a spread.
                played_worth = float(np.clip(worth + sum(map(np.mean, gaps)), *search.bounds(view)))
                cost = worth - played_worth if view.is_police else played_worth - worth
                noise = math.sqrt(sum(np.var(found, ddof=1) / len(found) for found in gaps))
                if abs(cost - limit) >= 3 * noise:
                    break
        return Judgement(best, worth, played_worth, cost, noise)

    def _opponents(self, view: JailbreakView, rng: Random) -> tuple[list[Playouts], Array]:
        weights = weights_for(view.set)
        horizon = HORIZON if weights.trained_on_set else UNTRAINED_HORIZON
        reading = Reading(self.haste)
        if self.infer:
            reading = read_opponent(weights.nets.careful, view, self.haste, self.budget // 2, rng)
        careful = Playouts(weights.nets.careful, view, horizon, False, rng, reading.if_careful)
        if reading.haste < LEAST_SHARE:
            return [careful], np.ones(1)
        hasty = Playouts(weights.nets.hasty, view, horizon, True, rng, reading.if_hasty)
        share = min(reading.haste, 1 - LEAST_SHARE)
        return [careful, hasty], np.array([1 - share, share])


def _moves_of(view: JailbreakView) -> list[Lay | Run]:
    moves = view.legal_moves
    if not moves:
        raise GetawayError("this seat is not to move", "not_your_turn")
    return moves
