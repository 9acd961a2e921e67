"""A review's totals and summaries, from its steps. This needs no position but the first and the last."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from getaway.coach.hints import DIGITS
from getaway.coach.messages import Ledger, Report, Step, Summary
from getaway.coach.notes import Noted
from getaway.coach.summary import summary
from getaway.core.protocol import State
from getaway.core.protocol.coaching import Coach

KEY_DECISIONS = 3


class Judged(NamedTuple):
    """A step, with what the totals need of its position."""

    step: Step
    stakes: Sequence[float]
    forced: bool


def report(game: Noted, coach: Coach, first: State, judged: Sequence[Judged]) -> Report:
    start, result = (tidy(coach.outlook(state)) for state in (first, game.state))
    steps, seats = [each.step for each in judged], summaries(game, judged, start, result)
    ledger = seats[0]["ledger"]
    return {
        "range": list(game.kind.value_range),
        "start": start,
        "luck": ledger["luck"],
        "error": tidy(start + ledger["luck"] - result),
        "result": int(result) if result.is_integer() else result,
        "drift": tidy(-ledger["rest"]),
        "seats": [
            {
                "seat": own["seat"],
                "luck": own["ledger"]["luck"],
                "error": tidy(sum(step["cost"] or 0 for step in steps if step["seat"] == own["seat"])),
            }
            for own in seats
        ],
        "steps": steps,
        "key": key_decisions(steps),
        "summaries": seats,
    }


def summaries(game: Noted, judged: Sequence[Judged], start: float, result: float) -> list[Summary]:
    """`start` and `result` are seat 1's."""
    steps, forced = [each.step for each in judged], {index for index, each in enumerate(judged) if each.forced}
    return [
        summary(game, steps, seat, _ledger(game.state, judged, seat, start, result), forced)
        for seat in range(1, len(game.players) + 1)
    ]


def key_decisions(steps: Sequence[Step]) -> list[int]:
    """The indices of the costliest mistakes, people's before bots'."""
    mistakes = [index for index, step in enumerate(steps) if step["mistake"]]
    mistakes.sort(key=lambda index: (isinstance(steps[index]["maker"], str), -(steps[index]["cost"] or 0)))
    return mistakes[:KEY_DECISIONS]


def side(stake: float) -> int:
    return 1 if stake > 0 else -1


def tidy(value: float) -> float:
    """Rounded, and never -0.0."""
    return round(value, DIGITS) + 0.0


def _ledger(end: State, judged: Sequence[Judged], seat: int, start: float, result: float) -> Ledger:
    luck = decisions = 0.0
    for step, stakes, _ in judged:
        if step["seat"] is None:
            luck += stakes[seat - 1] * (step["luck"] or 0)
        else:
            decisions -= stakes[seat - 1] * side(stakes[step["seat"] - 1]) * (step["cost"] or 0)
    others = [team[0] for team in end.teams if seat not in team]
    if 1 in others:
        lead = end.scores[seat - 1] - fmean(end.scores[other - 1] for other in others) if others[1:] else -result
        start, result = -start / len(others), lead
    luck, decisions = tidy(luck), tidy(decisions)
    rest = tidy(result - start - luck - decisions)
    return {"start": tidy(start), "luck": luck, "decisions": decisions, "rest": rest, "result": tidy(result)}
