"""Tells options apart, also where their chances to win all round to the same figure."""

import math
from collections.abc import Sequence

from getaway.core.protocol.coaching import Standing
from getaway.safehouse.bots.sampling import log_odds
from getaway.safehouse.coaching.wording import say
from getaway.safehouse.rules.state import SafehouseView

_AS_GOOD = 0.01
_NEARLY_DECIDED = 0.1
_DECIDED = 0.00005
"""Such a chance is given as 0."""
FIELD_WHEN_WINNING, FIELD_WHEN_LOSING = 1 / 3, 2 / 3
"""What a field of lead is typically worth, in log odds."""


def compare(view: SafehouseView, values: Sequence[float]) -> list[Standing]:
    best, *others = values
    note = None
    if best < _NEARLY_DECIDED:
        note = say("nearly_lost" if best >= _DECIDED else "lost")
    elif _DECIDED <= 1 - best < _NEARLY_DECIDED:
        note = say("nearly_won")
    return [Standing(True, note=note), *(_standing(best, value) for value in others)]


def _standing(best: float, value: float) -> Standing:
    doubts = sorted([_doubt(best), _doubt(value)])
    if doubts[0] < _DECIDED <= doubts[1]:
        return Standing(False)
    if doubts[0] < _DECIDED or doubts[1] >= _NEARLY_DECIDED or best - value > 0.5:
        return Standing(best - value < _AS_GOOD)
    field = FIELD_WHEN_WINNING if best > 0.5 else FIELD_WHEN_LOSING
    halves = math.floor(2 * (log_odds(best) - log_odds(value)) / field + 0.5)
    if halves <= 0:
        return Standing(True)
    fields = {"fields": f"{halves // 2 or ''}{'½' * (halves % 2)}", "one": halves <= 2}
    return Standing(False, say("gap", **fields), say("gap.note", **fields))


def _doubt(chance: float) -> float:
    return min(chance, 1 - chance)
