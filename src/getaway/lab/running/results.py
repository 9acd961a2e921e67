"""What came of an experiment: counts that add up in any order, and the estimates that follow from them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from getaway.core.game import Game
from getaway.core.protocol import Json
from getaway.lab.measuring.figures import Figures
from getaway.lab.measuring.statistics import Estimate, mean, share
from getaway.lab.measuring.topics import headline
from getaway.lab.running.experiment import Experiment


class Outcome(NamedTuple):
    scores: tuple[int, ...]
    winners: tuple[int, ...]


@dataclass
class Results:
    experiment: Experiment
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    figures: Figures | None = None
    """Only if the games were measured."""

    def count(self, game: Game) -> None:
        self.outcomes[Outcome(game.scores, game.winners)] += 1

    def merge(self, other: "Results") -> None:
        self.outcomes.update(other.outcomes)
        if self.figures and other.figures:
            self.figures.merge(other.figures)

    @property
    def games(self) -> int:
        return self.outcomes.total()

    def wins(self, seat: int = 1) -> int:
        """The games that the seat's team won alone."""
        team = self._team(seat)
        return sum(count for outcome, count in self.outcomes.items() if outcome.winners == team)

    def win_rate(self, seat: int = 1) -> Estimate:
        return share(self.wins(seat), self.games)

    def tie_rate(self, seat: int) -> Estimate:
        """The share of games in which the seat shared the win with another team."""
        first = sum(count for outcome, count in self.outcomes.items() if seat in outcome.winners)
        return share(first - self.wins(seat), self.games)

    def score(self, seat: int) -> Estimate:
        return mean(self._spread(lambda scores: Fraction(scores[seat - 1])))

    def differences(self, seat: int) -> Counter[Fraction]:
        """How often the seat was how far ahead of the mean of the other teams."""
        rivals = [team[0] for team in self.experiment.teams if seat not in team]
        return self._spread(lambda scores: scores[seat - 1] - Fraction(sum(scores[r - 1] for r in rivals), len(rivals)))

    def difference(self, seat: int) -> Estimate:
        return mean(self.differences(seat))

    def to_data(self) -> Json:
        """The output of `getaway simulate --json`."""
        experiment = self.experiment
        data: Json = {
            "game": experiment.game,
            "set": experiment.set.name,
            **({"house_rules": rules} if (rules := experiment.set.house_rules) else {}),
            "players": len(experiment.bots),
            "bots": list(experiment.bots),
            "games": self.games,
            "seed": experiment.seed,
        }
        if experiment.kind.cooperative:
            return data | {"wins": self.wins(), "win_rate": self.win_rate()._asdict()}
        return data | {"seats": [self._seat_data(seat, bot) for seat, bot in enumerate(experiment.bots, 1)]}

    def change_data(self, baseline: "Results") -> Json:
        """What `--json` adds for a set that is compared with another: the change in the game's headline figure."""
        key = headline(self.experiment.game)
        change = self.figures and baseline.figures and self.figures.change(key, baseline.figures)
        return {"change": {str(key): change._asdict()}} if change else {}

    def _seat_data(self, seat: int, bot: str) -> Json:
        measures = (self.score, self.difference, self.win_rate, self.tie_rate)
        estimates = zip(("score", "difference", "win_rate", "tie_rate"), measures, strict=True)
        return {"seat": seat, "bot": bot} | {key: measure(seat)._asdict() for key, measure in estimates}

    def _team(self, seat: int) -> tuple[int, ...]:
        return next(team for team in self.experiment.teams if seat in team)

    def _spread(self, measure: Callable[[tuple[int, ...]], Fraction]) -> Counter[Fraction]:
        spread: Counter[Fraction] = Counter()
        for outcome, count in self.outcomes.items():
            spread[measure(outcome.scores)] += count
        return spread
