"""Search over the unseen cards: guess them many times, and play the promising moves out against each guess."""

from collections.abc import Sequence
from random import Random

import numpy as np

from getaway.jailbreak.bots.hands import ANY, Hands
from getaway.jailbreak.bots.kernel.layout import POSITION, Array, blank
from getaway.jailbreak.bots.kernel.network import WORKSPACE
from getaway.jailbreak.bots.kernel.policy import CONVICTS, NOBODY, POLICE, sample, weigh_moves
from getaway.jailbreak.bots.kernel.translate import move_number, position, random_state, role_number
from getaway.jailbreak.rules.moves import Lay, Run
from getaway.jailbreak.rules.view import JailbreakView

CANDIDATES = 8
FIRST_LOOK = 6
"""How many guesses the network's first look at a move counts for."""
MAX_GUESSES = 256
"""In one stage. Near a round's end playouts are so cheap that the budget would buy far more than can matter."""
LEAST_LOOK = 10_000
"""The work that a look at the moves may take on any budget. The standard set needs far less."""


class Playouts:
    """One view against one kind of opponent. A playout lasts until the seat has laid `horizon` more cards."""

    def __init__(
        self, net: Array, view: JailbreakView, horizon: int, hasty: bool, rng: Random, hands: Hands = ANY
    ) -> None:
        self.view = view
        self.horizon = horizon
        self._net = net[0]
        self._workspace = blank(WORKSPACE)[0]
        self._worlds = blank(POSITION, 3)
        self._worlds[0] = position(view)
        self._viewer = -1 if view.seat is None else role_number(view, view.seat)
        self._hasty_side = (CONVICTS if view.is_police else POLICE) if hasty else NOBODY
        self._rng = random_state(rng.getrandbits(64))
        self._hands, self._start, self._guessed = hands, rng.random(), 0

    @property
    def work(self) -> int:
        return int(self._workspace["work"])

    def moves(self, budget: int) -> Array:
        """The numbers of the moves worth telling apart, the best by the heuristic first."""
        workspace = self._workspace
        workspace["hasty"] = True
        count = weigh_moves(self._net, workspace, self._worlds, self._viewer, 0, budget)
        workspace["hasty"] = False
        numbers, values = workspace["moves"][:count], workspace["values"][:count]
        return numbers[np.lexsort((numbers, -values if self.view.is_police else values))]

    def look(self, numbers: Array, budget: int) -> Array:
        """The network's values of these moves, or of the first few if the budget buys no more."""
        self._workspace["moves"][: len(numbers)] = numbers
        count = weigh_moves(self._net, self._workspace, self._worlds, self._viewer, len(numbers), budget)
        return self._workspace["values"][:count].copy()

    def play(self, moves: Sequence[Lay | Run | None], budget: float) -> Array:
        """A row for each guess that the budget buys, at least one, with the outcome of each move."""
        numbers = np.array([-1 if move is None else move_number(self.view.set, move) for move in moves])
        outcomes = np.empty((MAX_GUESSES, len(moves)))
        hands = self._hands.spread(self._start, self._guessed, MAX_GUESSES)
        setting = self._net, self._workspace, self._worlds, self._viewer, self._hands.role, hands
        guesses = sample(*setting, numbers, self.horizon, self._hasty_side, int(budget), self._rng, outcomes)
        self._guessed += guesses
        return outcomes[:guesses]


def rank(kinds: Sequence[Playouts], shares: Array, budget: int) -> list[tuple[Lay | Run, float]]:
    """Successive halving: each stage has an equal part of the work, and drops the worse half of the moves.

    The kinds of opponent count by their shares. The best move's value is the one against the first kind, and each other
    move's lies as far from it as it does against them all.
    """
    view = kinds[0].view
    sign = -1 if view.is_police else 1
    moves, looks = _candidates(kinds, sign * shares, budget)
    totals, guesses = FIRST_LOOK * looks, np.full(len(kinds), FIRST_LOOK)
    alive = np.arange(len(moves))
    history = []
    for stages in range(max(1, (len(moves) - 1).bit_length()), 0, -1):
        allowance = (budget - sum(kind.work for kind in kinds)) / stages
        for row, kind in enumerate(kinds):
            outcomes = kind.play([moves[index] for index in alive], allowance * shares[row])
            totals[row, alive] += outcomes.sum(axis=0)
            guesses[row] += len(outcomes)
        means = (totals * (shares / guesses)[:, None]).sum(axis=0)
        history.append((alive, means))
        alive = alive[np.argsort(sign * means[alive], kind="stable")][: (len(alive) + 1) // 2]
    # A dropped move is measured against the winner on the guesses that both saw, which cancels their luck.
    best, behind = alive[0], np.zeros(len(moves))
    for compared, means in history:
        behind[compared] = means[compared] - means[best]
    values = np.clip(totals[0, best] / guesses[0] + behind, *bounds(view))
    order = sorted(range(len(moves)), key=lambda index: (index != best, sign * behind[index]))
    return [(moves[index], float(values[index])) for index in order]


def bounds(view: JailbreakView) -> tuple[int, int]:
    """The fewest and the most figures that the round can end with stopped."""
    return view.town.stopped, view.town.stopped + len(view.town.on_table)


def _candidates(kinds: Sequence[Playouts], signed_shares: Array, budget: int) -> tuple[list[Lay | Run], Array]:
    """The moves that look best, with a row of first looks for each kind; fewer moves where positions are costly."""
    view = kinds[0].view
    allowance = max(budget // 4, LEAST_LOOK)
    numbers = kinds[0].moves(allowance)
    rows = [kind.look(numbers, allowance) for kind in kinds]
    looks = np.array([row[: min(map(len, rows))] for row in rows])
    order = np.argsort((looks * signed_shares[:, None]).sum(axis=0), kind="stable")
    guess_cost = sum(kind.work * kind.horizon for kind in kinds) * view.seating.players
    chosen = order[: max(3, min(CANDIDATES, budget // (3 * guess_cost)))]
    legal = {move_number(view.set, move): move for move in view.legal_moves}
    return [legal[number] for number in numbers[chosen]], looks[:, chosen]
