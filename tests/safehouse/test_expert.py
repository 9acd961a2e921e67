from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from getaway import GetawayError, IllegalMove
from getaway.safehouse.bots import weights
from getaway.safehouse.bots.expert import Expert
from getaway.safehouse.bots.simple import Normal
from getaway.safehouse.bots.training_sets import invent_set
from getaway.safehouse.rules.orders import Order, Rule
from getaway.safehouse.rules.sets import DIFFICULTIES, standard_set
from getaway.safehouse.rules.state import Phase, start
from tests.safehouse.playing import after, play_out, states_of
from tests.strategies import safehouse_sets

MASTER = DIFFICULTIES["master"](standard_set())


def one_order(fields, rule=Rule.RISING, lead=2, ignores=0, rerolls=0):
    """Changes to the standard set that leave one order between each player and the safehouse."""
    sheets = ((Order(rule, fields, 3),),) * 4
    track = {"pursuer": 0, "start": lead, "goal": lead + 3}
    return {"sheets": sheets, "ignores": ignores, "rerolls": rerolls, "chameleons": (0,) * 4, **track}


def best_by_trying_everything(expert, state, known):
    if state.phase is not Phase.WRITE:
        return expert.chance(state, Random(0))
    if state not in known:
        moves = state.moves_of(state.to_move[0])
        known[state] = max(best_by_trying_everything(expert, state.play(move), known) for move in moves)
    return known[state]


@pytest.mark.slow
def test_wins_far_more_often_than_normal():
    expert, normal = (
        sum(play_out(bot, MASTER, 2, seed).scores[0] for seed in range(25)) for bot in (Expert(), Normal())
    )
    assert expert >= normal + 8


def test_beats_normal_on_sets_that_it_never_saw():
    sets = [invent_set(Random(f"unseen {number}")) for number in range(25)]
    expert, normal = (sum(play_out(bot, each, 1, 0).scores[0] for each in sets) for bot in (Expert(), Normal()))
    assert expert > normal


@settings(max_examples=12)
@given(safehouse_sets(), st.integers(1, 4), st.integers(0, 1000))
def test_plays_any_set_with_legal_moves_and_real_chances(game_set, players, seed):
    expert = Expert()
    for (state, move), _ in zip(states_of(expert, game_set, players, seed), range(40), strict=False):
        assert move.seat is None or move in state.legal_moves
        if state.phase is not Phase.ROLL:
            assert 0 <= expert.chance(state, Random(seed)) <= 1


def test_choose_plays_the_first_of_a_falling_rank():
    expert, phases = Expert(), set()
    for (state, move), _ in zip(states_of(expert, MASTER, 2, 3), range(40), strict=False):
        if move.seat:
            view = state.view(move.seat)
            moves, values = zip(*expert.rank(view, Random(7)), strict=True)
            assert moves[0] == Expert().choose(view, Random(7))
            assert len(set(moves)) == len(moves)
            assert set(moves) <= set(view.legal_moves)
            assert list(values) == sorted(values, reverse=True)
            phases.add(state.phase)
    assert phases == {Phase.THROW, Phase.HELP, Phase.WRITE, Phase.RECALL}


def test_threads_do_not_disturb_each_other():
    expert = Expert()

    def game(seed):
        return play_out(expert, MASTER, 1 + seed % 2, seed)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(game, range(4))) == [game(seed) for seed in range(4)]


@pytest.mark.parametrize(("players", "dice"), [(1, "R2 G4 W3"), (1, "B3 B4 Y5"), (2, "R3"), (2, "Y2 Y5")])
def test_the_search_finds_the_writes_that_trying_everything_finds(players, dice):
    expert = Expert()
    throw = "".join(die[0] for die in dice.split())
    state = after(f"1 throw {throw}", f"dice {dice}", "1 keep", players=players, pursuer=9, chameleons=(0,) * 4)
    assert expert.chance(state, Random(0)) == pytest.approx(best_by_trying_everything(expert, state, {}), abs=0.004)


