import io
import json
import sys
from pathlib import Path
from unittest import mock

import pytest

import getaway
from tests.cli.running import complaint, run


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GETAWAY_DATA", str(tmp_path / "data"))


def said(*arguments, typing=""):
    with mock.patch.object(sys, "stdin", io.StringIO(typing)):
        status, out, err = run(*arguments)
    assert (status, err) == (0, "")
    return " ".join(out.split())


def test_a_game_keeps_its_house_rules_and_names_them():
    rules = ["--rule", "Reuse-Whites", "--rule", "head_starts = 0, 3", "--rule", "safe_orders_count=no"]
    out = said("play", "safehouse", "--preset", "short", *rules, "--save", "game.json", typing="help\n")
    title = "short with reuse_whites=true, safe_orders_count=false, head_starts=0,3,0,0"
    assert f"Safehouse ({title})" in out
    assert "A white die is not used up" in out
    assert getaway.load("game.json").state.positions == (7, 10)
    assert f"set {title}" in said("replay", "game.json")
    assert "is for a new game" in complaint("play", "safehouse", "--resume", "game.json", "--rule", "reuse_whites")
    assert "right at the border" in said("play", "jailbreak", "--rule", "margin=0", typing="help\n")


def test_export_and_check_carry_them_and_check_tells_every_mistake():
    said("sets", "export", "jailbreak", "--preset", "four-cards", "--rule", "hand=5", "-o", "mine.toml")
    assert said("sets", "check", "mine.toml").endswith("8 by 7, hand=5, margin=3")
    path = Path("mine.toml")
    path.write_text(
        path.read_text("utf-8").replace("hand = 5", "hand = 7").replace("length = 7", "length = 6"), "utf-8"
    )
    status, _, err = run("sets", "check", path)
    assert (status, [line.split(": ")[1] for line in err.splitlines()]) == (2, ["mine.toml"] * 3)


def test_a_hint_says_when_its_odds_are_rough():
    for margin in (1, 2):
        getaway.new("jailbreak", seed=1, preset="short", house_rules={"margin": margin}).save("game.json")
        assert ("the odds are only rough" in said("hint", "game.json")) == (margin == 2)


def test_the_list_names_every_rule_and_preset():
    out = said("sets", "rules")
    assert all(word in out for word in ("head_starts=0,0,0,0", "margin=1", "1 to 6", "four-cards"))


@pytest.mark.parametrize(
    ("game", "sweep", "rules"),
    [
        ("safehouse", "reuse_whites=false,true", [None, {"reuse_whites": True}]),
        ("safehouse", "head_starts.2=0,4", [None, {"head_starts": [0, 4, 0, 0]}]),
        ("jailbreak", "margin=0..2", [{"margin": 0}, None, {"margin": 2}]),
    ],
)
def test_the_lab_sweeps_them(game, sweep, rules):
    options = ["--preset", "short", "--bots", "easy", "--games", 2, "--workers", 1, "--json", "--sweep", sweep]
    lines = run("simulate", game, *options).out.splitlines()
    assert [json.loads(line).get("house_rules") for line in lines] == rules


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate jailbreak --rule hand=seven", "'hand' must be a whole number from 1 to 6, not 'seven'"),
        ("simulate jailbreak --rule hand", "'hand' must be a whole number"),
        ("simulate jailbreak --rule hand=2 --rule hand=4", "given twice"),
        ("simulate jailbreak --rule reuse_whites", "the keys are hand, margin"),
        ("simulate jailbreak --sweep hand=5..7", "at 'hand=7'"),
        ("simulate safehouse --rule reuse_whites=maybe", "must be true or false"),
        ("simulate safehouse --rule head_starts=22 --difficulty relaxed", "at relaxed: 'head_starts' for seat 1"),
        ("print safehouse --preset four-cards -o x.pdf", "choose from as-printed, short"),
        ("train --rule hand=4", "name the game"),
    ],
)
def test_a_wrong_rule_is_explained(arguments, message):
    assert message in complaint(*arguments.split())
