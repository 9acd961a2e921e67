"""The bot that plays any game."""

from random import Random

from getaway.core.protocol import Move, View


class RandomBot:
    """Plays each legal move with the same chance."""

    def choose(self, view: View, rng: Random) -> Move:
        return rng.choice(view.legal_moves)
