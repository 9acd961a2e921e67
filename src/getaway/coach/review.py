"""A game's review, step by step: the luck of each throw or deal, and the cost of each decision."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Protocol

from getaway.coach import notes
from getaway.coach.hints import option
from getaway.coach.messages import Attempt, Report, Step
from getaway.coach.report import Judged, report, side, tidy
from getaway.core.game import Game
from getaway.core.protocol import GameKind, State
from getaway.core.protocol.coaching import Coach, Decision


class States(Protocol):
    def __getitem__(self, moves: int, /) -> State: ...


class Reviewable(notes.Noted, Protocol):
    @property
    def states(self) -> States: ...


def review(game: Game, effort: float = 1) -> Report:
    reviewer = Reviewer(game, effort)
    return reviewer.report(list(reviewer.steps()))


def attempt(kind: GameKind, coach: Coach, state: State, played: Decision) -> Attempt:
    """Judge one decision on its own, as a review would."""
    seat = played[0].seat
    assert seat
    best, best_value, value, noise = coach.judge(state.view(seat), played)
    cost = max(0.0, (best_value - value) * side(coach.stakes(state)[seat - 1]))
    mistake = cost > noise
    return {
        "played": option(kind, coach, state, played, value, best if mistake else None, better=not mistake),
        "cost": tidy(cost),
        "mistake": mistake,
        "principle": _broken_principle(kind, state, played, best) if mistake else None,
    }


class Reviewer:
    """Reviews a game step by step. Each step stands alone, so several processes can share the work."""

    def __init__(self, game: Reviewable, effort: float = 1) -> None:
        self.coach = game.kind.coach(effort)
        self._game, self._kind, self.states, self._moves = game, game.kind, game.states, game.moves
        self._groups = self.coach.decisions(self._moves)
        self._hints = notes.hints(game)
        self._maker = notes.maker_finder(game)

    def __len__(self) -> int:
        return len(self._groups)

    def steps(self, start: int = 0) -> Iterator[Step]:
        for group in self._groups[start:]:
            seat = self._moves[group[0]].seat
            yield self._chance(group) if seat is None else self._decision(group, seat)

    def decisions(self) -> Iterator[Step]:
        """The steps without the throws and deals, whose luck takes most of a review's time."""
        return (self._decision(group, seat) for group in self._groups if (seat := self._moves[group[0]].seat))

    def first_move_left(self, steps: int) -> int:
        """The index of the earliest move that so many steps have not dealt with."""
        return min((group[0] for group in self._groups[steps:]), default=0)

    def updated(self, old: Step) -> Step:
        """A step of release 0.1 with the keys that it lacks. Its values stand, so nothing is judged again."""
        index, played, better = old["first"] - 1, old["played"], old["better"]
        state, principle = self.states[index], None
        if played and better:
            made, best = (tuple(map(self._kind.parse_move, choice["moves"])) for choice in (played, better))
            principle = _broken_principle(self._kind, state, made, best)
        return {**old, "maker": self._maker(index, state), "principle": principle, "favours": self._favours(index)}

    def judged(self, step: Step) -> Judged:
        state, seat = self.states[step["first"] - 1], step["seat"]
        return Judged(step, self.coach.stakes(state), seat is not None and len(state.view(seat).legal_moves) < 2)

    def report(self, steps: Sequence[Step]) -> Report:
        """The whole review, from all its steps."""
        return report(self._game, self.coach, self.states[0], [self.judged(step) for step in steps])

    def _favours(self, index: int) -> list[int]:
        return [seat for seat, stake in enumerate(self.coach.stakes(self.states[index]), 1) if stake > 0]

    def _step(self, group: Sequence[int], before: float, value: float) -> Step:
        return {
            "first": group[0] + 1,
            "last": group[-1] + 1,
            "seat": self._moves[group[0]].seat,
            "round": self.coach.round(self.states[group[0]]),
            "before": tidy(before),
            "value": tidy(value),
            "luck": None,
            "cost": None,
            "mistake": False,
            "hinted": False,
            "played": None,
            "better": None,
            "maker": self._maker(group[0], self.states[group[0]]),
            "principle": None,
            "favours": self._favours(group[0]),
        }

    def _chance(self, group: Sequence[int]) -> Step:
        index = group[0]
        # Seeded by the past alone: what came must have no say in what it is compared with.
        rng = Random("\n".join(map(str, self._moves[max(0, index - 40) : index])))
        average, actual = map(tidy, self.coach.luck(self.states[index], self._moves[index], rng))
        return {**self._step(group, average, actual), "luck": tidy(actual - average)}

    def _decision(self, group: Sequence[int], seat: int) -> Step:
        state, played = self.states[group[0]], tuple(self._moves[index] for index in group)
        best, best_value, value, noise = self.coach.judge(state.view(seat), played)
        cost = (best_value - value) * side(self.coach.stakes(state)[seat - 1])
        asked = self._hints_during(group, seat)
        if cost <= 0 or any(self._follows_hint(group, seat, after) for after in asked if after != group[0]):
            cost, best_value = 0.0, value
        mistake = cost > noise
        return {
            **self._step(group, best_value, value),
            "cost": tidy(cost),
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
        while due and self._moves[due - 1].seat != seat and seat in self.states[due - 1].to_move:
            due -= 1
        return [after for after in range(due, group[-1] + 1) if (after, seat) in self._hints]

    def _follows_hint(self, group: Sequence[int], seat: int, after: int) -> bool:
        """Whether the whole decision is what a hint advised while the others' sheets looked different."""
        return after < group[0] and _same(
            self.coach.options(self.states[after].view(seat), 1)[0][0], tuple(self._moves[index] for index in group)
        )


def _broken_principle(kind: GameKind, state: State, played: Decision, best: Decision) -> str | None:
    """A principle explains a mistake only if the better decision keeps it."""
    principles, view = kind.strategy().principles if kind.strategy else {}, state.view(played[0].seat)
    return next((key for key, broken in principles.items() if broken(view, played) and not broken(view, best)), None)


def _same(one: Decision, other: Decision) -> bool:
    return set(one) == set(other)
