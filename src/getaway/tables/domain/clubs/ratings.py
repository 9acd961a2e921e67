"""Ratings, by openskill's Bradley-Terry model, which takes a game of three sides as its three pairs."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

START = 1500
POINTS = 30
"""For one unit of the model's. A difference then means about what it does in chess: 200 points, three wins in four."""

_MODEL = BradleyTerryFull()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        return round(START + POINTS * (self.mu - _MODEL.mu))


def after_game(skills: dict[str, Skill], sides: Sequence[Sequence[str]], places: Sequence[int]) -> dict[str, Skill]:
    """The new skills of those who played. Sides that tie have the same place. One bot may have had several seats."""
    before = {player: skills.get(player, Skill()) for side in sides for player in side}
    rated = _MODEL.rate([[_MODEL.rating(*before[player]) for player in side] for side in sides], ranks=list(places))
    after = dict(before)
    for side, ratings in zip(sides, rated, strict=True):
        for player, new in zip(side, ratings, strict=True):
            after[player] = Skill(after[player].mu + new.mu - before[player].mu, new.sigma)
    return after
