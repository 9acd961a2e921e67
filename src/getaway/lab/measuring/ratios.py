"""Ratios of sums over games, such as figures stopped to rounds played, and their 95% intervals.

What happens within a game hangs together, so the intervals take only whole games as independent. All sums are of
integers: they are the same in any order, and their size does not grow with the number of games.
"""

from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from getaway.lab.measuring.statistics import Estimate, share, student

Reading = tuple[int, int]
"""An amount x, and what it is out of, n."""


class Products(NamedTuple):
    """Sums of the products of two readings from the same game."""

    xx: int = 0
    xn: int = 0
    nx: int = 0
    nn: int = 0

    @classmethod
    def of(cls, first: Reading, second: Reading) -> "Products":
        return cls(first[0] * second[0], first[0] * second[1], first[1] * second[0], first[1] * second[1])

    def plus(self, other: "Products") -> "Products":
        return Products(*map(int.__add__, self, other))

    def covariance(self, first: "Ratio", second: "Ratio") -> Fraction:
        """The covariance of the two ratios' estimates, by the delta method."""
        a, b = Fraction(first.amount, first.out_of), Fraction(second.amount, second.out_of)
        return (self.xx - b * self.xn - a * self.nx + a * b * self.nn) / (first.out_of * second.out_of)


class Ratio(NamedTuple):
    games: int = 0
    """Those that had a say in it."""
    amount: int = 0
    out_of: int = 0
    squares: Products = Products()

    @classmethod
    def of(cls, reading: Reading) -> "Ratio":
        return cls(int(reading[1] > 0), int(reading[0]), int(reading[1]), Products.of(reading, reading))

    def plus(self, other: "Ratio") -> "Ratio":
        sums = self.games + other.games, self.amount + other.amount, self.out_of + other.out_of
        return Ratio(*sums, self.squares.plus(other.squares))

    @property
    def variance(self) -> Fraction:
        return self.squares.covariance(self, self)

    def as_number(self) -> Estimate:
        value = self.amount / self.out_of
        if self.games == 1:
            return Estimate(value, None, None)
        half = student(self.games - 1) * sqrt(self.variance * self.games / (self.games - 1))
        return Estimate(value, value - half, value + half)

    def as_share(self) -> Estimate:
        """Wilson's interval, for as many independent trials as would scatter as much as these games did."""
        value, variance = Fraction(self.amount, self.out_of), self.variance
        trials = min(Fraction(self.out_of), value * (1 - value) / variance) if variance else Fraction(self.games)
        return share(float(value * trials), float(trials))._replace(value=float(value))


def correlation(first: Ratio, second: Ratio, products: Products) -> float:
    spread = sqrt(first.variance * second.variance)
    return float(products.covariance(first, second)) / spread if spread else 0.0


def change(before: Estimate, after: Estimate, correlation: float) -> Estimate:
    """The difference of two estimates from paired games, by Newcombe's way of combining their intervals.

    For means that is Student's paired interval. For shares it stays honest near 0 and 1.
    """
    value = after.value - before.value
    if before.low is None or before.high is None or after.low is None or after.high is None:
        return Estimate(value, None, None)

    def combined(one: float, other: float) -> float:
        return sqrt(max(0.0, one**2 + other**2 - 2 * correlation * one * other))

    below = combined(after.value - after.low, before.high - before.value)
    above = combined(after.high - after.value, before.value - before.low)
    return Estimate(value, value - below, value + above)
