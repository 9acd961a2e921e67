"""The levels between the normal bot and the expert. They have the expert's eye for a town, but do not search."""

from random import Random

import numpy as np

from getaway.jailbreak.bots.attention import Attention
from getaway.jailbreak.bots.kernel.layout import Array
from getaway.jailbreak.bots.kernel.translate import move_number
from getaway.jailbreak.bots.search import LEAST_LOOK, Playouts
from getaway.jailbreak.bots.simple import gives_away
from getaway.jailbreak.bots.weights import weights_for
from getaway.jailbreak.rules.moves import Lay, Run
from getaway.jailbreak.rules.view import JailbreakView


class Sharp:
    """Plays the best of the moves that it notices, by a first look of the expert's network.

    Before it hands the other side a figure, it looks at all moves.
    """

    def __init__(self, attention: Attention) -> None:
        self.attention = attention

    def choose(self, view: JailbreakView, rng: Random) -> Lay | Run:
        legal = {move_number(view.set, move): move for move in view.legal_moves}
        looks = Playouts(weights_for(view.set).nets.careful, view, 1, False, rng)

        def best(numbers: Array) -> Lay | Run:
            values = looks.look(numbers, LEAST_LOOK)
            return legal[numbers[values.argmax() if view.is_police else values.argmin()]]

        every = looks.moves(LEAST_LOOK)
        if view.town.waiting:
            return best(every)
        noticed = every[np.isin(every, [move_number(view.set, lay) for lay in self.attention.lays(view, rng)])]
        if len(noticed) and isinstance(lay := best(noticed), Lay) and not gives_away(view, lay):
            return lay
        return best(every)
