"""The expert's search of one position: how it spends its budget on the kernel's samples."""

from random import Random
from typing import NamedTuple

import numpy as np

from getaway.core.protocol import RankedMove
from getaway.safehouse.bots.kernel import layout, rules, tasks
from getaway.safehouse.bots.kernel.layout import KIND_SHIFT, SEAT_SHIFT, Array, Record
from getaway.safehouse.bots.kernel.network import appraise, rate_throws
from getaway.safehouse.bots.kernel.translate import from_code, to_board, to_position
from getaway.safehouse.bots.kernel.workspace import workspace
from getaway.safehouse.bots.kernel.writing import write_of
from getaway.safehouse.bots.sampling import BATCH, Sampled, chance_of, log_odds, refine_estimates
from getaway.safehouse.rules.moves import Continue, Recall, SafehouseMove
from getaway.safehouse.rules.state import Phase, SafehouseState

# The budget is in searches of one sheet, for a position in which the chances are even. Less is at stake in others.
_THROW_BUDGET = (1000, 300, 300, 300)  # for 1 to 4 players
_REROLL_BUDGET = (900, 200, 200, 200)
_PLAN_BUDGET = (450, 160, 160, 160)
_THRIFT = (0.5, 0.75, 0.75, 0.75)  # the power of the stakes by which a budget shrinks
_SEARCH_WORK = 7000
"""The most work that a budget allows for one such search. A standard sheet takes about 3,000."""

_NO_MOVES = np.empty(0, np.int64)
_CANDIDATES = 12

# In log odds.
_THROW_ERROR, _VALUE_ERROR = 0.07, 0.085  # how far off the networks tend to be, between close rivals
_CLOSE_REROLL = _CLOSE_PLAN = 0.3


class TurnPlan(NamedTuple):
    """The best rest of a turn whose dice stand."""

    writes: tuple[SafehouseMove, ...]
    """Of all seats. They may be played in any order."""
    ending: Continue | Recall
    chance: float


class _Choice(NamedTuple):
    """A way to finish a turn, in the kernel's terms."""

    plans: tuple[int, ...]
    recall: int

    def writes(self) -> list[int]:
        codes = (
            write_of(plan, seat, colour) for seat, plan in enumerate(self.plans) for colour in range(layout.COLOURS)
        )
        return [code for code in codes if code]


