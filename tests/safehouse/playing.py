"""Whole games and constructed positions for the tests of the bots."""

from dataclasses import replace
from random import Random

from getaway.safehouse.rules.sets import standard_set
from getaway.safehouse.rules.state import start


def states_of(bot, game_set, players, seed):
    """Each position of a game with the move made in it. Seats that write at the same time take random turns."""
    state, rng = start(game_set, players), Random(seed)
    while not state.over:
        move = bot.choose(state.view(rng.choice(state.to_move)), rng) if state.to_move else state.draw(rng)
        yield state, move
        state = state.play(move)


def play_out(bot, game_set, players, seed):
    *_, (state, move) = states_of(bot, game_set, players, seed)
    return state.play(move)


def after(*moves, players=1, **changes):
    """The position after these moves, on the standard set with some values changed."""
    state = start(replace(standard_set(), **changes), players)
    for move in moves:
        state = state.play(move)
    return state
