"""The page holds no rules, so its previews are only as right as the scene."""

import pytest

from getaway.core.bots import RandomBot
from getaway.jailbreak.bots.simple import Easy
from getaway.jailbreak.presentation.events import events
from getaway.jailbreak.presentation.scene import route_data, scene
from getaway.jailbreak.rules.sets import JailbreakSet, standard_set
from tests.jailbreak.test_bots import positions

CRAMPED = JailbreakSet("cramped", 4, 4, standard_set().cards)


@pytest.mark.parametrize(("game_set", "bot"), [(standard_set(), Easy()), (CRAMPED, RandomBot())])
def test_the_preview_of_each_lay_is_what_then_happens(game_set, bot):
    endings = set()
    for state in (state for seed in range(3) for state in positions([bot] * 2, seed, game_set)):
        previews = scene(state, state.to_move)["lays"]
        for move in () if state.town.waiting else state.legal_moves:
            after = state.play(move)
            lay, *others = events(state, move, after)
            runs = [event for event in others if event.pop("type") == "run"]
            assert [run.pop("seat") for run in runs] == [move.seat] * len(runs)
            assert lay["waiting"] == after.town.waiting
            choices = [route_data(route) for figure in after.town.waiting for route in after.town.routes(figure)]
            preview = previews.pop(str(move).partition(" lay ")[2], {"runs": [], "choices": []})
            assert preview == {"runs": runs, "choices": choices}
            endings |= {route["ending"] for route in runs + choices}
        assert previews == {}
    assert endings >= {"meeting", "stop", "escape", "stands"}
