"""The coach against the last cards of small decks, where nothing is hidden any more and search gives the truth."""

from dataclasses import replace
from functools import cache

import pytest

from getaway.coach import hints
from getaway.jailbreak import KIND
from getaway.jailbreak.coaching.coach import Coach
from getaway.jailbreak.rules.moves import parse_move
from getaway.jailbreak.rules.seating import Seating
from tests.coach.playing import manual, played

CARDS = {"14s-26-35": 1, "14-26-35": 2, "126-345": 1, "14-23-56": 1, "1-26-35-4": 1}
SMALL = KIND.read_set({"game": "jailbreak", "name": "small", "width": 4, "length": 4, "cards": CARDS})
SEEDS = (1, 4, 5, 6, 8, 15)


@cache
def solve(state):
    """The figures stopped in this round."""
    best = max if state.to_move[0] in state.seating.police else min
    return best(outcome(state, move) for move in state.legal_moves)


def outcome(state, move):
    after = state.play(move)
    return after.stopped[0] if len(after.stopped) > 1 else solve(after)


def last_cards(seed):
    states = played("jailbreak", ["random"] * 2, seed, set=SMALL).states
    return [state for state in states if not state.earlier and len(state.town.cards) >= 4]


@pytest.mark.parametrize("seed", SEEDS)
def test_hints_values_and_costs_are_those_of_exhaustive_search(seed):
    for state in last_cards(seed):
        (seat,) = state.to_move
        options = hints.hint(KIND, state, seat)
        assert outcome(state, options[0]["moves"][0]) == solve(state)
        assert options[0]["value"] == pytest.approx(solve(state), abs=0.1)
        worst = max(state.legal_moves, key=lambda move: abs(outcome(state, move) - solve(state)))
        _, best, value, noise = Coach().judge(state.view(seat), (worst,))
        assert value == pytest.approx(outcome(state, worst), abs=0.1)
        assert (abs(best - value) > noise) == (outcome(state, worst) != solve(state))


def test_these_end_games_offer_real_choices():
    states = [state for seed in SEEDS for state in last_cards(seed)]
    assert sum(len({outcome(state, move) for move in state.legal_moves}) > 1 for state in states) >= 6


HANDS = ("deal 1 14-26-35 14-23-56 14s-26-35", "deal 2 14-26-35 14-23-56 14s-26-35")


def lays(seat):
    return ((parse_move(f"{seat} lay {lay}"),) for lay in ("14-26-35 0,1", "14-23-56 1,0", "14s-26-35 0,1"))


def test_the_convicts_are_told_what_they_gain_and_apart_from_that_what_they_lose():
    view, (straight, _, stop) = manual("jailbreak", 2, *HANDS).view(1), lays(1)
    assert Coach().reason(view, straight, stop)["en"].startswith("Lead convict 4 down.")
    assert "within 4 cards of the border" in Coach().reason(view, straight, stop)["en"]
    assert Coach().reason(view, stop, straight) == {"en": "Give up convict 4.", "de": "Nr.\u00a04 aufgeben."}
    assert Coach().drawback(view, stop, straight)["en"] == "It gives away 1 point."


def test_the_police_hear_of_a_stop_first_and_never_of_the_convicts_progress():
    view, (straight, turn, stop) = manual("jailbreak", 2, *HANDS, "1 lay 14-26-35 0,-1").view(2), lays(2)
    assert Coach().reason(view, stop, turn)["en"].startswith("Stop convict 4 at a barrier. That scores 1 point.")
    assert Coach().reason(view, turn, stop)["en"].startswith("Stop convicts 2 and 3: they run into each other.")
    assert "border" not in Coach().reason(view, straight, stop)["en"]
    assert Coach().drawback(view, straight, stop)["en"] == "It passes up stopping convict 4."


@pytest.mark.parametrize(("earlier", "decided"), [(0, False), (6, False), (7, True)])
def test_a_match_is_decided_once_the_figures_on_the_table_cannot_change_it(earlier, decided):
    view = manual("jailbreak", 2, *HANDS).view(1)
    last = replace(view, rounds=4, seating=Seating(2, 4), stopped=(earlier // 2, 0, earlier - earlier // 2, 0))
    best, close, far = Coach().compare(last, [3, 3.05, 3.2])
    assert (best.note is not None, close.as_good, far.as_good) == (decided, True, False)
    assert Coach().compare(replace(last, rounds=6), [3, 3])[0].note is None
