from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from getaway.lab.measuring.statistics import mean, share
from getaway.lab.running.experiment import Experiment
from getaway.lab.running.results import Outcome, Results
from getaway.lab.running.simulation import BATCHES_A_WORKER, simulate
from getaway.registry import GAMES


def experiment(game, players):
    return Experiment(game, GAMES[game].standard_set(), ("random",) * players, seed=1)


@pytest.mark.parametrize(
    ("hits", "trials", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1)]
)
def test_a_share_has_wilsons_interval(hits, trials, low, high):
    assert share(hits, trials) == pytest.approx((hits / trials, low, high), abs=1e-4)


@pytest.mark.parametrize(("size", "student"), [(2, 12.706), (6, 2.571), (8, 2.365), (30, 2.045), (1000, 1.962)])
def test_a_mean_has_students_interval(size, student):
    half = student / (size - 1) ** 0.5
    estimate = mean({Fraction(2): size // 2, Fraction(4): size // 2})
    assert estimate == pytest.approx((3, 3 - half, 3 + half), abs=1e-3)


def test_one_value_has_no_interval():
    assert mean({Fraction(3): 1}) == (3, None, None)


def test_partners_win_together_and_are_compared_with_the_other_team():
    outcomes = Counter({Outcome((5, 3, 5, 3), (1, 3)): 3, Outcome((4, 4, 4, 4), (1, 2, 3, 4)): 1})
    results = Results(experiment("jailbreak", 4), outcomes)
    assert [results.difference(seat).value for seat in (1, 2, 3, 4)] == [1.5, -1.5, 1.5, -1.5]
    assert [results.win_rate(seat).value for seat in (1, 2, 3, 4)] == [0.75, 0, 0.75, 0]
    assert results.tie_rate(2).value == 0.25


def test_of_three_players_only_those_in_front_tie():
    results = Results(experiment("jailbreak", 3), Counter({Outcome((5, 5, 2), (1, 2)): 1}))
    assert [results.tie_rate(seat).value for seat in (1, 2, 3)] == [1, 1, 0]
    assert [results.difference(seat).value for seat in (1, 2, 3)] == [1.5, 1.5, -3]


def test_any_executor_gives_the_same_results():
    series = experiment("jailbreak", 2)
    with ThreadPoolExecutor(1) as executor:
        assert simulate(series, 10, workers=3, executor=executor) == simulate(series, 10, workers=1)


def test_only_a_few_batches_are_handed_out_however_many_games_there_are():
    class Counting(ThreadPoolExecutor):
        submitted = 0

        def submit(self, *task):
            self.submitted += 1
            return super().submit(*task)

    def stop(played):
        raise InterruptedError

    with Counting(1) as executor, pytest.raises(InterruptedError):
        simulate(experiment("safehouse", 1), 10**12, workers=2, executor=executor, progress=stop)
    assert executor.submitted == 2 * BATCHES_A_WORKER
