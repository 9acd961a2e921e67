from collections import Counter
from itertools import combinations
from random import Random

import pytest

from getaway.tables.domain.evenings import pairing


def evening(people, size, rounds, seed):
    names, rng, played = [f"p{number}" for number in range(people)], Random(seed), []
    for _ in range(rounds):
        played.append(pairing.seat(names, size, [party for parties in played for party in parties], rng))
    return names, played


def meetings(played):
    parties = [sorted(filter(None, party)) for parties in played for party in parties]
    return Counter(pair for party in parties for pair in combinations(party, 2))


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_everyone_is_seated_once_and_the_fewest_bots_are_spread_over_the_tables(size):
    for people in range(1, 14):
        names, played = evening(people, size, 2, people)
        for parties in played:
            assert sorted(person for party in parties for person in party if person) == sorted(names)
            assert {len(party) for party in parties} == {size}
            bots = [party.count(None) for party in parties]
            assert sum(bots) < size
            assert max(bots) - min(bots) <= 1


@pytest.mark.parametrize(
    ("people", "size", "rounds"), [(4, 2, 3), (8, 2, 4), (7, 2, 4), (12, 2, 6), (9, 3, 2), (16, 4, 2), (200, 4, 12)]
)
def test_nobody_meets_anyone_twice_while_that_can_be_avoided(people, size, rounds):
    for seed in range(1 if people > 100 else 10):
        assert set(meetings(evening(people, size, rounds, seed)[1]).values()) == {1}


def test_repeats_that_cannot_be_avoided_are_spread():
    for seed in range(5):
        assert set(meetings(evening(4, 2, 6, seed)[1]).values()) == {2}


def test_the_bot_and_the_seats_go_round():
    for seed in range(10):
        _, played = evening(7, 2, 4, seed)
        with_bot = [person for parties in played for party in parties if None in party for person in party if person]
        assert len(set(with_bot)) == 4
    _, played = evening(2, 2, 4, 0)
    assert Counter(parties[0][0] for parties in played) == {"p0": 2, "p1": 2}
