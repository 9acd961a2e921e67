"""Games that the expert plays to their end, to learn what a position is really worth to it."""

from random import Random
from typing import NamedTuple

from getaway.safehouse.bots.expert import Expert
from getaway.safehouse.bots.kernel.layout import Record
from getaway.safehouse.bots.sampling import BATCH
from getaway.safehouse.rules.sets import SafehouseSet
from getaway.safehouse.rules.state import Phase, SafehouseState

_OTHER_THROWS = 8 * BATCH


class Trial(NamedTuple):
    won: bool
    turns: list[tuple[SafehouseState, float]]
    """The beginning of each turn, with the result less the luck of all dice from there on.

    Luck averages zero whatever the network thinks, so this has the mean of the result, and far less of its noise.
    """


class _Candidate(Expert):
    def __init__(self, network: Record) -> None:
        super().__init__()
        self._on_trial = network

    def _network(self, game_set: SafehouseSet) -> Record:
        return self._on_trial

    def luck(self, before: SafehouseState, after: SafehouseState, rng: Random) -> float:
        """What the dice that came are worth, less what any are on average, both by the same quick search."""
        return self._analyse(after, rng).quick_mean(BATCH) - self._analyse(before, rng).quick_mean(_OTHER_THROWS)


def play_out(network: Record, state: SafehouseState, rng: Random) -> Trial:
    expert, luck, turns = _Candidate(network), 0.0, []
    while not state.over:
        if state.phase is Phase.THROW:
            turns.append((state, luck))
        if state.to_move:
            state = state.play(expert.choose(state.view(state.to_move[0]), rng))
        else:
            before, state = state, state.play(state.draw(rng))
            luck += expert.luck(before, state, rng)
    won = state.phase is Phase.WON
    return Trial(won, [(turn, won - (luck - earlier)) for turn, earlier in turns])
