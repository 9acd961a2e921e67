"""A quick test of a set: the short version of the report, played in slices so that it can be watched and stopped."""

import time
from dataclasses import dataclass, field
from typing import Literal

from getaway.core.protocol import GameSet
from getaway.lab.measuring.figures import Figures
from getaway.lab.measuring.topics import short_version, take_readings, topics
from getaway.lab.running.experiment import Experiment, Match
from getaway.messages import Message

BOTS = ("easy", "normal")
"""They play any set at once, with nothing to compile or train."""
GAMES_A_BOT = 200
GAMES = GAMES_A_BOT * len(BOTS)
SECONDS = 60
SLICE_SECONDS = 0.5
SEED = 0


class Figure(Message):
    key: str
    bot: str | None
    """The bot that played every seat."""
    value: float
    low: float
    high: float
    """The 95% interval."""
    unit: Literal["share", "number"]


class TrialReport(Message):
    done: bool
    share: float
    """The progress, from 0 to 1."""
    games: int
    planned: int
    """A trial that is done after fewer games has run out of time, or was cut short."""
    figures: list[Figure]
    """So far. One that too few games had a say in is left out."""
    texts: dict[str, dict[str, str]]
    """By language, the label for each key."""


@dataclass
class Trial:
    game: str
    set: GameSet
    players: int
    games: int = 0
    seconds: float = 0.0
    figures: dict[str, Figures] = field(default_factory=dict)
    """By bot."""
    running: Match | None = None

    @property
    def share(self) -> float:
        """How near it is to the limit in games or to that in time, whichever is nearer."""
        return min(1.0, max(self.games / GAMES, self.seconds / SECONDS))

    def report(self) -> TrialReport:
        labels = short_version(self.game)
        figures: list[Figure] = [
            {
                "key": str(key),
                "bot": bot,
                "value": estimate.value,
                "low": estimate.low,
                "high": estimate.high,
                "unit": topics(self.game)[key.topic].unit,
            }
            for key in labels
            for bot, of_bot in self.figures.items()
            if (estimate := of_bot.estimate(key)) and estimate.low is not None and estimate.high is not None
        ]
        texts: dict[str, dict[str, str]] = {}
        for key, by_language in labels.items():
            for language, label in by_language.items():
                texts.setdefault(language, {})[str(key)] = label
        return {
            "done": self.share >= 1,
            "share": self.share,
            "games": self.games,
            "planned": GAMES,
            "figures": figures,
            "texts": texts,
        }


def play_slice(trial: Trial) -> Trial:
    """Play on for a moment, and stop in the middle of a game if need be. The bots take turns."""
    wanted, began, earlier = short_version(trial.game), time.monotonic(), trial.seconds
    while trial.share < 1 and trial.seconds - earlier < SLICE_SECONDS:
        number, turn = divmod(trial.games, len(BOTS))
        experiment = Experiment(trial.game, trial.set, (BOTS[turn],) * trial.players, SEED)
        match = trial.running = trial.running or experiment.begin(number + 1)
        if match.game.over:
            readings = take_readings(match.game)
            trial.figures.setdefault(BOTS[turn], Figures(trial.game)).count({key: readings[key] for key in wanted})
            trial.games, trial.running = trial.games + 1, None
        else:
            experiment.move(match)
        trial.seconds = earlier + time.monotonic() - began
    return trial
