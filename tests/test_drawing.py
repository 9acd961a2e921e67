"""Positions draw themselves in a notebook."""

from dataclasses import replace
from random import Random
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings

import getaway
from getaway.registry import GAMES
from tests.strategies import jailbreak_sets, safehouse_sets


def texts(svg):
    root = fromstring(svg)
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    return " ".join(root.itertext())


@pytest.mark.parametrize("name", GAMES)
def test_a_game_shows_its_players_names_as_text(name):
    game = getaway.new(name, ["<script>&", "B\x00en\uffff\ud83d"], seed=1)
    assert "<script>&" in texts(game._repr_svg_())
    assert "Player 1" in texts(game.state._repr_svg_())


@settings(max_examples=10)
@given(safehouse_sets() | jailbreak_sets())
def test_positions_of_any_set_can_be_drawn_to_the_end(game_set):
    game, rng = getaway.new(game_set.to_data()["game"], 3, set=game_set, seed=1), Random(1)
    while not game.over and len(game.moves) < 60:
        game.play(rng.choice(game.legal_moves))
    for state in (*game.states[::12], game.state):
        assert str(state).partition("\n")[0] in texts(state.view(2)._repr_svg_())


def test_only_a_seats_own_view_shows_its_hand():
    game = getaway.new("jailbreak", 2, seed=1)
    state = game.state
    swapped = replace(state, hands=(state.hands[0], ("123456",) * 3))
    assert swapped._repr_svg_() == state._repr_svg_() == game._repr_svg_()
    assert swapped.view(1)._repr_svg_() == state.view(1)._repr_svg_()
    assert all(face in texts(state.view(2)._repr_svg_()) for face in state.hands[1])
    assert not any(face in state._repr_svg_() for hand in state.hands for face in hand)


def test_a_written_number_and_a_laid_card_change_the_picture():
    game = getaway.new("safehouse", 1, manual=True)
    for move in ("1 throw RRW", "dice R5 R5 W3", "1 keep"):
        game.play(move)
    before = texts(game._repr_svg_()).split().count("13")
    game.play("1 write R+W3 1.1")
    assert texts(game._repr_svg_()).split().count("13") == before + 1

    game = getaway.new("jailbreak", 2, seed=1)
    game.play(game.legal_moves[0])
    assert game._repr_svg_().count("<svg") == 2
