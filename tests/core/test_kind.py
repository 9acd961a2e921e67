"""The typed list of a game's parts."""

import pickle
from dataclasses import MISSING, fields

import pytest
from pydantic import TypeAdapter

from getaway.core.protocol import GameKind
from getaway.registry import GAMES
from tests.playing import random_game


def test_no_part_has_a_default():
    assert all(field.default is field.default_factory is MISSING for field in fields(GameKind))


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_a_kind_is_pickled_by_its_name(kind):
    assert pickle.loads(pickle.dumps(kind)) is kind


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_scenes_and_events_are_exactly_what_their_types_say(kind):
    scenes, events = TypeAdapter(kind.scene_type), TypeAdapter(list[kind.event_type])
    game = random_game(kind.name, 2, seed=1)
    for before, move, after in zip(game.states, game.moves, game.states[1:], strict=False):
        for adapter, message in ((scenes, kind.scene(after, [1, 2])), (events, kind.events(before, move, after))):
            assert adapter.validate_python(message, strict=True) == message


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_a_game_has_the_bots_and_the_table_that_shared_code_counts_on(kind):
    usual = ["random", "easy", "normal", "expert"]
    assert [name for name in kind.bots if name in usual] == usual
    assert {"expert"} <= set(kind.compiled_bots) <= set(kind.bots) - {"random", "easy", "normal"}
    assert {2} <= set(kind.players) <= {1, 2, 3, 4}
    for players in kind.players:
        assert len(kind.roles(players)) == players
        for rounds in kind.match_lengths(players):
            assert kind.start(kind.standard_set(), players, rounds).players == players
