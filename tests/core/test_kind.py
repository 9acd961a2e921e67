"""The typed list of a game's parts."""

import os
import pickle
import subprocess
import sys
from dataclasses import MISSING, fields
from pathlib import Path

import pytest
from pydantic import TypeAdapter

import getaway
from getaway.core.protocol import GameKind
from getaway.registry import GAMES
from tests.playing import random_game


def test_mypy_names_a_part_that_is_left_out_and_one_that_does_not_fit(tmp_path):
    source = Path(getaway.safehouse.__file__).read_text(encoding="utf-8")
    (tmp_path / "newcomer.py").write_text(
        source.replace("    lesson=_lesson,\n", "").replace("set_files=sets", "set_files=moves"), encoding="utf-8"
    )
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", tmp_path / "newcomer.py"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"MYPYPATH": "src"},
        capture_output=True,
        text=True,
    )
    assert 'Missing named argument "lesson"' in checked.stdout
    assert 'Argument "set_files" to "GameKind" has incompatible type' in checked.stdout
    assert "Found 2 errors in 1 file" in checked.stdout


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
