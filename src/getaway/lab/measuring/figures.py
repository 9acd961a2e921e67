"""The figures of one series of games, and how they differ from those of another on the same seeds."""

from dataclasses import dataclass, field

from getaway.lab.measuring.ratios import Products, Ratio, change, correlation
from getaway.lab.measuring.statistics import Estimate
from getaway.lab.measuring.topics import Key, Readings, topics


@dataclass
class Figures:
    game: str
    ratios: dict[Key, Ratio] = field(default_factory=dict)
    paired: dict[Key, Products] = field(default_factory=dict)
    """With the games of the same numbers on the set that this one is compared with."""

    def count(self, readings: Readings, baseline: Readings | None = None) -> None:
        ratios = {key: Ratio.of(reading) for key, reading in readings.items()}
        paired = {key: Products.of(old, readings[key]) for key, old in (baseline or {}).items() if key in readings}
        self.merge(Figures(self.game, ratios, paired))

    def merge(self, other: "Figures") -> None:
        for key, ratio in other.ratios.items():
            self.ratios[key] = ratio.plus(self.ratios[key]) if key in self.ratios else ratio
        for key, products in other.paired.items():
            self.paired[key] = products.plus(self.paired[key]) if key in self.paired else products

    def estimate(self, key: Key) -> Estimate | None:
        """A figure with its interval. None if no game counts for it, as for the ways of losing when all were won."""
        ratio = self.ratios.get(key)
        if ratio is None or not ratio.games:
            return None
        return ratio.as_share() if topics(self.game)[key.topic].unit == "share" else ratio.as_number()

    def change(self, key: Key, baseline: "Figures") -> Estimate | None:
        before, after = baseline.estimate(key), self.estimate(key)
        if before is None or after is None or key not in self.paired:
            return None
        return change(before, after, correlation(baseline.ratios[key], self.ratios[key], self.paired[key]))
