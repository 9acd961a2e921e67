"""Search over the unseen cards: guess them many times, and play the promising moves out against each guess."""

from collections.abc import Sequence
from random import Random

import numpy as np

from getaway.jailbreak.kernel.layout import POSITION, Array, blank
from getaway.jailbreak.kernel.network import MIND
from getaway.jailbreak.kernel.policy import sample, weigh_moves
from getaway.jailbreak.kernel.translate import move_number, position, random_state, role_number
from getaway.jailbreak.moves import Lay, Run
from getaway.jailbreak.view import JailbreakView

CANDIDATES = 8
FIRST_LOOK = 3
"""How many guesses the network's first look at a move counts for."""
MAX_GUESSES = 256
"""In one stage. Near a round's end playouts are so cheap that the budget would buy far more than can matter."""


class Search:
    """One seat's thinking about one position. A playout lasts until the seat has laid `horizon` more cards."""

    def __init__(self, net: Array, view: JailbreakView, horizon: int, rng: Random) -> None:
        self._view = view
        self._horizon = horizon
        self._net = net[0]
        self._mind = blank(MIND)[0]
        self._worlds = blank(POSITION, 3)
        self._worlds[0] = position(view)
        self._viewer = -1 if view.seat is None else role_number(view, view.seat)
        self._rng = random_state(rng.getrandbits(64))

    @property
    def work(self) -> int:
        return int(self._mind["work"])

    def play_out(self, moves: Sequence[Lay | Run | None], budget: int) -> Array:
        """A row for each guess that `budget` more work buys, at least one, with the outcome of each move."""
        numbers = np.array([-1 if move is None else move_number(self._view.set, move) for move in moves])
        outcomes = np.empty((MAX_GUESSES, len(moves)))
        guesses = sample(
            self._net, self._mind, self._worlds, self._viewer, numbers, self._horizon, budget, self._rng, outcomes
        )
        return outcomes[:guesses]

    def rank(self, budget: int) -> list[tuple[Lay | Run, float]]:
        """Successive halving: each stage has an equal share of the work, and drops the worse half of the moves."""
        sign = -1 if self._view.is_police else 1
        moves, looks = self._candidates(sign, budget)
        totals, guesses = FIRST_LOOK * looks, FIRST_LOOK
        behind = np.zeros(len(moves))
        alive = np.arange(len(moves))
        history = []
        for stages in range(max(1, (len(moves) - 1).bit_length()), 0, -1):
            outcomes = self.play_out([moves[index] for index in alive], (budget - self.work) // stages)
            totals[alive] += outcomes.sum(axis=0)
            guesses += len(outcomes)
            history.append((alive, totals / guesses))
            alive = alive[np.argsort(sign * totals[alive], kind="stable")][: (len(alive) + 1) // 2]
        # A dropped move is measured against the winner on the guesses that both saw, which cancels their luck.
        best = alive[0]
        for compared, means in history:
            behind[compared] = means[compared] - means[best]
        values = np.clip(totals[best] / guesses + behind, *self._bounds())
        order = sorted(range(len(moves)), key=lambda index: (index != best, sign * behind[index]))
        return [(moves[index], float(values[index])) for index in order]

    def _candidates(self, sign: int, budget: int) -> tuple[list[Lay | Run], Array]:
        """The moves that look best, with their values at first look; fewer where positions are costly."""
        count = weigh_moves(self._net, self._mind, self._worlds, self._viewer)
        numbers, looks = self._mind["moves"][:count], self._mind["values"][:count]
        order = np.argsort(sign * looks, kind="stable")
        playout_cost = self.work * self._horizon * self._view.seating.players
        chosen = order[: max(3, min(CANDIDATES, budget // (4 * playout_cost)))]
        legal = {move_number(self._view.set, move): move for move in self._view.legal_moves}
        return [legal[number] for number in numbers[chosen]], looks[chosen]

    def _bounds(self) -> tuple[int, int]:
        town = self._view.town
        return town.stopped, town.stopped + len(town.on_table)
