"""The levels round the easy, the normal and the expert bot."""

from random import Random

import pytest

import getaway
from getaway.jailbreak.bots.attention import Attention
from getaway.jailbreak.rules.sets import JailbreakSet
from tests.jailbreak.test_bots import dealt, positions

LEVELS = ["rookie", "learner", "steady", "sharp", "cunning"]
THREE_CARDS = ("deal 1 14-26-35 14-26-35 14-26-35", "deal 2 14-23-56 14-25-36 12-36-45", "1 lay 14-26-35 0,1")


def test_the_least_attention_is_one_card_at_one_figure_and_the_most_misses_nothing():
    view = dealt(*THREE_CARDS).view(2)
    assert Attention(1, 1, 1).lays(view, Random(0)) == view.legal_moves
    glances = [Attention(0, 0, 0).lays(view, Random(seed)) for seed in range(40)]
    assert all(len({lay.cell for lay in lays}) == 1 and len(lays) <= 2 for lays in glances)
    assert {lays[0].cell for lays in glances} == {spot.cell for spot in view.town.on_table.values()}


def test_a_higher_level_overlooks_less():
    state = dealt(*THREE_CARDS)
    rookie, learner, steady = (
        sum(state.play(bot.choose(state.view(2), Random(seed))).town.stopped == 2 for seed in range(200))
        for bot in (getaway.bot("jailbreak", level) for level in LEVELS[:3])
    )
    assert 0 < rookie < learner < steady < 200


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_stops_its_own_convicts_without_need(level):
    state = dealt("deal 1 14s-26s-35s 14s-26s-35s 14-23-56", "deal 2 14-26-35 14-26-35 14-26-35")
    bot = getaway.bot("jailbreak", level)
    assert all(state.play(bot.choose(state.view(1), Random(seed))).town.stopped == 0 for seed in range(50))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("cards", [(("123456", 8),), (("1-2-3-4-5-6", 2),), (("126-345", 4), ("14s-26-35", 3))])
def test_levels_finish_odd_sets_and_a_seed_repeats(level, players, cards):
    odd, bot = JailbreakSet("odd", 3, 4, cards), getaway.bot("jailbreak", level)
    first, second = (list(positions([bot] * players, 5, odd)) for _ in range(2))
    assert first == second
    assert first[-1].over
