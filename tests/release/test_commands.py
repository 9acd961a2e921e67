"""A script written against a release finds its commands, and they open what the release stored."""

import json
import shutil
from random import Random

import pytest

import getaway
from tests.cli.running import run
from tests.release import commands
from tests.release.releases import GAMES, assert_kept, assert_none, changes, each_release, read

pytestmark = each_release


def broken_lines(name, released, now):
    for flag, old in released["flags"].items():
        new = now["flags"].get(flag)
        if not new or (new["required"] and not old["required"]):
            yield f"getaway {name}: {flag} is gone, or now needed"
        elif "default" in old:
            yield from changes(old["default"], new.get("default"), f"getaway {name}: the default of {flag}")
    for flag in now["flags"].keys() - released["flags"].keys():
        if now["flags"][flag]["required"]:
            yield f"getaway {name} now needs {flag}"
    for place, new in enumerate(now["arguments"]):
        old = released["arguments"][place] if place < len(released["arguments"]) else "[]"
        if (old.startswith("[") and not new.startswith("[")) or ("..." in old and "..." not in new):
            yield f"getaway {name}: {old} has become {new}"
    if len(now["arguments"]) < len(released["arguments"]):
        yield f"getaway {name} takes fewer arguments"


def test_every_command_line_that_fitted_still_does(release):
    released = read(release, "commands.json").items()
    assert_none(fault for name, old in released for fault in broken_lines(name, old, commands.describe_command(name)))


def test_json_output_keeps_its_fields_and_values(release, monkeypatch):
    monkeypatch.chdir(release)
    released = read(release, "printed.json")
    assert_kept(released, {line: list(map(json.loads, run(*line.split()).out.splitlines())) for line in released})


def test_a_bot_of_ones_own_is_found_by_module_and_class(release, tmp_path):
    (tmp_path / "mine.py").write_text(
        "class First:\n    def choose(self, view, rng):\n        return view.legal_moves[0]\n"
    )
    options = ["--set", release / "sets" / "jailbreak-own.toml", "--games", 1, "--workers", 1, "--json"]
    printed = commands.getaway(
        "simulate", "jailbreak", "--bots", "mine:First,easy", *options, data=tmp_path, cwd=tmp_path
    )
    assert [seat["bot"] for seat in json.loads(printed)["seats"]] == ["mine:First", "easy"]


def test_a_terminal_save_goes_on_with_its_seed_and_its_bot(release, tmp_path):
    saves = shutil.copytree(release / "terminal", tmp_path / "terminal")
    for name, facts in read(release, "terminal.json").items():
        # The person's own moves, and the bot's throws, which people decide.
        typed = "".join(f"{move}\n" for move in facts["went_on"] if move.startswith(("1 ", "2 throw", "2 keep")))
        commands.getaway("play", facts["game"], "--continue", typed=typed, data=tmp_path)
        game = getaway.load(saves / name)
        assert list(map(str, game.moves)) == facts["saved"] + facts["went_on"]
        assert game.players[0] == "Jörg"


@pytest.mark.parametrize("game", GAMES)
def test_the_expert_plays_with_trained_weights(release, game, tmp_path, monkeypatch):
    match = getaway.new(game, 2, seed=1, set=getaway.load_set(release / "sets" / f"{game}-own.toml"))

    def opinion(data):
        monkeypatch.setenv("GETAWAY_DATA", str(data))
        ranked = getaway.bot(game, "expert").rank(match.view(1), Random(1))
        return {str(each.move): each.value for each in ranked}

    shutil.copytree(release / "weights", tmp_path / "trained" / "weights")
    untrained, trained = opinion(tmp_path / "untrained"), opinion(tmp_path / "trained")
    # Weights that cannot be found or read are passed over, and the two would then agree.
    assert trained != untrained
    expert, rng = getaway.bot(game, "expert"), Random(1)
    for _ in range(4):
        match.play(expert.choose(match.view(match.to_move[0]), rng))
