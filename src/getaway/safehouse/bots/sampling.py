"""Spends samples of the dice on the moves that could be the best."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from getaway.safehouse.bots.kernel.layout import Array

BATCH = 6  # samples in which each die shows each face once
_SAMPLE_NOISE = 0.33  # of one sample, against a rival's on the same dice, in log odds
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


def refine_estimates(
    estimates: Array, error: float, chance: float, budget: int, sample: Callable[[Array, int], Sampled]
) -> None:
    """Correct the log odds of some moves against each other, until one is clearly best or the budget is spent.

    `error` is how far off the estimates tend to be. `sample` takes some moves' indices and a number of samples.
    """
    stake = chance * (1 - chance) + _LEAST_STAKE
    trust = (_SAMPLE_NOISE / error) ** 2  # an estimate counts as this many samples
    contenders = np.arange(len(estimates))
    samples = 0
    while True:
        doubt = _SAMPLE_NOISE / math.sqrt(trust + samples)
        contenders = contenders[np.argsort(-estimates[contenders], kind="stable")][: max(2, budget // (4 * BATCH))]
        contenders = contenders[estimates[contenders] > estimates[contenders[0]] - 3 * doubt]
        batch = BATCH * (1 + samples // (2 * BATCH))
        if len(contenders) < 2 or budget < len(contenders) * batch / 2:
            return
        means, taken = sample(contenders, batch)
        surprises = means / stake - estimates[contenders]
        samples += taken
        budget -= len(contenders) * batch
        estimates[contenders] += (surprises - surprises.mean()) * taken / (trust + samples)
