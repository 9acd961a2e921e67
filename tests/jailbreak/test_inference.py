from functools import cache
from random import Random

import numpy as np
import pytest

import getaway
from getaway.jailbreak.bots.expert import Expert
from getaway.jailbreak.bots.hands import ANY, Hands
from getaway.jailbreak.bots.inference import read_opponent
from getaway.jailbreak.bots.kernel.translate import card_numbers
from getaway.jailbreak.bots.retracing import earlier_towns
from getaway.jailbreak.bots.search import Playouts
from getaway.jailbreak.bots.simple import Normal
from getaway.jailbreak.bots.weights import weights_for
from getaway.jailbreak.rules.sets import JailbreakSet
from tests.coach.playing import manual

BOTS = {"normal": Normal(), "careful": Expert(1, haste=0, infer=False)}


@cache
def decisions(bot, players, seed):
    game, rng = getaway.new("jailbreak", players, seed=seed), Random(seed)
    while not game.over:
        game.play(BOTS[bot].choose(game.view(game.to_move[0]), rng))
    return [state for state in game.states if state.to_move]


def read(view, haste=0.5, budget=30_000):
    return read_opponent(weights_for(view.set).nets.careful, view, haste, budget, Random(1))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_earlier_towns_are_nearly_always_found(players):
    right = []
    for bot in BOTS:
        states = decisions(bot, players, 1)
        for index, state in enumerate(states):
            towns = [old.town for old in states[:index] if old.earlier == state.earlier and not old.town.waiting]
            right.append(earlier_towns(state.view(None)) == towns)
    assert np.mean(right) > 0.8


@pytest.mark.parametrize(("bot", "hasty"), [("normal", 1), ("careful", 0)])
@pytest.mark.parametrize("players", [2, 3])
def test_a_few_lays_tell_the_hasty_from_the_careful(bot, hasty, players):
    states = [state for state in decisions(bot, players, 1) if len(state.town.cards) in range(12, 18)]
    chances = [read(state.view(state.to_move[0])).haste for state in states]
    assert np.median(chances) == pytest.approx(hasty, abs=0.1)


@pytest.mark.parametrize("bot", BOTS)
def test_the_card_that_an_opponent_holds_seems_likelier_than_by_chance(bot):
    gains = []
    for state in (state for seed in (1, 2, 3) for state in decisions(bot, 2, seed)):
        (seat,) = state.to_move
        view, held = state.view(seat), state.hands[2 - seat]
        if len(held) == 1 and (hands := read(view, budget=100_000)[1 + (bot == "normal")]) is not ANY:
            true = hands.cards[:, 0] == card_numbers(view.set, held)[0]
            gains.append(np.log(hands.weights[true].mean() / hands.weights.mean()))
    assert len(gains) > 20
    assert np.mean(gains) > 0.1


def test_a_greedy_policeman_who_stops_nobody_holds_no_barrier():
    plain = "14-26-35 14-25-36 14-26-35"
    game = manual("jailbreak", 2, f"deal 1 {plain}", f"deal 2 {plain}", "1 lay 14-26-35 1,0")
    game.play(Normal().choose(game.view(2), Random(1)))
    assert game.state.town.stopped == 0
    hands, (barrier,) = read(game.view(1), budget=100_000).if_hasty, card_numbers(game.state.set, ("14s-26s-35s",))
    holds = (hands.cards == barrier).any(axis=1)
    assert hands.weights[holds].mean() < 0.25 * hands.weights.mean()


@pytest.mark.parametrize("haste", [0, 1])
def test_certainty_about_the_opponent_is_kept(haste):
    for state in decisions("careful", 2, 1)[:8]:
        assert read(state.view(state.to_move[0]), haste).haste == pytest.approx(haste)


def test_guesses_come_by_their_weights():
    hands = Hands(1, np.array([[0], [1], [2]], np.uint8), np.array([3.0, 0.0, 1.0]))
    for first in (0, 50):
        assert np.bincount(hands.spread(0.3, first, 40)[:, 0]) == pytest.approx([30, 0, 10], abs=1)


def test_playouts_give_the_opponent_the_guessed_hand():
    cards = (("14-26-35", 6), ("1-2-3-4-5-6", 3))
    game = getaway.new("jailbreak", manual=True, set=JailbreakSet("two kinds", 8, 7, cards))
    for seat in (1, 2):
        game.play(f"deal {seat} 14-26-35 14-26-35 14-26-35")
    view, net = game.view(1), weights_for(game.state.set).nets.careful
    plain, walls = (
        Playouts(net, view, 3, False, Random(1), Hands(1, np.full((1, 3), card, np.uint8), np.ones(1))).play([None], 1)
        for card in (0, 1)
    )
    assert walls > plain + 0.5
