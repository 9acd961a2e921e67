"""The coach against the last cards of small decks, where nothing is hidden any more and search gives the truth."""

from functools import cache

import pytest

from getaway.coach import hints
from getaway.jailbreak import KIND
from getaway.jailbreak.coaching.coach import Coach
from getaway.jailbreak.rules.moves import parse_move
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


def test_reasons_state_what_happens_and_what_differs():
    hands = ("deal 1 14-26-35 14-23-56 14s-26-35", "deal 2 14-26-35 14-26-35 14-26-35")
    view = manual("jailbreak", 2, *hands).view(1)
    straight, turn, stop = ((parse_move(f"1 lay {lay}"),) for lay in ("14-26-35 0,1", "14-23-56 1,0", "14s-26-35 0,1"))
    assert Coach().reason(view, stop, straight, False) == {
        "en": "Leads convict 4 into a stop; that makes 1 stopped instead of 0.",
        "de": "Führt Ausbrecher 4 in einen Stopp; damit steht es bei 1 statt 0 Gestoppten.",
    }
    assert Coach().reason(view, turn, None, True)["en"] == "Runs convicts 2 and 3 into each other."
    assert Coach().reason(view, straight, None, True)["en"] == "Brings convict 4 to within 4 cards of the limit."
