"""A game's review: the luck of each throw or deal, the cost of each decision, and their totals."""

from collections.abc import Iterator, Sequence
from random import Random

from getaway.coach import notes
from getaway.coach.hints import DIGITS, option
from getaway.coach.messages import Report, Step
from getaway.core.game import Game
from getaway.core.protocol.coaching import Decision

KEY_DECISIONS = 3


def review(game: Game, effort: float = 1) -> Report:
    reviewer = Reviewer(game, effort)
    return reviewer.report(list(reviewer.steps()))


class Reviewer:
    """Reviews a game step by step. Each step stands alone, so several processes can share the work."""

    def __init__(self, game: Game, effort: float = 1) -> None:
        self.coach = game.kind.coach(effort)
        self._kind, self._states, self._moves = game.kind, game.states, game.moves
        self._groups = self.coach.decisions(self._moves)
        self._hints = notes.hints(game)
        self._bots = notes.bots(game)

    def __len__(self) -> int:
        return len(self._groups)

    def steps(self, start: int = 0) -> Iterator[Step]:
        for group in self._groups[start:]:
            seat = self._moves[group[0]].seat
            yield self._chance(group) if seat is None else self._decision(group, seat)

    def report(self, steps: Sequence[Step]) -> Report:
        """The whole review, from all its steps."""
        coach, states = self.coach, self._states
        seats = range(1, states[0].players + 1)
        luck, errors, costs = dict.fromkeys(seats, 0.0), dict.fromkeys(seats, 0.0), 0.0
        for step in steps:
            stakes = dict(zip(seats, coach.stakes(states[step["first"] - 1]), strict=True))
            if step["seat"] is None:
                luck = {seat: luck[seat] + stakes[seat] * (step["luck"] or 0) for seat in seats}
            else:
                errors[step["seat"]] += step["cost"] or 0
                costs += (step["cost"] or 0) * stakes[1] * _side(stakes[step["seat"]])
        start, result = _tidy(coach.outlook(states[0])), _tidy(coach.outlook(states[-1]))
        error = _tidy(start + _tidy(luck[1]) - result)
        return {
            "range": list(self._kind.value_range),
            "start": start,
            "luck": _tidy(luck[1]),
            "error": error,
            "result": int(result) if result.is_integer() else result,
            "drift": _tidy(error - costs),
            "seats": [{"seat": seat, "luck": _tidy(luck[seat]), "error": _tidy(errors[seat])} for seat in seats],
            "steps": list(steps),
            "key": self._key(steps),
        }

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

    def _key(self, steps: Sequence[Step]) -> list[int]:
        def rank(index: int) -> tuple[bool, float]:
            step = steps[index]
            state = self._states[step["first"] - 1]
            a_person_decides = state.shared_decision and len(self._bots) < state.players
            return step["seat"] in self._bots and not a_person_decides, -(step["cost"] or 0)

        return sorted((index for index, step in enumerate(steps) if step["mistake"]), key=rank)[:KEY_DECISIONS]


def _side(stake: float) -> int:
    return 1 if stake > 0 else -1


def _same(one: Decision, other: Decision) -> bool:
    return set(one) == set(other)


def _tidy(value: float) -> float:
    """Rounded, and never -0.0."""
    return round(value, DIGITS) + 0.0
