import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from getaway import IllegalMove
from getaway.core.bots import RandomBot
from getaway.safehouse.bots.simple import Easy, Normal
from getaway.safehouse.rules.moves import Write
from getaway.safehouse.rules.sets import DIFFICULTIES, standard_set
from getaway.safehouse.rules.state import start
from tests.safehouse.playing import after, play_out, states_of
from tests.strategies import safehouse_sets

both_bots = pytest.mark.parametrize("bot", [Easy(), Normal()], ids=["easy", "normal"])


@both_bots
@settings(max_examples=25)
@given(game_set=safehouse_sets(), players=st.integers(1, 4), seed=st.integers(0, 1000))
def test_plays_any_set_to_its_end_without_spoiling_an_order(bot, game_set, players, seed):
    for state, move in states_of(bot, game_set, players, seed):
        if isinstance(move, Write):
            player = state.play(move).team[move.seat - 1]
            assert player.sheet[move.order - 1].can_be_finished(player.rows[move.order - 1])


def test_each_bot_clearly_beats_the_one_below():
    relaxed = DIFFICULTIES["relaxed"](standard_set())
    random, easy, normal = (
        sum(play_out(bot, relaxed, 2, seed).scores[0] for seed in range(40)) for bot in (RandomBot(), Easy(), Normal())
    )
    assert random + 4 < easy < normal - 10


@both_bots
def test_a_move_depends_only_on_the_view_and_the_seed(bot):
    for state, move in states_of(bot, standard_set(), 3, 5):
        if move.seat:
            view = state.view(move.seat)
            assert bot.choose(view, Random(1)) == type(bot)().choose(view, Random(1))


@both_bots
def test_spends_help_rather_than_be_caught(bot):
    state = after("1 throw RG", "dice R1 Gx", pursuer=14)
    assert str(bot.choose(state.view(1), Random(0))) == "1 ignore"


@both_bots
def test_does_not_recall_into_the_pursuer(bot):
    state = after("1 throw RRGGBB", "dice R1 R1 G1 G1 B1 B1", "1 keep", "1 write B 3.1", "1 done", pursuer=13)
    assert str(bot.choose(state.view(1), Random(0))) == "1 continue"


def test_normal_sees_that_three_writes_finish_an_order():
    state = after("1 throw RGBW", "dice R5 G5 B1 W4", "1 keep")
    for _ in range(3):
        state = state.play(Normal().choose(state.view(1), Random(0)))
    assert state.team[0].rows[0] == (5, 5, 5)


@both_bots
@pytest.mark.parametrize("seat", [2, None])
def test_refuses_a_view_with_nothing_to_decide(bot, seat):
    with pytest.raises(IllegalMove):
        bot.choose(start(standard_set(), 2).view(seat), Random(0))


def test_needs_no_compiled_code():
    code = "import sys, getaway.safehouse.bots; sys.exit('numpy' in sys.modules or 'numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