def test_a_plan_leads_to_a_position_of_its_value():
    expert, checked = Expert(), 0
    for state, move in states_of(expert, MASTER, 3, 1):
        if state.phase is Phase.WRITE and not any(player.written or player.done for player in state.team):
            plan = expert.plan(state, Random(0))
            rest = [*reversed(plan.writes), *(f"{seat} done" for seat in state.to_move), plan.ending]
            for move in rest:
                state = state if state.over else state.play(move)
            assert expert.chance(state, Random(0)) == pytest.approx(plan.chance, abs=1e-4)
            checked += 1
    assert checked >= 3


def test_finishes_an_order_with_unusually_high_numbers():
    state = after("1 throw RRGGWW", "dice R5 R5 G5 G5 W5 W5", "1 keep", **one_order("RG", Rule.STRICT))
    assert Expert().plan(state, Random(0)).chance == pytest.approx(1)
    state = after("1 throw RRGGWW", "dice R5 R5 G5 G5 W5 W5", "1 keep", **one_order("RG", Rule.EQUAL))
    assert Expert().plan(state, Random(0)).chance == pytest.approx(1)


def test_knows_the_exact_odds_of_a_last_die():
    assert Expert().chance(after("1 throw R", **one_order("R")), Random(0)) == pytest.approx(5 / 6)


def test_rerolls_just_the_die_that_would_lose_the_game():
    state = after("1 throw RG", "dice R1 Gx", **one_order("RG", rerolls=1))
    best, *_, worst = Expert().rank(state.view(1), Random(0))
    assert (str(best.move), best.value) == ("1 reroll Gx", pytest.approx(5 / 6))
    assert (str(worst.move), worst.value) == ("1 keep", 0)


def test_ignores_the_pursuer_for_a_sure_win():
    state = after("1 throw RW", "dice R1 Wx", **one_order("R", ignores=1, rerolls=1))
    best = Expert().rank(state.view(1), Random(0))[0]
    assert (str(best.move), best.value) == ("1 ignore", pytest.approx(1))


def test_a_sheet_that_cannot_reach_the_safehouse_has_no_chance():
    moves = "1 throw B", "dice B1", "1 keep", "1 write B 1.3", "1 done", "1 continue"
    state = after(*moves, **one_order("RGB", Rule.STRICT, lead=30))
    assert Expert().chance(state, Random(0)) == 0
    assert {value for _, value in Expert().rank(state.view(1), Random(0))} == {0}


def test_chances_fall_with_the_difficulty():
    chances = [Expert().chance(start(change(standard_set()), 2), Random(0)) for change in DIFFICULTIES.values()]
    assert chances == sorted(chances, reverse=True)
    assert chances[1] > 0.9 > chances[3] > 0.5


def test_says_which_weights_it_plays_with():
    for change in DIFFICULTIES.values():
        assert "weights for the standard set" in Expert().method(change(standard_set()))
    assert "weights for the standard set" in Expert().method(replace(standard_set(), name="a copy"))
    assert "weights for any set" in Expert().method(replace(standard_set(), goal=39))


def test_the_shipped_weights_are_small():
    assert weights.STANDARD.stat().st_size + weights.GENERAL.stat().st_size < 2_500_000


def test_refuses_what_it_cannot_answer():
    state = start(standard_set(), 2)
    with pytest.raises(IllegalMove, match="seat 1 is to move"):
        Expert().rank(state.view(2), Random(0))
    with pytest.raises(GetawayError, match="once its dice stand"):
        Expert().plan(state, Random(0))
    with pytest.raises(GetawayError, match="at least 1"):
        Expert(effort=0)


@pytest.mark.parametrize("effort", [1, 3])
def test_a_sure_win_is_worth_exactly_one_and_spends_no_help(effort):
    state = after("1 throw RW", "dice R1 W2", "1 reroll W2", **one_order("R", lead=5, rerolls=2))
    assert 1 - 1e-9 < Expert(effort).chance(state, Random(0)) <= 1
    assert str(Expert(effort).choose(state.play("dice W3").view(1), Random(0))) == "1 keep"
