"""The expert: a learned value, and search over the cards that its seat cannot see.

All values are the figures expected to be stopped this round, counting those stopped already.
"""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from getaway.core.errors import GetawayError, shorten
from getaway.core.protocol import RankedMove
from getaway.jailbreak.bots.kernel import search
from getaway.jailbreak.bots.kernel.layout import Array
from getaway.jailbreak.bots.kernel.search import Playouts
from getaway.jailbreak.bots.weights import weights_for
from getaway.jailbreak.rules.moves import Lay, Run
from getaway.jailbreak.rules.sets import JailbreakSet
from getaway.jailbreak.rules.view import JailbreakView

BUDGET = 220_000
HASTE = 0.75
HORIZON = 2
UNTRAINED_HORIZON = 4
"""Weights from another set misjudge this one, so playouts get further before they are asked."""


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
    """

    def __init__(self, budget: int = BUDGET, haste: float = HASTE) -> None:
        if not 0 <= haste <= 1:
            raise GetawayError(f"haste must be from 0 to 1, not {shorten(haste)}")
        self.budget = budget
        self.haste = haste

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

    def judge(self, view: JailbreakView, played: Lay | Run, rng: Random) -> Judgement:
        """Compare a move with the one that `choose` gives for the same `rng`.

        The two meet new guesses, since those that picked the best move flatter it.
        """
        if played not in _moves_of(view):
            raise GetawayError(f"{shorten(str(played))} is not a legal move here", "illegal")
        kinds, shares = self._opponents(view, rng)
        best, worth = search.rank(kinds, shares, self.budget)[0]
        if played == best:
            return Judgement(best, worth, worth, 0.0, 0.0)
        gap = variance = 0.0
        for kind, share in zip(kinds, shares, strict=True):
            # Two batches, so that even the smallest budget gives a spread.
            outcomes = np.vstack([kind.play([best, played], self.budget * share / 6) for _ in range(2)])
            gaps = share * (outcomes[:, 1] - outcomes[:, 0])
            gap += gaps.mean()
            variance += gaps.var(ddof=1) / len(gaps)
        played_worth = float(np.clip(worth + gap, *search.bounds(view)))
        cost = worth - played_worth if view.is_police else played_worth - worth
        return Judgement(best, worth, played_worth, cost, math.sqrt(variance))

    def _opponents(self, view: JailbreakView, rng: Random) -> tuple[list[Playouts], Array]:
        weights = weights_for(view.set)
        horizon = HORIZON if weights.trained_on_set else UNTRAINED_HORIZON
        careful = Playouts(weights.nets.careful, view, horizon, False, rng)
        if self.haste == 0:
            return [careful], np.ones(1)
        hasty = Playouts(weights.nets.hasty, view, horizon, True, rng)
        return [careful, hasty], np.array([1 - self.haste, self.haste])


def _moves_of(view: JailbreakView) -> list[Lay | Run]:
    moves = view.legal_moves
    if not moves:
        raise GetawayError("this seat is not to move", "not_your_turn")
    return moves
