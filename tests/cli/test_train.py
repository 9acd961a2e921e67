"""The command's own part. Each game's tests cover its training."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from getaway.registry import GAMES
from tests.cli.running import complaint, run

calls = []


def trainer(game_set, *, seed, effort=1.0, output=None, progress):
    calls.append((game_set.to_data()["game"], game_set.name, seed, effort, output))
    progress(0.5, "half way")
    return output or Path("usual.npz")


@pytest.fixture(autouse=True)
def recorded_training(monkeypatch, tmp_path):
    calls.clear()
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text('game = "jailbreak"\nname = "mine"\nwidth = 3\nlength = 3\ncards = {123456 = 4}')
    for name, kind in GAMES.items():
        monkeypatch.setitem(GAMES, name, replace(kind, trainer=lambda: SimpleNamespace(train=trainer)))


def test_without_a_game_or_a_set_both_games_are_trained_with_progress_shown():
    status, out, err = run("train")
    assert calls == [("safehouse", "standard", 0, 1.0, None), ("jailbreak", "standard", 0, 1.0, None)]
    assert (status, out.count("usual.npz"), err.count("50% half way")) == (0, 2, 2)


def test_a_set_names_its_game():
    run("train", "--set", "mine.toml", "--seed", 3, "--effort", 0.1, "--output", "new/mine.npz")
    assert calls == [("jailbreak", "mine", 3, 0.1, Path("new/mine.npz"))]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("safehouse --set mine.toml", "not for safehouse"),
        ("--output both.npz", "name the game"),
        ("safehouse --output .", "a folder"),
        ("safehouse --output mine.toml/weights.npz", "cannot be written"),
        ("--effort 0", "above 0"),
        ("--effort nan", "above 0"),
    ],
)
def test_mistakes_are_refused_before_any_training(line, message):
    assert message in complaint("train", *line.split())
    assert not calls
