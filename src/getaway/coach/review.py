"""A game's review: the luck of each throw or deal, the cost of each decision, and their totals."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from getaway.coach import notes
from getaway.coach.hints import DIGITS, option
from getaway.coach.messages import Attempt, Ledger, Report, Step, Summary
from getaway.coach.summary import summary
from getaway.core.game import Game
from getaway.core.protocol import GameKind, State
from getaway.core.protocol.coaching import Coach, Decision

KEY_DECISIONS = 3


def review(game: Game, effort: float = 1) -> Report:
    reviewer = Reviewer(game, effort)
    return reviewer.report(list(reviewer.steps()))


def attempt(kind: GameKind, coach: Coach, state: State, played: Decision) -> Attempt:
    """Judge one decision on its own, as a review would."""
    seat = played[0].seat
    assert seat
    best, best_value, value, noise = coach.judge(state.view(seat), played)
    cost = max(0.0, (best_value - value) * _side(coach.stakes(state)[seat - 1]))
    mistake = cost > noise
    return {
        "played": option(kind, coach, state, played, value, best if mistake else None, better=not mistake),
        "cost": _tidy(cost),
        "mistake": mistake,
        "principle": _broken_principle(kind, state, played, best) if mistake else None,
    }


class Reviewer:
    """Reviews a game step by step. Each step stands alone, so several processes can share the work."""

    def __init__(self, game: Game, effort: float = 1) -> None:
        self.coach = game.kind.coach(effort)
        self._game, self._kind, self._states, self._moves = game, game.kind, game.states, game.moves
        self._groups = self.coach.decisions(self._moves)
        self._hints = notes.hints(game)
        self._makers = notes.makers(game)

    def __len__(self) -> int:
        return len(self._groups)

    def steps(self, start: int = 0) -> Iterator[Step]:
        for group in self._groups[start:]:
            seat = self._moves[group[0]].seat
            yield self._chance(group) if seat is None else self._decision(group, seat)

    def decisions(self) -> Iterator[Step]:
        """The steps without the throws and deals, whose luck takes most of a review's time."""
        return (self._decision(group, seat) for group in self._groups if (seat := self._moves[group[0]].seat))

    def updated(self, old: Report) -> Report:
        """A report of release 0.1 with the keys that it lacks. Its values stand, so nothing is judged again."""
        steps: list[Step] = []
        for step in old["steps"]:
            index, played, better = step["first"] - 1, step["played"], step["better"]
            principle = None
            if played and better:
                made, best = (tuple(map(self._kind.parse_move, choice["moves"])) for choice in (played, better))
                principle = _broken_principle(self._kind, self._states[index], made, best)
            steps.append(
                {**step, "maker": self._makers[index], "principle": principle, "favours": self._favours(index)}
            )
        return {**old, "steps": steps, "summaries": self._summaries(steps, old["start"], old["result"])}

    def report(self, steps: Sequence[Step]) -> Report:
        """The whole review, from all its steps."""
        start, result = (_tidy(self.coach.outlook(self._states[index])) for index in (0, -1))
        summaries = self._summaries(steps, start, result)
        first = summaries[0]["ledger"]
        return {
            "range": list(self._kind.value_range),
            "start": start,
            "luck": first["luck"],
            "error": _tidy(start + first["luck"] - result),
            "result": int(result) if result.is_integer() else result,
            "drift": _tidy(-first["rest"]),
            "seats": [
                {
                    "seat": own["seat"],
                    "luck": own["ledger"]["luck"],
                    "error": _tidy(sum(step["cost"] or 0 for step in steps if step["seat"] == own["seat"])),
                }
                for own in summaries
            ],
            "steps": list(steps),
            "key": key_decisions(steps),
            "summaries": summaries,
        }

    def _summaries(self, steps: Sequence[Step], start: float, result: float) -> list[Summary]:
        seats = range(1, self._states[0].players + 1)
        return [summary(self._game, steps, seat, self._ledger(steps, seat, start, result)) for seat in seats]

    def _ledger(self, steps: Sequence[Step], seat: int, start: float, result: float) -> Ledger:
        """`start` and `result` are seat 1's."""
        luck = decisions = 0.0
        for step in steps:
            stakes = self.coach.stakes(self._states[step["first"] - 1])
            if step["seat"] is None:
                luck += stakes[seat - 1] * (step["luck"] or 0)
            else:
                decisions -= stakes[seat - 1] * _side(stakes[step["seat"] - 1]) * (step["cost"] or 0)
        end = self._states[-1]
        others = [team[0] for team in end.teams if seat not in team]
        if 1 in others:
            lead = end.scores[seat - 1] - fmean(end.scores[other - 1] for other in others) if others[1:] else -result
            start, result = -start / len(others), lead
        luck, decisions = _tidy(luck), _tidy(decisions)
        rest = _tidy(result - start - luck - decisions)
        return {"start": _tidy(start), "luck": luck, "decisions": decisions, "rest": rest, "result": _tidy(result)}

    def _favours(self, index: int) -> list[int]:
        return [seat for seat, stake in enumerate(self.coach.stakes(self._states[index]), 1) if stake > 0]

    def _step(self, group: Sequence[int], before: float, value: float) -> Step:
        return {
            "first": group[0] + 1,
            "last": group[-1] + 1,
            "seat": self._moves[group[0]].seat,
            "round": self.coach.round(self._states[group[0]]),
            "before": _tidy(before),
            "value": _tidy(value),
            "luck": None,
            "cost": None,
            "mistake": False,
            "hinted": False,
            "played": None,
            "better": None,
            "maker": self._makers[group[0]],
            "principle": None,
            "favours": self._favours(group[0]),
        }

    def _chance(self, group: Sequence[int]) -> Step:
        index = group[0]
        # Seeded by the past alone: what came must have no say in what it is compared with.
        rng = Random("\n".join(map(str, self._moves[max(0, index - 40) : index])))
        average, actual = map(_tidy, self.coach.luck(self._states[index], self._moves[index], rng))
        return {**self._step(group, average, actual), "luck": _tidy(actual - average)}

    def _decision(self, group: Sequence[int], seat: int) -> Step:
        state, played = self._states[group[0]], tuple(self._moves[index] for index in group)
        best, best_value, value, noise = self.coach.judge(state.view(seat), played)
        cost = (best_value - value) * _side(self.coach.stakes(state)[seat - 1])
        asked = self._hints_during(group, seat)
        if cost <= 0 or any(self._follows_hint(group, seat, after) for after in asked if after != group[0]):
            cost, best_value = 0.0, value
        mistake = cost > noise
        return {
            **self._step(group, best_value, value),
            "cost": _tidy(cost),
            "mistake": mistake,
            "hinted": bool(asked),
            "played": option(
                self._kind, self.coach, state, played, value, best if mistake else None, better=not mistake
            ),
            "better": option(self._kind, self.coach, state, best, best_value, played, better=True) if mistake else None,
            "principle": _broken_principle(self._kind, state, played, best) if mistake else None,
        }

    def _hints_during(self, group: Sequence[int], seat: int) -> list[int]:
        """After how many moves the seat had a hint for this decision. Others may have written since it was due."""
        due = group[0]
        while due and self._moves[due - 1].seat != seat and seat in self._states[due - 1].to_move:
            due -= 1
        return [after for after in range(due, group[-1] + 1) if (after, seat) in self._hints]

    def _follows_hint(self, group: Sequence[int], seat: int, after: int) -> bool:
        """Whether the whole decision is what a hint advised while the others' sheets looked different."""
        return after < group[0] and _same(
            self.coach.options(self._states[after].view(seat), 1)[0][0], tuple(self._moves[index] for index in group)
        )


def key_decisions(steps: Sequence[Step]) -> list[int]:
    """The indices of the costliest mistakes, people's before bots'."""
    mistakes = [index for index, step in enumerate(steps) if step["mistake"]]
    mistakes.sort(key=lambda index: (isinstance(steps[index]["maker"], str), -(steps[index]["cost"] or 0)))
    return mistakes[:KEY_DECISIONS]


def _broken_principle(kind: GameKind, state: State, played: Decision, best: Decision) -> str | None:
    """A principle explains a mistake only if the better decision keeps it."""
    principles, view = kind.strategy().principles if kind.strategy else {}, state.view(played[0].seat)
    return next((key for key, broken in principles.items() if broken(view, played) and not broken(view, best)), None)


def _side(stake: float) -> int:
    return 1 if stake > 0 else -1


def _same(one: Decision, other: Decision) -> bool:
    return set(one) == set(other)


def _tidy(value: float) -> float:
    """Rounded, and never -0.0."""
    return round(value, DIGITS) + 0.0
