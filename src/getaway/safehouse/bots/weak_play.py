"""Games such as people play, so that the expert learns to judge sheets that it would never have written."""

from collections.abc import Iterator
from random import Random

from getaway.safehouse.bots.simple import Easy, Normal
from getaway.safehouse.rules.moves import SafehouseMove
from getaway.safehouse.rules.sets import SafehouseSet
from getaway.safehouse.rules.state import Phase, SafehouseState, SafehouseView, start

_BOTS: tuple[Easy | Normal, ...] = (Easy(), Normal())
_SLIPS = (0, 0, 0, 0.02, 0.05, 0.15)
_LONGEST_GAME = 40  # turns


class Careless:
    """A simple bot that makes a share of its moves at random."""

    def __init__(self, bot: Easy | Normal, slips: float) -> None:
        self.bot, self.slips = bot, slips

    def choose(self, view: SafehouseView, rng: Random) -> SafehouseMove:
        return rng.choice(view.legal_moves) if rng.random() < self.slips else self.bot.choose(view, rng)


def weak_turns(game_set: SafehouseSet, players: int, rng: Random) -> Iterator[SafehouseState]:
    """The beginning of each turn but the first, in one game by a team whose members differ in skill and care."""
    team = [Careless(rng.choice(_BOTS), rng.choice(_SLIPS)) for _ in range(players)]
    state = start(game_set, players)
    while not state.over and state.turn <= _LONGEST_GAME:
        if state.to_move:
            seat = state.to_move[0]
            state = state.play(team[seat - 1].choose(state.view(seat), rng))
        else:
            state = state.play(state.draw(rng))
        if state.phase is Phase.THROW:
            yield state
