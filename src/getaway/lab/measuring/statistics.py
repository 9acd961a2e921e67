"""Means and shares with their 95% intervals, from exact counts."""

from collections.abc import Mapping
from fractions import Fraction
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)
_SMALL_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706}


class Estimate(NamedTuple):
    value: float
    low: float | None
    high: float | None
    """The 95% interval; a mean of one value has none."""

    def text(self, style: str) -> str:
        interval = "" if self.low is None else f" ({self.low:{style}} to {self.high:{style}})"
        return f"{self.value:{style}}{interval}"


def share(hits: float, trials: float) -> Estimate:
    """A share with Wilson's interval, which holds near 0 and 1 too."""
    centre = (hits + Z**2 / 2) / (trials + Z**2)
    half = Z * sqrt(hits * (trials - hits) / trials + Z**2 / 4) / (trials + Z**2)
    return Estimate(hits / trials, centre - half if hits else 0.0, centre + half if hits < trials else 1.0)


def mean(counts: Mapping[Fraction, int]) -> Estimate:
    """The mean of values, given how often each came, with Student's interval. The sums are exact in any order."""
    size = sum(counts.values())
    centre = sum(value * count for value, count in counts.items()) / size
    if size == 1:
        return Estimate(float(centre), None, None)
    variance = sum((value - centre) ** 2 * count for value, count in counts.items()) / (size - 1)
    half = student(size - 1) * sqrt(variance / size)
    return Estimate(float(centre), centre - half, centre + half)


def student(freedom: int) -> float:
    """The 97.5% quantile of Student's t. Beyond the table, its series in 1/freedom is within 0.002."""
    terms = (Z, (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96, (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384)
    return _SMALL_T.get(freedom) or float(sum(term / freedom**power for power, term in enumerate(terms)))
