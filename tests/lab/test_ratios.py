from collections import Counter
from fractions import Fraction
from functools import reduce
from random import Random

import pytest

from getaway.lab.measuring.figures import Figures
from getaway.lab.measuring.ratios import Ratio
from getaway.lab.measuring.statistics import mean, share
from getaway.lab.measuring.topics import Key

WON, TURNS, HELP = Key("won"), Key("turns"), Key("help", "chameleon")


def total(readings):
    return reduce(Ratio.plus, map(Ratio.of, readings))


def paired(key, pairs):
    before, after = Figures("safehouse"), Figures("safehouse")
    for old, new in pairs:
        before.count({key: old})
        after.count({key: new}, {key: old})
    return before, after


@pytest.mark.parametrize("hits", [0, 7, 20])
def test_with_one_trial_a_game_a_share_has_wilsons_interval(hits):
    readings = [(1, 1)] * hits + [(0, 1)] * (20 - hits) + [(0, 0)] * 5
    assert total(readings).as_share() == pytest.approx(share(hits, 20))


def test_trials_that_always_go_together_count_as_one():
    assert total([(6, 6)] * 7 + [(0, 6)] * 13).as_share() == pytest.approx(share(7, 20))


def test_a_change_of_a_mean_has_students_paired_interval():
    old, new = [9, 12, 7, 15, 11, 8], [10, 12, 9, 18, 11, 10]
    before, after = paired(TURNS, [((a, 1), (b, 1)) for a, b in zip(old, new, strict=True)])
    assert before.estimate(TURNS) == pytest.approx(mean(Counter(map(Fraction, old))))
    differences = Counter(Fraction(b - a) for a, b in zip(old, new, strict=True))
    assert after.change(TURNS, before) == pytest.approx(mean(differences))


def test_two_sets_that_always_win_may_still_differ():
    before, after = paired(WON, [((1, 1), (1, 1))] * 10)
    assert after.change(WON, before) == pytest.approx((0, -0.2775, 0.2775), abs=1e-4)


def test_the_intervals_cover_the_truth_about_19_times_in_20():
    def game(rng):
        luck, trials = rng.random(), rng.randint(1, 6)
        draws = [rng.random() for _ in range(trials)]
        return [(sum(draw < luck * chance for draw in draws), trials) for chance in (0.6, 0.9)]

    rng, covered = Random(1), Counter()
    for _ in range(300):
        before, after = paired(HELP, [game(rng) for _ in range(40)])
        for name, (_, low, high), truth in [(0, before.estimate(HELP), 0.3), (1, after.change(HELP, before), 0.15)]:
            covered[name] += low <= truth <= high
    assert all(0.91 <= count / 300 <= 0.985 for count in covered.values()), covered
