"""The expert and the coach, which are exact. A value is seat 1's expected lead over the others' mean."""

from collections.abc import Sequence
from random import Random
from statistics import mean

from heist.presentation import TEXTS
from heist.rules import FACES, Act, HeistSet, HeistState, HeistView, Throw

from getaway.core.protocol import RankedMove
from getaway.core.protocol.coaching import Standing

Decision = tuple[Act, ...]


def gain(game_set: HeistSet, move: Act) -> float:
    return game_set.sure if move.verb == "grab" else mean(FACES)


class Expert:
    def choose(self, view: HeistView, rng: Random) -> Act:
        return max(view.legal_moves, key=lambda move: gain(view.state.set, move))

    def rank(self, view: HeistView, rng: Random) -> list[RankedMove]:
        ranked = (RankedMove(move, gain(view.state.set, move)) for move in view.legal_moves)
        return sorted(ranked, key=lambda each: -each.value)

    def method(self, game_set: HeistSet) -> str:
        return "by arithmetic"


class Coach:
    unit = "coins of lead"
    subject = "{name}'s lead"

    def odds(self, view: HeistView) -> float:
        return self.outlook(view.state)

    def options(self, view: HeistView, count: int) -> list[tuple[Decision, float]]:
        moves = sorted(view.legal_moves, key=lambda move: -gain(view.state.set, move))
        return [((move,), self.outlook(view.state.play(move))) for move in moves[:count]]

    def judge(self, view: HeistView, played: Decision) -> tuple[Decision, float, float, float]:
        return *self.options(view, 1)[0], self.outlook(view.state.play(played[0])), 0

    def luck(self, state: HeistState, move: Throw, rng: Random) -> tuple[float, float]:
        return self.outlook(state), self.outlook(state.play(move))

    def compare(self, view: HeistView, values: Sequence[float]) -> list[Standing]:
        return [Standing(value == values[0]) for value in values]

    def reason(self, view: HeistView, decision: Decision, rival: Decision | None) -> dict[str, str]:
        return TEXTS.phrase("heist.reason", coins=gain(view.state.set, decision[0]))

    def drawback(self, view: HeistView, decision: Decision, better: Decision) -> None:
        return None

    def decisions(self, moves: Sequence[Act | Throw]) -> list[list[int]]:
        return [[index] for index in range(len(moves))]

    def stakes(self, state: HeistState) -> tuple[float, ...]:
        return 1, *[-1 / (state.players - 1)] * (state.players - 1)

    def outlook(self, state: HeistState) -> float:
        best = max(state.set.sure, mean(FACES))
        totals = [score + best * state.turns_left(seat) for seat, score in enumerate(state.scores, 1)]
        totals[state.thief - 1] -= (best - mean(FACES)) * state.cracking
        return totals[0] - mean(totals[1:])

    def round(self, state: HeistState) -> int:
        return 1

    def amount(self, value: float, sign: str = "") -> str:
        return f"{value:{sign}.1f}"
