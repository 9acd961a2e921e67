"""The rules, the bots and the coach under house rules."""

from dataclasses import replace
from random import Random

import pytest

from getaway import IllegalMove
from getaway.safehouse.bots import weights
from getaway.safehouse.bots.expert import Expert
from getaway.safehouse.bots.simple import Easy, Normal
from getaway.safehouse.coaching.coach import Coach
from getaway.safehouse.coaching.principles import PRINCIPLES
from getaway.safehouse.rules.moves import Done, Recall, parse_move
from getaway.safehouse.rules.orders import Order, Rule
from getaway.safehouse.rules.sets import short_set
from getaway.safehouse.rules.state import Phase
from tests.safehouse.playing import after

NO_HELP = {"ignores": 0, "rerolls": 0, "chameleons": (0,) * 4}


@pytest.mark.parametrize("bot", [Easy, Normal, Expert])
@pytest.mark.parametrize("rows", [["RG6"], ["R6", "G6"]], ids=["one order", "two orders"])
def test_bots_add_a_white_die_to_two_sums_only_under_the_rule(bot, rows):
    sheets = (tuple(Order(Rule.EQUAL, fields, 1) for fields in rows),) * 4
    for reuse in (False, True):
        changes = {"sheets": sheets, "goal": 16 + len(rows), "reuse_whites": reuse, **NO_HELP}
        state = after("1 throw RGW", "dice R4 G4 W2", "1 keep", **changes)
        while state.phase is Phase.WRITE:
            state = state.play(bot().choose(state.view(1), Random(0)))
        assert (state.result == "won") == reuse


def test_a_white_die_still_goes_on_one_sum_only_once():
    with pytest.raises(IllegalMove, match="once to each sum"):
        after("1 throw RW", "dice R1 W2", "1 keep", "1 write R+W2+W2 1.1", reuse_whites=True)


def one_player_safe(counting, *moves):
    """Seat 1 is safe with two orders open, and seat 2 is three steps ahead of the pursuer."""
    sheet = (Order(Rule.RISING, "R", 1), *(Order(Rule.RISING, fields, 9) for fields in ("GYY", "BYY", "RGB", "RRY")))
    changes = {"sheets": (sheet,) * 4, "pursuer": 12, "goal": 26, "head_starts": (9, 0, 0, 0), **NO_HELP}
    writing = ["1 throw RRGGBBYY", "dice R1 R1 G1 G1 B1 B1 Y1 Y1", "1 keep", "1 write G 2.1", "1 write B 3.1"]
    return after(*writing, *moves, players=2, safe_orders_count=counting, **changes)


def test_the_expert_knows_that_a_safe_players_orders_cost_nothing():
    states = [one_player_safe(counting, "1 write R 1.1", "1 done", "2 done") for counting in (True, False)]
    assert [state.recall_cost for state in states] == [2, 0]
    dear, free = (Expert().chance(state, Random(0)) for state in states)
    assert dear < 1e-9 < free == pytest.approx(Expert().chance(states[1].play("1 recall"), Random(0)), rel=1e-3)


def test_the_expert_counts_on_it_from_the_write_that_reaches_the_safehouse():
    state = one_player_safe(False, "2 done")
    plan = Expert().plan(state, Random(0))
    assert parse_move("1 write R 1.1") in plan.writes
    ended = state.play("1 write R 1.1").play("1 done").play("1 recall")
    assert plan.chance == pytest.approx(Expert().chance(ended, Random(0)), rel=1e-3)


def test_the_coach_says_why_and_blames_no_safe_player_for_open_orders():
    view = one_player_safe(False, "1 write R 1.1").view(1)
    assert "cost nothing" in Coach().reason(view, (Done(1),), None)["en"]
    recalling = view.state.play("1 done").play("2 done")
    recalling = replace(recalling, pool="YYWW")
    assert "in the safehouse" in Coach().reason(recalling.view(1), (Recall(1),), None)["en"]
    opening = (parse_move("1 write Y 5.3"), Done(1))
    for counting in (True, False):
        view = one_player_safe(counting, "1 write R 1.1").view(1)
        assert [PRINCIPLES[name](view, opening) for name in ("few_open", "begin_well")] == [counting] * 2


def test_the_expert_values_a_head_start():
    chances = [Expert().chance(after(pursuer=9, head_starts=(ahead, 0, 0, 0)), Random(0)) for ahead in (0, 2, 6)]
    assert chances == sorted(set(chances))


def test_trained_weights_serve_house_rules_unless_these_have_their_own(tmp_path, monkeypatch):
    monkeypatch.setenv("GETAWAY_DATA", str(tmp_path))
    plain, ruled = short_set(), replace(short_set(), reuse_whites=True)
    for trained in (plain, ruled):
        path = weights.user_file(trained)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(weights.GENERAL.read_bytes())
        assert str(path) in weights.weights_for(ruled).method
    assert str(weights.user_file(plain)) in weights.weights_for(plain).method
