"""Spends samples of the dice on the moves that could be the best."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from getaway.safehouse.bots.kernel.layout import Array

BATCH = 6  # samples in which each die shows each face once
_DOUBT = 0.1  # how far off a network's estimate tends to be, in log odds
_TRUST = 14  # such an estimate counts as this many samples
_LEAST_STAKE = 0.002


class Sampled(NamedTuple):
    """The mean chances of some moves over the same dice."""

    means: Array
    samples: int
    """Fewer than were asked for, if they took unusually much work."""


def log_odds(chance: float) -> float:
    return math.log((chance + 1e-15) / (1 - chance + 1e-15))


def chance_of(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


def refine_estimates(estimates: Array, chance: float, budget: int, sample: Callable[[Array, int], Sampled]) -> None:
    """Correct the log odds of some moves against each other, until one is clearly best or the budget is spent.

    `sample` is given the indices of some moves, and a number of samples.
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
        means, taken = sample(contenders, batch)
        surprises = means / stake - estimates[contenders]
        samples += taken
        budget -= len(contenders) * batch
        estimates[contenders] += (surprises - surprises.mean()) * taken / (_TRUST + samples)
