"""The kernel against the readable rules."""

from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import getaway
from getaway.core.jit import jit
from getaway.jailbreak.bots.kernel import random_playouts, roads, turns
from getaway.jailbreak.bots.kernel.translate import (
    move_number,
    opening,
    position,
    random_state,
    role_number,
    spot_number,
)
from getaway.jailbreak.rules.moves import Deal, Lay
from getaway.jailbreak.rules.sets import JailbreakSet, standard_set
from getaway.jailbreak.rules.state import start
from tests.strategies import jailbreak_sets

list_moves = jit(turns.list_moves)
is_over = jit(turns.is_over)
deal_if_due = jit(turns.deal_if_due)
role_of = jit(turns.role_of)
play = jit(turns.play)
redeal_hidden = jit(turns.redeal_hidden)
count_waiting = jit(roads.count_waiting)
count_stopped = jit(roads.count_stopped)

EXAMPLES = sorted((Path(__file__).parents[1] / "examples").glob("jailbreak-*.json"))
JUNCTIONS = JailbreakSet("junctions", 6, 5, (("123456", 6), ("126-345", 8), ("1245-36", 6), ("14-23-56", 5)))


def kernel_moves(pos):
    moves = np.empty(turns.MAX_MOVES, np.int32)
    return sorted(moves[: list_moves(pos, moves)])


def hand_of(pos, view, seat):
    role = role_number(view, seat)
    return tuple(view.set.cards[card][0] for card in pos["hands"][role, : pos["hand_sizes"][role]])


def play_both(game_set, players, seed, pick=Random.choice):
    """One round on both sets of rules, with the kernel dealing. Gives the number of moves."""
    rng, luck = Random(seed), random_state(seed)
    state, pos, played = start(game_set, players), opening(game_set, players), 0
    while not state.earlier:
        assert not is_over(pos)
        if not count_waiting(pos):
            deal_if_due(pos, luck)
        for seat, _ in state.deals_due:
            state = state.play(Deal(seat, hand_of(pos, state.view(None), seat)))
        view = state.view(state.to_move[0])
        assert [tuple(sorted(hand_of(pos, view, seat + 1))) for seat in range(players)] == list(state.hands)
        assert kernel_moves(pos) == sorted(move_number(game_set, move) for move in view.legal_moves)
        assert kernel_moves(position(view)) == kernel_moves(pos)

        move = pick(rng, view.legal_moves)
        if isinstance(move, Lay):
            assert role_of(pos, pos["laid"]) == role_number(view, move.seat)
            town = state.town.lay(move.face, move.cell)[0]
        else:
            town = state.town.run(state.town.route_to(move.figure, move.to))
        play(pos, move_number(game_set, move))
        state, played = state.play(move), played + 1
        assert list(pos["figures"]) == [spot_number(figure) for figure in town.figures]
    assert is_over(pos)
    assert kernel_moves(pos) == []
    assert count_stopped(pos) == state.earlier[0]
    return played


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("game_set", [standard_set(), JUNCTIONS], ids=lambda game_set: game_set.name)
def test_random_rounds_agree(game_set, players):
    for seed in range(10):
        play_both(game_set, players, seed)


@given(jailbreak_sets(), st.integers(2, 4), st.integers(0, 2**32))
def test_random_sets_agree(game_set, players, seed):
    play_both(game_set, players, seed)


@pytest.mark.parametrize("toward", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_the_largest_table_agrees_to_its_rim(toward):
    def outward(_, moves):
        return max(moves, key=lambda lay: lay.cell[0] * toward[0] + lay.cell[1] * toward[1])

    assert play_both(JailbreakSet("vast", 15, 15, (("14-26-35", 224),)), 2, 0, outward) >= 13


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_views_of_later_rounds_translate(path):
    for state in getaway.load(path).states:
        for seat in state.to_move:
            view = state.view(seat)
            assert kernel_moves(position(view)) == sorted(move_number(view.set, move) for move in view.legal_moves)


def test_a_guess_keeps_the_own_hand_and_deals_all_unseen_cards_evenly():
    view = getaway.new("jailbreak", 3, seed=1).view(3)
    pos, luck, dealt = position(view), random_state(1), Counter()
    for _ in range(2000):
        redeal_hidden(pos, role_number(view, 3), -1, np.empty(0, np.uint8), luck)
        hidden = hand_of(pos, view, 1) + hand_of(pos, view, 2)
        stock = tuple(view.set.cards[card][0] for card in pos["deck"][: pos["deck_size"]])
        assert hand_of(pos, view, 3) == view.hand
        assert Counter(hidden + stock) == Counter(view.unseen)
        dealt.update(hidden)
    for card, count in Counter(view.unseen).items():
        assert dealt[card] == pytest.approx(2000 * 9 * count / 51, rel=0.2)


def test_random_playouts_are_as_long_as_real_matches_on_any_number_of_cores():
    moves = random_playouts(JUNCTIONS, 2, 2500, seed=1)
    assert moves == random_playouts(JUNCTIONS, 2, 2500, seed=1, workers=2)
    assert moves != random_playouts(JUNCTIONS, 2, 2500, seed=2)
    assert moves / 5000 == pytest.approx(np.mean([play_both(JUNCTIONS, 2, seed) for seed in range(60)]), rel=0.15)
