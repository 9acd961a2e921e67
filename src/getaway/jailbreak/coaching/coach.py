"""The coach's measure of Jailbreak: the figures expected to be stopped this round, those stopped already included."""

import math
from collections.abc import Hashable, Sequence
from random import Random
from statistics import fmean

from getaway.core.protocol.coaching import Decision
from getaway.jailbreak.bots.expert import Expert
from getaway.jailbreak.coaching import reasons, standings
from getaway.jailbreak.coaching.prospects import neighbours_of, town_after
from getaway.jailbreak.rules.moves import Deal, JailbreakMove, Lay, Run
from getaway.jailbreak.rules.seating import Seating
from getaway.jailbreak.rules.state import JailbreakState
from getaway.jailbreak.rules.view import JailbreakView

_SEED = 0
_BUDGET = 250_000
_OTHER_HANDS = 16
_MISJUDGED = 0.06
"""What the network may misjudge, however many guesses it gets."""


class Coach:
    unit = "figures for your side"
    subject = "The lead of {name}, in figures stopped"
    reason = staticmethod(reasons.reason)
    drawback = staticmethod(reasons.drawback)
    compare = staticmethod(standings.compare)

    def __init__(self, effort: float = 1) -> None:
        # Advice must not count on the opponent's slips, nor on a guess at their hand that no reason could show.
        self._expert = Expert(round(_BUDGET * effort), haste=0, infer=False)
        self._hands = math.ceil(_OTHER_HANDS * effort)

    def odds(self, view: JailbreakView) -> float:
        return float(view.town.stopped) if view.over else self._expert.value(view, Random(_SEED))

    def options(self, view: JailbreakView, count: int) -> list[tuple[Decision[Lay | Run], float]]:
        firsts: dict[Hashable, tuple[Decision[Lay | Run], float]] = {}
        for move, value in self._expert.rank(view, Random(_SEED)):
            assert isinstance(move, Lay | Run)
            firsts.setdefault(_effect(view, move), ((move,), value))
        return list(firsts.values())[:count]

    def judge(
        self, view: JailbreakView, played: Decision[Lay | Run]
    ) -> tuple[Decision[Lay | Run], float, float, float]:
        if len(view.legal_moves) == 1:
            value = self.odds(view)
            return played, value, value, standings.AS_GOOD
        verdict = self._expert.judge(view, played[0], Random(_SEED), standings.AS_GOOD)
        noise = max(standings.AS_GOOD, _MISJUDGED + 2 * verdict.noise)
        return (verdict.best,), verdict.best_value, verdict.played_value, noise

    def luck(self, state: JailbreakState, move: Deal, rng: Random) -> tuple[float, float]:
        """The luck of a deal, as the seat that gets the hand sees it."""
        seed = rng.getrandbits(64)

        def worth(deal: Deal) -> float:
            return self._expert.value(state.play(deal).view(deal.to), Random(seed))

        return fmean(worth(state.draw(rng)) for _ in range(self._hands)), worth(move)

    def decisions(self, moves: Sequence[JailbreakMove]) -> list[list[int]]:
        return [[index] for index in range(len(moves))]

    def stakes(self, state: JailbreakState) -> tuple[float, ...]:
        return _stakes(state, state.seating)

    def outlook(self, state: JailbreakState) -> float:
        """Seat 1's score less the mean of the other sides' scores."""
        stopped: list[float] = list(state.stopped)
        if not state.over:
            fresh = JailbreakState.new_round(state.set, state.players, state.rounds, ())
            unplayed = self.odds(fresh.view(None))
            stopped[-1] = self.odds(state.view(None)) if state.town.cards else unplayed
            stopped += [unplayed] * (state.rounds - len(stopped))
        return sum(_stakes(state, Seating(state.players, number))[0] * count for number, count in enumerate(stopped, 1))

    def round(self, state: JailbreakState) -> int:
        return state.seating.round

    def amount(self, value: float, sign: str = "") -> str:
        return f"{value:{sign}.2f}"


def _stakes(state: JailbreakState, seating: Seating) -> tuple[float, ...]:
    return tuple(1.0 if seat in seating.police else -1 / (len(state.teams) - 1) for seat in range(1, state.players + 1))


def _effect(view: JailbreakView, move: Lay | Run) -> Hashable:
    """A key that is equal for moves that look alike.

    They leave the figures and the limits the same and, where nobody runs, lie side by side.
    """
    town = town_after(view.town, move)
    choices = frozenset(route.path[-1] for figure in town.waiting for route in town.routes(figure))
    moves_nobody = isinstance(move, Lay) and town.figures == view.town.figures and not choices
    return town.figures, choices, town.extent, neighbours_of(view.town, move) if moves_nobody else ()
