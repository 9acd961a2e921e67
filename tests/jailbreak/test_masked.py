from random import Random

import pytest

import getaway
from getaway.jailbreak.rules.masked import play_masked


@pytest.mark.parametrize("open_hands", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_moves_that_a_seat_can_read_give_its_true_view(players, open_hands):
    game, rng = getaway.new("jailbreak", players=players, seed=players), Random(0)
    while not game.over:
        game.play(rng.choice(game.legal_moves))
    for seat in range(1, players + 1):
        guess, readers = game.states[0], range(1, players + 1) if open_hands else [seat]
        for move, state in zip(game.moves, game.states[1:], strict=True):
            guess = play_masked(guess, game.kind.mask(move, readers), seat)
            assert guess.view(seat) == state.view(seat)
