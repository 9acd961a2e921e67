from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import getaway
from getaway import GetawayError
from getaway.core.jit import jit
from getaway.jailbreak.bots.expert import Expert
from getaway.jailbreak.bots.kernel.layout import blank
from getaway.jailbreak.bots.kernel.network import WORKSPACE
from getaway.jailbreak.bots.kernel.policy import hasty_lay
from getaway.jailbreak.bots.kernel.translate import move_number, position, random_state
from getaway.jailbreak.bots.search import Playouts, rank
from getaway.jailbreak.bots.simple import Normal, _after, estimate
from getaway.jailbreak.bots.weights import weights_for
from getaway.jailbreak.rules.grid import Spot
from getaway.jailbreak.rules.moves import Run
from getaway.jailbreak.rules.sets import JailbreakSet, standard_set
from getaway.jailbreak.rules.state import start
from getaway.jailbreak.rules.town import Fate
from tests.strategies import jailbreak_sets

QUICK = Expert(budget=1000)


def match(bots, seed, game_set=None):
    """Every state of a match."""
    game, rng = getaway.new("jailbreak", len(bots), seed=seed, set=game_set), Random(seed)
    while not game.over:
        (seat,) = game.to_move
        game.play(bots[seat - 1].choose(game.view(seat), rng))
    return game.states


def decisions(players, seed, game_set=None):
    return [state for state in match([Normal()] * players, seed, game_set) if state.to_move]


def played(game_set, *moves):
    state = start(game_set, 2)
    for move in moves:
        state = state.play(move)
    return state


def with_other_hidden_cards(state, seat, rng):
    hidden = list(state.view(seat).unseen)
    rng.shuffle(hidden)
    hands = [
        hand if owner == seat else tuple(sorted(hidden.pop() for _ in hand))
        for owner, hand in enumerate(state.hands, 1)
    ]
    return replace(state, hands=tuple(hands), stock=tuple(hidden))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_hidden_cards_change_nothing(players):
    for number, state in enumerate(decisions(players, 1)[::3]):
        (seat,) = state.to_move
        other = with_other_hidden_cards(state, seat, Random(number))
        assert other != state
        assert QUICK.rank(state.view(seat), Random(number)) == QUICK.rank(other.view(seat), Random(number))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_rank_lists_legal_moves_best_first_and_choose_plays_the_first(players):
    for state in decisions(players, 2):
        view = state.view(state.to_move[0])
        moves, values = zip(*QUICK.rank(view, Random(1)), strict=True)
        assert set(moves) <= set(view.legal_moves)
        assert len(set(moves)) == len(moves) >= min(3, len(view.legal_moves))
        assert list(values) == sorted(values, reverse=view.is_police)
        assert view.town.stopped <= min(values) <= max(values) <= view.town.stopped + len(view.town.on_table)
        assert QUICK.choose(view, Random(1)) == moves[0]


def test_the_last_card_is_valued_exactly():
    two_cards = JailbreakSet("two", 8, 7, (("14-26-35", 1), ("14-23-56", 1)))
    view = played(two_cards, "deal 1 14-26-35", "deal 2 14-23-56", "1 lay 14-26-35 0,1").view(2)
    for move, value in Expert().rank(view, Random(1)):
        assert value == view.town.lay(move.face, move.cell)[0].stopped
    assert Expert().value(view, Random(1)) == 2


def test_convicts_see_the_reply_that_the_only_unseen_card_allows():
    two_cards = JailbreakSet("two", 8, 7, (("14-26-35", 1), ("1-2-3-4-5-6", 1)))
    state = played(two_cards, "deal 1 14-26-35", "deal 2 1-2-3-4-5-6")
    assert Expert().rank(state.view(1), Random(1))[0].value == pytest.approx(2, abs=0.05)


def test_a_figure_at_a_junction_takes_the_way_out():
    small = JailbreakSet("small", 3, 3, (("123456", 8),))
    state = played(small, *[f"deal {seat} 123456 123456 123456" for seat in (1, 2)], "1 lay 123456 0,-1")
    move = Expert().choose(state.view(1), Random(1))
    assert move == Run(1, 1, Spot(0, -2, 4))
    assert state.play(move).town.figures[0] is Fate.ESCAPED


def test_even_a_small_budget_beats_normal():
    scores = [match([QUICK, Normal()], seed)[-1].scores for seed in range(24)]
    assert sum(expert - normal for expert, normal in scores) > 12


