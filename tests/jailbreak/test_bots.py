import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

import getaway
from getaway.jailbreak.bots.simple import Easy, Normal, estimate
from getaway.jailbreak.rules.grid import Spot
from getaway.jailbreak.rules.sets import JailbreakSet, standard_set
from getaway.jailbreak.rules.state import start
from getaway.jailbreak.rules.town import Fate, Town


def positions(bots, seed, game_set=None):
    """Each state of a match at which a seat is to move, and the last."""
    rng, state = Random(seed), start(game_set or standard_set(), len(bots))
    while not state.over:
        if state.to_move:
            yield state
            (seat,) = state.to_move
            state = state.play(bots[seat - 1].choose(state.view(seat), rng))
        else:
            state = state.play(state.draw(rng))
    yield state


def dealt(*moves):
    state = start(standard_set(), 2)
    for move in moves:
        state = state.play(move)
    return state


def test_the_estimate_counts_stops_and_distance_to_freedom():
    assert estimate(Town.empty(standard_set())) == pytest.approx(2 * (1 - 0.7 * 0.75**4) + 4 * (1 - 0.7 * 0.75**5))
    town = replace(
        Town.empty(standard_set()),
        width=3,
        length=3,
        figures=(Spot(0, -1, 4), Fate.STOPPED, Fate.STOPPED, *[Fate.ESCAPED] * 3),
    )
    assert estimate(town) == pytest.approx(2.3)


def test_normal_police_stop_two_figures_when_they_can():
    state = dealt("deal 1 14-26-35 14-26-35 14-26-35", "deal 2 14-23-56 14-25-36 14-25-36", "1 lay 14-26-35 0,1")
    for seed in range(5):
        assert state.play(Normal().choose(state.view(2), Random(seed))).town.stopped == 2


def test_normal_plays_a_move_that_no_other_beats():
    checked = 0
    for state in positions([Normal(), Normal()], seed=1):
        if state.over or state.town.waiting:
            continue
        view = state.view(state.to_move[0])
        towns = {move: state.town.lay(move.face, move.cell)[0] for move in view.legal_moves}
        if not any(town.waiting for town in towns.values()):
            best = (max if view.is_police else min)(map(estimate, towns.values()))
            assert estimate(towns[Normal().choose(view, Random(0))]) == pytest.approx(best)
            checked += 1
    assert checked > 10


def test_easy_convicts_do_not_stop_their_own_figures_without_need():
    state = dealt("deal 1 14s-26s-35s 14s-26s-35s 14-23-56", "deal 2 14-26-35 14-26-35 14-26-35")
    assert all(state.play(Easy().choose(state.view(1), Random(seed))).town.stopped == 0 for seed in range(50))


@pytest.mark.parametrize(("weaker", "stronger"), [("random", "easy"), ("easy", "normal")])
def test_each_bot_beats_the_one_below(weaker, stronger):
    bots = [getaway.bot("jailbreak", name) for name in (weaker, stronger)]
    scores = [list(positions(bots, seed))[-1].scores for seed in range(20)]
    assert sum(strong - weak for weak, strong in scores) > 10


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("bot", [Easy, Normal])
@pytest.mark.parametrize("cards", [(("123456", 8),), (("1-2-3-4-5-6", 2),), (("126-345", 4), ("14s-26-35", 3))])
def test_bots_finish_odd_sets_and_a_seed_repeats(bot, players, cards):
    odd, used = JailbreakSet("odd", 3, 4, cards), bot()
    first, second = (list(positions([used] * players, 5, odd)) for _ in range(2))
    assert first == second
    assert first[-1].over


def test_the_simple_bots_load_no_compiler():
    code = "import sys, getaway.jailbreak.bots; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
