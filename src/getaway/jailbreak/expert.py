"""The expert: a learned value, and search over the cards that its seat cannot see.

All values are the figures expected to be stopped this round, counting those stopped already.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from getaway.core.errors import GetawayError, shorten
from getaway.core.protocol import RankedMove
from getaway.jailbreak.kernel.search import Search
from getaway.jailbreak.moves import Lay, Run
from getaway.jailbreak.sets import JailbreakSet
from getaway.jailbreak.view import JailbreakView
from getaway.jailbreak.weights import weights_for

BUDGET = 250_000
"""The work for one move, in figures valued."""
HORIZON = 2
UNTRAINED_HORIZON = 3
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
    def __init__(self, budget: int = BUDGET) -> None:
        self.budget = budget

    def choose(self, view: JailbreakView, rng: Random) -> Lay | Run:
        moves = _moves_of(view)
        return moves[0] if len(moves) == 1 else _search(view, rng).rank(self.budget)[0][0]

    def rank(self, view: JailbreakView, rng: Random) -> list[RankedMove]:
        _moves_of(view)
        return [RankedMove(*ranked) for ranked in _search(view, rng).rank(self.budget)]

    def method(self, game_set: JailbreakSet) -> str:
        return weights_for(game_set).method

    def value(self, view: JailbreakView, rng: Random) -> float:
        """The value of any view, a spectator's and one in mid-deal too, for a twentieth of a move's work."""
        return float(_search(view, rng).play_out([None], self.budget // 20).mean())

    def judge(self, view: JailbreakView, played: Lay | Run, rng: Random) -> Judgement:
        """Compare a move with the one that `choose` gives for the same `rng`.

        The two meet new guesses, since those that picked the best move flatter it.
        """
        if played not in _moves_of(view):
            raise GetawayError(f"{shorten(str(played))} is not a legal move here", "illegal")
        search = _search(view, rng)
        best, worth = search.rank(self.budget)[0]
        if played == best:
            return Judgement(best, worth, worth, 0.0, 0.0)
        outcomes = search.play_out([best, played], self.budget // 4)
        while len(outcomes) < 2:
            outcomes = np.vstack([outcomes, search.play_out([best, played], 0)])
        costs = (outcomes[:, 0] - outcomes[:, 1]) * (1 if view.is_police else -1)
        best_value, played_value = outcomes.mean(axis=0).tolist()
        return Judgement(
            best, best_value, played_value, float(costs.mean()), float(costs.std(ddof=1) / len(costs) ** 0.5)
        )


def _moves_of(view: JailbreakView) -> list[Lay | Run]:
    moves = view.legal_moves
    if not moves:
        raise GetawayError("this seat is not to move", "not_your_turn")
    return moves


def _search(view: JailbreakView, rng: Random) -> Search:
    weights = weights_for(view.set)
    return Search(weights.net, view, HORIZON if weights.trained_on_set else UNTRAINED_HORIZON, rng)
