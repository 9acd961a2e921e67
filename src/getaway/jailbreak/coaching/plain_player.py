"""A casual player who can be given habits, so that each habit's worth can be measured.

It looks at a few moves, most of them in front of a figure, and sees only the figures that they win or lose at once.
"""

from collections.abc import Callable
from itertools import islice
from random import Random

from getaway.core.protocol.coaching import Decision
from getaway.jailbreak.coaching.principles import moves_a_figure
from getaway.jailbreak.coaching.prospects import Prospect
from getaway.jailbreak.rules.moves import Lay, Run
from getaway.jailbreak.rules.view import JailbreakView

Moves = Decision[Lay | Run]

_SEEN_AT_FIGURES, _SEEN_ELSEWHERE = 3, 1


def decide(view: JailbreakView, allowed: Callable[[Moves], bool], rng: Random) -> Moves:
    """The move that it likes best among those that are allowed."""
    moves = list(view.legal_moves)
    rng.shuffle(moves)

    def some(at_figures: bool, count: int) -> list[Lay | Run]:
        return list(islice((m for m in moves if moves_a_figure(view, m) is at_figures and allowed((m,))), count))

    def gain(move: Lay | Run) -> int:
        after = Prospect(view, move)
        return len(after.won) - len(after.lost)

    return (max(some(True, _SEEN_AT_FIGURES) + some(False, _SEEN_ELSEWHERE) or moves, key=gain),)
