from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from getaway.jailbreak.rules.cards import kinds_of_road
from getaway.jailbreak.rules.sets import fit, standard_set
from getaway.registry import GAMES
from tests.strategies import jailbreak_sets


@given(st.just(standard_set()) | jailbreak_sets(), st.integers(3, 8), st.integers(3, 7))
def test_a_thinned_deck_fills_its_town_and_keeps_its_mix(game_set, width, length):
    fitted, room = (
        fit(game_set.without_house_rules().to_data() | {"width": width, "length": length}),
        width * length - 1,
    )
    if len(game_set.deck) <= room:
        assert fitted is None
        return
    deck = GAMES["jailbreak"].read_set(fitted).deck
    assert len(deck) == room
    assert Counter(deck) <= Counter(game_set.deck)
    kinds = Counter(map(kinds_of_road, deck))
    for kind, count in Counter(map(kinds_of_road, game_set.deck)).items():
        assert abs(kinds[kind] - count * room / len(game_set.deck)) < 1


def test_nothing_is_offered_for_a_town_or_a_deck_that_cannot_be_read():
    small = standard_set().to_data() | {"width": 3}
    assert [fit(small | change) for change in ({"length": "x"}, {"cards": {"17": 99}}, {"cards": 3})] == [None] * 3
