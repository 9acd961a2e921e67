import pytest

import getaway
from getaway.registry import GAMES

KIND = GAMES["safehouse"]
LONG = {"rule": "rising", "fields": "R", "steps": 99}


def read(**changes):
    return KIND.read_set(KIND.standard_set().to_data() | changes)


def sheets(**changes):
    return {"sheets": {name: [LONG] for name in "SAFE"} | changes}


def order(**changes):
    return sheets(A=[LONG, LONG, LONG | changes])


@pytest.mark.parametrize(
    "changes",
    [
        {"pursuer": 14},
        {"start": 39},
        {"start": 199, "goal": 200},
        {"ignores": 0, "rerolls": 9, "chameleons": [0, 9, 0, 9]},
        sheets(S=[LONG] * 12, E=[LONG | {"steps": 24}]),
        order(fields="RGBYRGBYRG", steps=1),
        order(rule="equal", fields="6R6"),
        order(rule="strict", fields="6R"),
    ],
)
def test_sets_at_the_limits_are_valid(changes):
    assert read(**changes).to_data().items() >= changes.items()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pursuer": -1}, "'pursuer' must be"),
        ({"pursuer": 15}, "at least 2 ahead"),
        ({"start": 40}, "must be ahead of 'start'"),
        ({"goal": 201}, "'goal' must be"),
        ({"ignores": 10}, "from 0 to 9"),
        ({"rerolls": True}, "whole number"),
        ({"rerolls": "1"}, "whole number"),
        ({"chameleons": [1, 1, 2]}, "four numbers"),
        ({"chameleons": [1, 1, 2, 10]}, "from 0 to 9"),
        ({"gaol": 40}, "did you mean 'goal'"),
        ({"game": "jailbreak"}, "not for safehouse"),
        ({"sheets": {"S": [LONG]}}, "sheet A is missing"),
        (sheets(X=[LONG]), "unknown key"),
        (sheets(F=[]), "sheet F: .* 1 to 12 orders"),
        (sheets(F=[LONG] * 13), "1 to 12 orders"),
        (sheets(E=[LONG | {"steps": 23}]), "sheet E: its orders give 23 steps"),
        (order(fields="RP"), "sheet A, order 3: 'P' is not a colour"),
        (order(fields="RW"), "'W' is not a colour"),
        (order(fields=""), "1 to 10 fields"),
        (order(fields="R" * 11), "1 to 10 fields"),
        (order(fields="66"), "must be empty"),
        (order(rule="strict", fields="6R6"), "two printed sixes"),
        (order(rule="falling"), "not a rule"),
        (order(steps=0), "from 1 to 99"),
        (order(steps=100), "from 1 to 99"),
    ],
)
def test_a_mistake_is_named_with_its_place(changes, message):
    with pytest.raises(getaway.InvalidSet, match=message):
        read(**changes)