class Analysis:
    """The search of one position. It uses its thread's workspace, so a thread can have only one at a time."""

    def __init__(self, network: Record, state: SafehouseState, rng: Random, effort: int) -> None:
        self.state, self.rng, self.effort = state, rng, effort
        self.network, self.board = network, to_board(state.set)
        self.work = workspace.work
        workspace.stages[0] = to_position(state)
        self.position = workspace.stages[0]
        workspace.prepare(network, self.board)

    def glance(self) -> float:
        """The chance to win as a turn begins, without search."""
        return appraise(self.work["glance"], self.network, self.board, self.position)

    def throws(self) -> list[RankedMove]:
        """The throws that the network likes best. Where they are close, samples of the dice adjust its opinion."""
        chance, moves, gains = self._rate_throws()
        budget = self._budget(_THROW_BUDGET[self.state.players - 1], chance)
        refine_estimates(gains, _THROW_ERROR, chance, budget, lambda some, samples: self._sample(moves[some], samples))
        chances = [chance_of(log_odds(chance) + gain) for gain in gains - gains.max()]
        return self._ranked(dict(zip(moves.tolist(), chances, strict=True)))

    def _rate_throws(self) -> tuple[float, Array, Array]:
        chance = self.glance()
        count = rules.list_throws(self.position, workspace.moves)
        gains = np.empty(count)
        rate_throws(self.work["glance"], self.network, self.board, self.position, workspace.moves, count, gains)
        order = np.argsort(-gains, kind="stable")[:_CANDIDATES]
        return chance, workspace.moves[order], gains[order]

    def _budget(self, searches: int, chance: float) -> int:
        """How many samples of the whole team a decision gets."""
        players, stakes = self.state.players, 4 * chance * (1 - chance)
        return int(self.effort * searches / players * stakes ** _THRIFT[players - 1])

    def helps(self) -> list[RankedMove]:
        """Keeping, ignoring, and the rerolls that do best on the same sampled dice."""
        self.work["options"]["thorough"] = True
        kept, ignored = self._run(tasks.STAND).tolist()
        chances = {self._by_roller(layout.KEEP): kept}
        if ignored >= 0:
            chances[self._by_roller(layout.IGNORE)] = ignored
        if self.state.rerolls and max(kept, ignored) < 1:
            chances |= self._race_rerolls(max(kept, ignored))
        return self._ranked(chances)

    def _race_rerolls(self, standing: float) -> dict[int, float]:
        faces = self.position["faces"].tolist()
        thrown = [1 << die for die, face in enumerate(faces) if face != layout.UNTHROWN]
        pursuers = sum(1 << die for die, face in enumerate(faces) if face == layout.PURSUER)
        self.work["afresh"] = 0
        dice, hope = self._run(tasks.LIKELY_REROLL)
        likely = int(dice)
        moves = self._rerolls(likely, sum(thrown))
        means = self._sample(moves, BATCH * self.effort).means
        hope = max(hope, means.max())
        if log_odds(hope) + _CLOSE_REROLL > log_odds(standing):
            budget = self._budget(_REROLL_BUDGET[self.state.players - 1], (hope + standing) / 2) + 6 * BATCH
            moves = self._rerolls(likely, sum(thrown), pursuers, *((likely ^ die) | pursuers for die in thrown))
            moves = moves[: budget // (2 * BATCH)]
            means, samples = np.zeros(len(moves)), 0
            while True:
                batch = BATCH + samples
                latest, taken = self._sample(moves, batch)
                samples += taken
                budget -= len(moves) * batch
                means += (latest - means) * taken / samples
                best = np.argsort(-means, kind="stable")[: max(2, len(moves) // 2)]
                if budget < len(best) * samples or log_odds(means.max()) + _CLOSE_REROLL < log_odds(standing):
                    break
                moves, means = moves[best], means[best]
        return dict(zip(moves.tolist(), means.tolist(), strict=True))

    def _rerolls(self, *choices: int) -> Array:
        """The different rerolls among these sets of dice."""
        codes = (self._by_roller(layout.REROLL) | dice for dice in choices if dice)
        return np.array(list({self._move(code): code for code in codes}.values()))

    def dice_in_the_air(self) -> float:
        return self.quick_mean(16 * BATCH * self.effort)

    def quick_mean(self, samples: int) -> float:
        """The mean of a quick search over the dice in the air, if any, which is that of a free reroll of no others."""
        self.position["rerolls"] += 1
        return float(self._sample(np.array([self._by_roller(layout.REROLL)]), samples).means[0])

    def after_writing(self) -> float:
        """The chance to win after the best writes and ending."""
        self.work["options"]["thorough"] = True
        return float(self._run(tasks.PLAN_WRITES)[0])

    def plan(self, seat: int | None = None) -> TurnPlan:
        """With a `seat`, no samples are spent on another seat's writes."""
        chance = self.after_writing()
        plans, players = self.work["plans"], self.state.players
        best = _Choice(tuple(plans["best"][:players].tolist()), int(plans["recall"]))
        weakest = int(plans["score"][:players].max(axis=1).argmin())
        budget = self._budget(_PLAN_BUDGET[players - 1], chance)
        if budget >= 2 * BATCH and (seat in (None, weakest + 1) or self.state.phase is Phase.RECALL):
            best, chance = self._race_plans([best, *self._other_choices(best, weakest)], chance, budget)
        writes = tuple(self._move(code) for code in best.writes())
        return TurnPlan(writes, (Recall if best.recall else Continue)(self.state.roller), chance)

    def _other_choices(self, best: _Choice, seat: int) -> list[_Choice]:
        """The best plans and endings for one sheet, each with what the other seats would write anyway."""
        plans = self.work["plans"]
        if self.state.players > 1:  # only the sheet that was searched last has all its plans at hand
            plans["digest"][seat] = 0
            self.after_writing()
        scores = plans["audition_score"][: plans["auditions"]]
        order = np.argsort(-scores, kind="stable")[:_CANDIDATES]
        order = order[scores[order] > scores[order[0]] - _CLOSE_PLAN]
        found = zip(plans["audition_plan"][order].tolist(), plans["audition_recall"][order].tolist(), strict=True)
        return [_Choice((*best.plans[:seat], plan, *best.plans[seat + 1 :]), recall) for plan, recall in found]

    def _race_plans(self, choices: list[_Choice], chance: float, budget: int) -> tuple[_Choice, float]:
        """Look a turn further, at the favourite throw after each choice. Gives the winner and its chance."""
        now = workspace.stages[:1].copy()
        ends: dict[bytes, tuple[_Choice, Array]] = {}
        for choice in choices:
            end = now.copy()
            for code in (*choice.writes(), self._by_roller(layout.RECALL if choice.recall else layout.CONTINUE)):
                rules.play(self.board, end[0], code)
            if end[0]["phase"] == layout.THROWING:
                ends.setdefault(end.tobytes(), (choice, end))
        if len(ends) < 2:
            return choices[0], chance
        rivals, positions = zip(*ends.values(), strict=True)
        chances = [appraise(self.work["glance"], self.network, self.board, end[0]) for end in positions]
        favourites: dict[int, Array] = {}

        def sample(contenders: Array, samples: int) -> Sampled:
            seed, found = self.rng.getrandbits(64), []
            for index in contenders:
                workspace.stages[:1] = positions[index]
                if index not in favourites:
                    favourites[index] = self._rate_throws()[1][:1]
                found.append(self._sample(favourites[index], samples, seed))
            return Sampled(np.array([means[0] for means, _ in found]), min(taken for _, taken in found))

        scores = np.array([log_odds(chance) for chance in chances])
        refine_estimates(scores, _VALUE_ERROR, chance, budget, sample)
        workspace.stages[:1] = now
        return rivals[scores.argmax()], chances[scores.argmax()]

    def _sample(self, moves: Array, samples: int, seed: int | None = None) -> Sampled:
        self.work["options"]["thorough"] = False
        workspace.rng["state"] = self.rng.getrandbits(64) if seed is None else seed
        answers = self._run(tasks.SAMPLE_MOVES, moves, samples)
        return Sampled(np.minimum(answers[:-1], 1), int(answers[-1]))  # a sum of rounded shares can pass 1

    def _run(self, task: int, moves: Array = _NO_MOVES, samples: int = 0) -> Array:
        answers = np.empty(max(2, len(moves) + 1))
        setting = self.work, self.network, self.board, workspace.stages, workspace.rng
        most_work = _SEARCH_WORK * self.state.players * len(moves) * samples
        tasks.run_task(task, *setting, moves, samples, most_work, answers)
        return answers

    def _by_roller(self, kind: int) -> int:
        return kind << KIND_SHIFT | self.state.roller - 1 << SEAT_SHIFT

    def _move(self, code: int) -> SafehouseMove:
        return from_code(code, self.board, self.position)

    def _ranked(self, chances: dict[int, float]) -> list[RankedMove]:
        ranked = [RankedMove(self._move(code), chance) for code, chance in chances.items()]
        return sorted(ranked, key=lambda entry: -entry.value)
