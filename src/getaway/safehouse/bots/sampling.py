"""Spends samples of the dice on the moves that could be the best."""

import math
from collections.abc import Callable

import numpy as np

from getaway.safehouse.bots.kernel.layout import Array

BATCH = 6  # samples in which each die shows each face once
_DOUBT = 0.1  # how far off a network's estimate tends to be, in log odds
_TRUST = 14  # such an estimate counts as this many samples
_LEAST_STAKE = 0.002


def log_odds(chance: float) -> float:
    return math.log((chance + 1e-15) / (1 - chance + 1e-15))


def chance_of(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


def refine_estimates(estimates: Array, chance: float, budget: int, sample: Callable[[Array, int], Array]) -> None:
    """Correct the log odds of some moves against each other, until one is clearly best or the budget is spent.

    `sample` gives the mean chances of the moves with these indices, over a number of samples that they share.
    """
    stake = chance * (1 - chance) + _LEAST_STAKE
    contenders = np.arange(len(estimates))
    samples = 0
    while True:
        doubt = _DOUBT * math.sqrt(_TRUST / (_TRUST + samples))
        contenders = contenders[np.argsort(-estimates[contenders], kind="stable")][: max(2, budget // (2 * BATCH))]
        contenders = contenders[estimates[contenders] > estimates[contenders[0]] - 2 * doubt]
        batch = BATCH * (1 + samples // (2 * BATCH))
        if len(contenders) < 2 or budget < len(contenders) * batch / 2:
            return
        surprises = sample(contenders, batch) / stake - estimates[contenders]
        samples += batch
        budget -= len(contenders) * batch
        estimates[contenders] += (surprises - surprises.mean()) * batch / (_TRUST + samples)
