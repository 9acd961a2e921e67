from random import Random

import getaway


def played(name, bots, seed=0, moves=10_000, **settings):
    """A game of these bots, to its end or for about so many moves. Seats that write together take random turns."""
    game, rng = getaway.new(name, len(bots), seed=seed, **settings), Random(seed)
    while not game.over and len(game.moves) < moves:
        seat = rng.choice(game.to_move)
        game.play(getaway.bot(name, bots[seat - 1]).choose(game.view(seat), rng))
    return game


def manual(name, players, *moves, **settings):
    game = getaway.new(name, players, manual=True, **settings)
    for move in moves:
        game.play(move)
    return game
