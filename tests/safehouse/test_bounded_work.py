"""The largest set takes the expert and the coach little more work than the standard one. Work is counted, not timed."""

from functools import cache
from itertools import islice
from random import Random

import pytest

from getaway.coach import hints
from getaway.safehouse import KIND
from getaway.safehouse.bots.expert import Expert
from getaway.safehouse.bots.kernel.workspace import workspace
from getaway.safehouse.bots.simple import Normal
from getaway.safehouse.rules.state import Phase
from tests.large_sets import large_set
from tests.safehouse.playing import states_of

HALF_A_SECOND = 35_000_000  # of the kernel's steps


@cache
def beginning(large):
    game_set = large_set("safehouse") if large else KIND.choose_set(None, "master")
    return list(islice(states_of(Normal(), game_set, 2, 0), 40))


def first(phase, large):
    return next((state, move) for state, move in beginning(large) if state.phase is phase)


def work_of(job, *arguments):
    began = workspace.work_done
    job(*arguments)
    return workspace.work_done - began


def test_the_experts_moves():
    def moves(large):
        return [Expert().choose(state.view(move.seat), Random(0)) for state, move in beginning(large) if move.seat]

    assert 0 < work_of(moves, True) < 5 * work_of(moves, False)


@pytest.mark.parametrize("phase", [Phase.THROW, Phase.HELP, Phase.WRITE], ids=lambda phase: phase.name)
def test_a_hint(phase):
    large, standard = (work_of(hints.hint, KIND, first(phase, large)[0], 1) for large in (True, False))
    assert 0 < large < 5 * standard


def test_a_throws_luck_is_bounded_and_repeats_whatever_was_searched_before():
    state, roll = first(Phase.ROLL, large=True)
    workspace.clear()
    luck = KIND.coach(1).luck(state, roll, Random(0))
    began = workspace.work_done
    assert KIND.coach(1).luck(state, roll, Random(0)) == luck
    assert 0 < workspace.work_done - began < HALF_A_SECOND