@given(jailbreak_sets(), st.integers(2, 4), st.integers(0, 60))
def test_it_moves_in_any_set(game_set, players, depth):
    game, rng = getaway.new("jailbreak", players, seed=depth, set=game_set), Random(depth)
    for _ in range(depth + 1):
        if not game.over:
            view = game.view(game.to_move[0])
            game.play(rng.choice(view.legal_moves))
    assert Expert(budget=1 + 20_000 * (depth % 2)).choose(view, rng) in view.legal_moves


@pytest.mark.parametrize("hasty", [False, True])
def test_guesses_differ_from_each_other_and_are_the_same_for_all_moves(hasty):
    view = getaway.new("jailbreak", seed=1).view(1)
    playouts = Playouts(weights_for(view.set).nets[hasty], view, 4, hasty, Random(1))
    outcomes = playouts.play([view.legal_moves[0]] * 2, 200_000)
    assert len(set(outcomes[:, 0])) > 0.9 * len(outcomes) > 20
    assert list(outcomes[:, 0]) == list(outcomes[:, 1])


def test_the_work_keeps_to_the_budget():
    for state in decisions(4, 3)[:12]:
        view = state.view(state.to_move[0])
        kinds = [Playouts(weights_for(view.set).nets[hasty], view, 2, hasty, Random(1)) for hasty in (False, True)]
        rank(kinds, np.array([0.5, 0.5]), 100_000)
        assert 90_000 < sum(kind.work for kind in kinds) < 115_000


def test_the_hasty_opponent_plays_as_normal_does():
    net, workspace, luck = weights_for(standard_set()).nets.hasty[0], blank(WORKSPACE)[0], random_state(1)
    lay_hastily = jit(hasty_lay)
    for state in decisions(2, 5):
        view = state.view(state.to_move[0])
        if not view.town.waiting:
            lays = {move_number(view.set, move): move for move in view.legal_moves}
            hasty, normal = lays[lay_hastily(net, workspace, position(view), luck)], Normal().choose(view, Random(1))
            assert estimate(_after(view.town, hasty)) == pytest.approx(estimate(_after(view.town, normal)))


@pytest.mark.parametrize("haste", [0, 1])
def test_either_kind_of_opponent_alone_will_do(haste):
    assert match([Expert(4000, haste), Normal()], 1)[-1].over
    with pytest.raises(GetawayError, match="haste"):
        Expert(haste=3 * haste - 1)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_view_has_a_value(players):
    states = match([Normal()] * players, 4)
    for state in states:
        for seat in (None, 1, players):
            town = state.town
            assert town.stopped <= QUICK.value(state.view(seat), Random(1)) <= town.stopped + len(town.on_table)
    assert QUICK.value(states[-1].view(1), Random(1)) == states[-1].stopped[-1]


def test_the_opening_value_is_what_rounds_come_to():
    stopped = [count for seed in range(15) for count in match([Expert(1, haste=0)] * 2, seed)[-1].stopped]
    assert Expert().value(start(standard_set(), 2).view(None), Random(1)) == pytest.approx(np.mean(stopped), abs=0.5)


def test_judging_clears_the_best_move_and_finds_a_blunder():
    state = played(standard_set(), "deal 1 14-23-56 14-26-35 14-25-36", "deal 2 14-26-35 14-26-35 14-26-35")
    view, expert = state.view(1), Expert(budget=50_000)
    best = expert.choose(view, Random(1))
    assert expert.judge(view, best, Random(1)).cost == 0
    blunder = next(move for move in view.legal_moves if str(move) == "1 lay 14-23-56 1,0")
    judgement = expert.judge(view, blunder, Random(1))
    assert judgement.best == best
    assert judgement.cost == pytest.approx(judgement.played_value - judgement.best_value)
    assert judgement.cost > 3 * judgement.noise > 0


def test_a_cost_near_the_limit_gets_a_longer_look():
    view, expert = getaway.new("jailbreak", seed=1).view(1), Expert(budget=40_000, haste=0)
    second = expert.rank(view, Random(1))[1].move
    brief = expert.judge(view, second, Random(1))
    assert expert.judge(view, second, Random(1), limit=3) == brief
    assert expert.judge(view, second, Random(1), limit=brief.cost).noise < 0.75 * brief.noise


def test_a_seat_that_is_not_to_move_and_an_illegal_move_are_refused():
    game = getaway.new("jailbreak", seed=1)
    with pytest.raises(GetawayError, match="not to move"):
        QUICK.rank(game.view(2), Random(1))
    with pytest.raises(GetawayError, match="not a legal move"):
        QUICK.judge(game.view(1), Run(1, 1, Spot(0, 0, 1)), Random(1))
