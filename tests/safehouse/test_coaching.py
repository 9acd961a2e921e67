"""The coach against end games that exhaustive search solves."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random
from statistics import median

import pytest

from getaway.coach import hints
from getaway.safehouse import KIND
from getaway.safehouse.bots.sampling import log_odds
from getaway.safehouse.coaching.coach import Coach
from getaway.safehouse.coaching.standings import FIELD_WHEN_LOSING, FIELD_WHEN_WINNING
from getaway.safehouse.rules.dice import FACES, Die, sort_dice
from getaway.safehouse.rules.moves import Roll, parse_move
from getaway.safehouse.rules.state import Phase
from tests.coach.playing import played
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


def decision(moves):
    return moves and tuple(map(parse_move, moves.split(", ")))


def reason(state, moves, rival=None, language="en"):
    return Coach().reason(state.view(1), decision(moves), decision(rival))[language]


def drawback(state, moves, better):
    return Coach().drawback(state.view(1), decision(moves), decision(better))["en"]


def test_a_finished_order_comes_first_even_if_the_rival_finishes_it_too():
    state = end_game(EITHER, "RG", "1 throw RG", "dice R5 G1", "1 keep", lead=9, short=9)
    one, both = "1 write R 3.3, 1 done", "1 write G 4.1, 1 write R 3.3, 1 done"
    assert reason(state, one, both).startswith("Finish order 3 and run 2 fields.")
    assert reason(state, both, one).startswith("Finish orders 3 and 4 and run 5 fields. A recall is then free.")
    assert reason(state, one, "1 done", "de").startswith("Auftrag 3 erfüllen und 2 Felder vorziehen.")
    assert drawback(state, one, both) == "It passes up finishing order 4."
    thrown = end_game(RED_SEVEN, "RR", "1 throw RR", "dice R3 R5", rerolls=1)
    assert reason(thrown, "1 keep").startswith("Keep the throw: it can finish order 3.")


def test_a_throw_is_named_whole_and_not_by_how_it_differs():
    nine, ten = "1 throw RGGBBYYWW", "1 throw RRGGBBYYWW"
    assert reason(after(), nine, ten).startswith("Throw 9 dice: all but one red.")
    assert reason(after(), nine, ten, "de").startswith("9 Würfel werfen: alle bis auf einen roten.")
    assert reason(after(), ten, nine).startswith("Throw all 10 dice.")
    assert reason(after(), "1 throw RGBYW", ten).startswith("Throw 5 dice: one of each colour and one white.")
    assert reason(after(), "1 throw RRW", ten).startswith("Throw 3 dice: both red and one white.")


@pytest.mark.parametrize("throw", ["1 throw RR", "1 throw RRW", "1 throw RW"])
def test_the_chance_to_finish_is_that_of_exhaustive_search(throw):
    state = end_game(RED_SEVEN, "RRW", lead=9)
    thrown = state.play(throw)
    rolls = [Roll(sort_dice(map(Die, thrown.rolling, faces))) for faces in product(FACES, repeat=len(thrown.rolling))]
    wins = [len(thrown.play(roll).play("1 keep").legal_moves) > 1 for roll in rolls]
    assert f"chance of {sum(wins) / len(wins):.0%}," in reason(state, throw)


def test_a_risk_is_a_reason_only_for_the_safer_throw():
    state = end_game(EITHER, "RRG")
    assert "keeps the risk of being caught down to 17%" in reason(state, "1 throw R", "1 throw RG")
    assert "caught" not in reason(state, "1 throw RG", "1 throw R")
    assert drawback(state, "1 throw RG", "1 throw R") == "The risk of being caught is 31%."


def test_a_spoilt_order_is_a_drawback_and_no_reason():
    state, spoiling = after("1 throw R", "dice R1", "1 keep"), "1 write R 2.2, 1 done"
    assert reason(state, spoiling, "1 done") == "Write red 1 into order 2."
    assert drawback(state, spoiling, "1 done") == "Order 2 can then never be finished."


@pytest.mark.parametrize(
    ("values", "as_good", "gap"),
    [
        ((0.6, 0.595), True, None),
        ((0.6, 0.58), False, None),
        ((0.984, 0.9835), True, None),
        ((0.984, 0.978), False, "\u22121 field"),
        ((0.9990, 0.9984), False, "\u22121½ fields"),
        ((0.02, 0.015), False, "\u2212½ field"),
        ((0.95, 0.05), False, None),
        ((1, 0.999), False, None),
        ((1, 1), True, None),
        ((0, 0), True, None),
    ],
)
def test_options_are_told_apart_however_the_game_stands(values, as_good, gap):
    best, other = Coach().compare(after().view(1), values)
    assert (other.as_good, other.gap and other.gap["en"]) == (as_good, gap)
    assert (best.note is None) == (values[0] in (0.6, 1))


@pytest.mark.slow
@pytest.mark.parametrize(("difficulty", "games", "winning"), [("relaxed", 2, True), ("master", 14, False)])
def test_a_field_of_lead_is_worth_what_the_gaps_suppose(difficulty, games, winning):
    expert, worths = KIND.expert(), []
    for players, seed in product(KIND.players, range(games)):
        for state in played("safehouse", ["normal"] * players, seed, difficulty=difficulty).states:
            if state.phase is Phase.THROW and state.lead > 1:
                now, closer = (expert.chance(replace(state, pursuer=state.pursuer + n), Random(0)) for n in (0, 1))
                if 0.001 < (1 - now if winning else now) < 0.1:
                    worths.append(log_odds(now) - log_odds(closer))
    assert len(worths) > 10
    assert median(worths) == pytest.approx(FIELD_WHEN_WINNING if winning else FIELD_WHEN_LOSING, rel=0.35)
