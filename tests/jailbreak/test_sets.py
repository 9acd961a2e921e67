import sys

import pytest

import getaway
from getaway.jailbreak.rules.cards import parse_face
from getaway.registry import GAMES

KIND = GAMES["jailbreak"]


def read(**changes):
    return KIND.read_set(KIND.standard_set().to_data() | changes)


@pytest.mark.parametrize(
    "changes",
    [
        {"width": 3, "length": 3, "cards": {"123456": 8}},
        {"width": 15, "length": 15, "cards": {"123456": 224}},
        {"cards": {"1s-2s-3456s": 1}},
    ],
)
def test_sets_at_the_limits_are_valid(changes):
    assert read(**changes).to_data().items() >= changes.items()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"width": 2}, "from 3 to 15"),
        ({"length": 16}, "from 3 to 15"),
        ({"lenght": 7}, "did you mean 'length'"),
        ({"cards": {}}, "1 to 55 cards, not 0"),
        ({"cards": {"123456": 55, "14-26-35": 1}}, "1 to 55 cards, not 56"),
        ({"cards": {"123456": 0}}, "the count of '123456'"),
        ({"cards": {"14-26": 1}}, "exactly once"),
        ({"cards": {"14-26-35-1": 1}}, "exactly once"),
        ({"cards": {"14-26-37": 1}}, "is not a card"),
        ({"cards": {"12-34-56": 1, "16-23-45": 1}}, "the same card"),
        ({"cards": {"12-34-56": 1, "21-34-56": 1}}, "the same card"),
        ({"cards": ["123456"]}, "keys with values"),
    ],
)
def test_a_mistake_is_named_with_its_place(changes, message):
    with pytest.raises(getaway.InvalidSet, match=message):
        read(**changes)


def test_the_long_spelling_of_a_card_is_not_kept():
    spelling = "14-26" + " " * 100_000 + "-35"
    held = sys.getrefcount(spelling)
    assert parse_face(spelling) == "14-26-35"
    assert sys.getrefcount(spelling) == held
