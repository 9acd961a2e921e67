"""The bots, the coach and the terminal under house rules."""

from dataclasses import replace
from random import Random

import pytest

import getaway
from getaway.jailbreak.bots import weights
from getaway.jailbreak.bots.expert import Expert
from getaway.jailbreak.presentation.terminal import dialogue
from getaway.jailbreak.rules.sets import short_set
from getaway.registry import GAMES


def largest_hand(cards):
    """The police of three hold these twelve cards, and are to move."""
    game = getaway.new("jailbreak", 3, manual=True, house_rules={"hand": 6})
    others = ["14-26-35"] * 3 + ["14-25-36"] * 4 + ["16-25-34"] * 3 + ["12-36-45"] * 2
    for seat, hand in enumerate((others[:6], cards, others[6:]), 1):
        game.play(f"deal {seat} {' '.join(hand)}")
    game.play("1 lay 14-26-35 1,0")
    return game.view(2)


def test_the_expert_and_the_coach_find_the_best_of_twelve_cards():
    plain = ["12-35-46"] * 3 + ["15-26-34"] * 3 + ["13-25-46"] * 2 + ["123456", "126-345", "126-345"]
    view = largest_hand([*plain, "14s-26s-35s"])
    ranked = Expert(20_000).rank(view, Random(0))
    assert any(move.face == "14s-26s-35s" for move, _ in ranked)
    coach = GAMES["jailbreak"].coach(0.1)
    (move,), value = coach.options(view, 1)[0]
    assert move in view.legal_moves
    assert 3 < value <= 6


def test_twelve_cards_fit_the_terminal_and_none_has_the_letter_that_quits():
    cards = ["12-35-46", "15-26-34", "13-25-46", "15-24-36", "12-34-56", "13-24-56", "1246-35", "126-35-4"]
    view = largest_hand([*cards, "146-2-35", "124-35-6", "14-26s-35", "14-2356"])
    asked = dialogue.question(view, ["A", "B", "C"], "en").aid.plain
    assert "[r]" in asked
    assert "[q]" not in asked
    assert max(map(len, (asked + "\n" + str(view)).splitlines())) <= 80


@pytest.mark.parametrize("margin", [0, 1])
def test_only_without_a_margin_does_a_figure_escape_from_its_door(margin):
    narrow = GAMES["jailbreak"].read_set(short_set().to_data() | {"width": 3, "cards": {"14-26-35": 6}})
    game = getaway.new("jailbreak", seed=0, set=narrow, house_rules={"margin": margin})
    game.play("1 lay 14-26-35 1,0")
    assert ("2 lay 14-26-35 2,0" in game.legal_moves) == (margin == 0)
    if margin == 0:
        game.play("2 lay 14-26-35 2,0")
        assert game.state.summary()["figures"][4:] == ["escaped"] * 2


def test_trained_weights_serve_house_rules_unless_these_have_their_own(tmp_path, monkeypatch):
    monkeypatch.setenv("GETAWAY_DATA", str(tmp_path))
    plain, ruled = short_set(), replace(short_set(), hand=5)
    for trained in (plain, ruled):
        path = weights.own_path(trained)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(weights.SHIPPED.read_bytes())
        assert str(path) in weights.weights_for(ruled).method
    assert str(weights.own_path(plain)) in weights.weights_for(plain).method
