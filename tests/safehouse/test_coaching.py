"""The coach against end games that exhaustive search solves."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from getaway.coach import hints
from getaway.safehouse import KIND
from getaway.safehouse.coaching.coach import Coach
from getaway.safehouse.rules.dice import FACES, Die, sort_dice
from getaway.safehouse.rules.moves import Roll, parse_move
from getaway.safehouse.rules.state import Phase
from tests.safehouse.playing import after

FULL = {1: (3, 3, 3), 2: (1, 2, 3, 4), 3: (1, 2, 3), 4: (1, 2, 3, 4), 5: (1, 2, 3, 4, 5), 6: (1, 2, 6, 7, 8)}
FULL |= {7: (1, 2, 3, 6, 7, 8), 8: (1, 2, 3, 4, 6, 7, 8, 9)}


def end_game(rows, pool, *moves, lead=1, short=2, **helps):
    """Sheet S with only these orders unfinished. With a lead of 1, whoever does not finish one this turn is caught."""
    state = after()
    player = replace(state.team[0], rows=tuple((FULL | rows).values()), position=40 - short, chameleons=0)
    helps = {"ignores": 0, "rerolls": 0} | helps
    state = replace(state, team=(player,), pursuer=40 - short - lead, pool=pool, turn=12, **helps)
    for move in moves:
        state = state.play(move)
    return state


@cache
def solve(state):
    if state.over:
        return float(state.phase is Phase.WON)
    if state.to_move:
        return max(solve(state.play(move)) for move in state.legal_moves)
    throws = product(FACES, repeat=len(state.rolling))
    rolls = Counter(Roll(sort_dice(map(Die, state.rolling, faces))) for faces in throws)
    return sum(solve(state.play(roll)) * times for roll, times in rolls.items()) / rolls.total()


RED_SEVEN = {3: (2, 7, 0)}
RED_THREE = {1: (0, 3, 3)}
EITHER = {3: (2, 4, 0), 4: (0, 2, 3, 4)}

END_GAMES = {
    "a high sum needs both dice": end_game(RED_SEVEN, "RRG"),
    "a white die helps": end_game(RED_SEVEN, "RW"),
    "an exact sum": end_game(RED_THREE, "RRW"),
    "two orders to aim at": end_game(EITHER, "RRG"),
    "with an ignore in hand": end_game(EITHER, "RGW", ignores=1),
    "ignoring saves the game": end_game(RED_THREE, "RG", "1 throw RG", "dice R3 Gx", ignores=1),
    "only the low die goes again": end_game(RED_SEVEN, "RR", "1 throw RR", "dice R1 R5", rerolls=1),
    "a winning throw is kept": end_game(RED_SEVEN, "RR", "1 throw RR", "dice R3 R5", rerolls=1),
    "the white die makes the sum": end_game(RED_SEVEN, "RWW", "1 throw RWW", "dice R3 W1 W4", "1 keep"),
    "a recall would be fatal": end_game(EITHER, "RB", "1 throw B", "dice B1", "1 keep", "1 done", lead=2),
}


@pytest.mark.parametrize("state", END_GAMES.values(), ids=END_GAMES)
def test_the_hint_is_the_best_move_with_its_true_value(state):
    options = hints.hint(KIND, state, 1)
    for option in options:
        reached = state
        for move in option["moves"]:
            reached = reached.play(move)
        assert option["value"] == pytest.approx(solve(reached), abs=0.03)
        assert option is not options[0] or solve(reached) == pytest.approx(solve(state))
    assert hints.odds(KIND, state, None) == options[0]["value"] > 0


def test_a_throws_luck_is_exact_where_its_outcomes_are_few():
    state = end_game(RED_SEVEN, "RR", "1 throw RR")
    assert solve(state) == pytest.approx(10 / 36)
    assert Coach().luck(state, parse_move("dice R3 R4"), Random(0)) == pytest.approx((10 / 36, 1), abs=1e-6)
    assert Coach().luck(state, parse_move("dice R3 R3"), Random(0)) == pytest.approx((10 / 36, 0), abs=1e-6)


def test_a_poor_throw_costs_what_search_says_and_an_equal_one_is_within_the_noise():
    view = end_game(RED_SEVEN, "RRG").view(1)
    _, best, played, noise = Coach().judge(view, (parse_move("1 throw RRG"),))
    assert best - played == pytest.approx(10 / 36 / 6, abs=0.02)
    assert best - played > noise
    view = end_game({3: (2, 4, 0), 6: (1, 2, 6, 7, 8), 4: (1, 2, 3, 4), 1: (3, 3, 3), 2: (1, 2, 3, 0)}, "RB").view(1)
    for throw in ("1 throw R", "1 throw B", "1 throw RB"):
        state = view.state.play(throw)
        _, best, played, noise = Coach().judge(view, (parse_move(throw),))
        assert (best - played > noise) == (solve(view.state) - solve(state) > 0.03)


def reason(state, line, rival, better=True):
    line, rival = (moves and tuple(map(parse_move, moves.split(", "))) for moves in (line, rival))
    return Coach().reason(state.view(1), line, rival, better)


def test_reasons_state_the_facts_that_differ():
    state = end_game(EITHER, "RG", "1 throw R", "dice R5", "1 keep", lead=9, short=5)
    assert reason(state, "1 write R 3.3, 1 done", "1 done") == {
        "en": "Finishes order 3; a recall then costs 1 instead of 2.",
        "de": "Erfüllt Auftrag 3; Zurückholen kostet dann 1 statt 2.",
    }
    assert (
        reason(state, "1 done", "1 write R 3.3, 1 done", False)["en"]
        == "Writes nothing; that leaves order 3 unfinished."
    )
    assert reason(end_game(EITHER, "RRG"), "1 throw RG", "1 throw R")["en"] == (
        "Throws green, which an open order needs; the risk of being caught is 31% instead of 17%."
    )
    spoiling = after("1 throw R", "dice R1", "1 keep")
    assert "order 2 can then never be finished" in reason(spoiling, "1 write R 2.2, 1 done", "1 done")["en"]
