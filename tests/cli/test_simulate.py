import json
import os
import signal
import subprocess
import sys
import time
from importlib.resources import files

import pytest

import getaway
from tests.cli.running import complaint, run
from tests.playing import COMMAND, in_new_process

OWN_BOTS = """
import os, pathlib, random, sys, time

class Careless:
    "Remembers, prints, and ignores the generator that it is given."
    calls = 0
    def choose(self, view, rng):
        self.calls += 1
        print("thinking")
        return str(random.choice(view.legal_moves[self.calls % 2 :] or view.legal_moves))

class Raises:
    def choose(self, view, rng):
        return 1 / 0

class Illegal:
    def choose(self, view, rng):
        return "1 throw WW"

class Forgets:
    def choose(self, view, rng):
        pass

class Meddles:
    def choose(self, view, rng):
        return view.state.legal_moves[-1]

class Exits:
    def choose(self, view, rng):
        sys.exit(0)

class Crashes:
    def choose(self, view, rng):
        os._exit(3)

class Slow:
    def choose(self, view, rng):
        pathlib.Path(f"{os.getpid()}.busy").touch()
        time.sleep(100)
"""


@pytest.fixture(autouse=True)
def folder_with_own_bots(tmp_path, monkeypatch):
    (tmp_path / "own.py").write_text(OWN_BOTS)
    (tmp_path / "broken.py").write_text("import no_such_library")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    sys.modules.pop("own", None)


def simulate(line):
    return ["simulate", *line.split()]


def records(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


@pytest.mark.parametrize("line", ["jailbreak --players 3 --bots random", "safehouse --bots own:Careless,random"])
def test_results_and_records_are_the_same_on_any_number_of_cores(line, tmp_path):
    command = f"{line} --games 9 --seed 4 --json"
    alone = run(*simulate(f"{command} --workers 1 --records alone"))
    shared = in_new_process(*simulate(f"{command} --workers 3 --records shared"))
    assert json.loads(alone.out) == json.loads(shared.stdout)
    assert records(tmp_path / "alone") == records(tmp_path / "shared")
    assert len({getaway.loads(text).moves for text in records(tmp_path / "alone").values()}) == 9


def test_the_figures_are_those_of_the_records(tmp_path):
    out = run(*simulate("jailbreak --bots random --games 12 --workers 1 --records games --json")).out
    games = [getaway.loads(text) for text in records(tmp_path / "games").values()]
    assert all(game.over for game in games)
    for own, seat in enumerate(json.loads(out)["seats"]):
        leads = [game.scores[own] - game.scores[1 - own] for game in games]
        assert seat["score"]["value"] == sum(game.scores[own] for game in games) / 12
        assert seat["difference"]["low"] < seat["difference"]["value"] == sum(leads) / 12 < seat["difference"]["high"]
        assert seat["win_rate"]["value"] == sum(lead > 0 for lead in leads) / 12
        assert seat["tie_rate"]["value"] == leads.count(0) / 12


def test_another_run_does_not_overwrite_records(tmp_path):
    for options in ("--seed 1", "--seed 2", "--seed 1 --difficulty Master", "--seed 1"):
        run(*simulate(f"safehouse --bots random --games 1 --records games {options}"))
    names = sorted(getaway.loads(text).state.set.name for text in records(tmp_path / "games").values())
    assert names == ["master", "standard", "standard"]


def test_people_get_figures_with_intervals_for_their_own_set(tmp_path):
    text = files("getaway.safehouse").joinpath("standard.toml").read_text("utf-8")
    short = text.replace("goal = 40", "goal = 200").replace("start = 16", "start = 199").replace('"standard"', '"near"')
    (tmp_path / "near.toml").write_text(short)
    out = run(*simulate("safehouse --players 1 --bots random --games 4 --workers 1 --set near.toml")).out
    assert "set near" in out
    assert "Won 4 of 4 games: 100.0% (51.0% to 100.0%)" in out
    table = run(*simulate("jailbreak --players 4 --bots random --games 1")).out
    assert table.splitlines()[2].split() == ["seat", "bot", "score", "difference", "wins", "ties"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("chess", "not a game"),
        ("jailbreak --players 1", "2 to 4 players"),
        ("safehouse --players 3 --bots random,random", "2 bots for 3 players"),
        ("jailbreak --difficulty hard", "it has none"),
        ("safehouse --bots clever", "choose from random, easy, normal, expert"),
        ("safehouse --bots own.py:Raises", "my_bot:MyBot"),
        ("safehouse --bots nowhere:Bot", "no module nowhere"),
        ("safehouse --bots own:Nothing", "has no attribute 'Nothing'"),
        ("safehouse --bots broken:Bot", "No module named 'no_such_library' (*broken.py, line 1"),
        ("safehouse --bots own:Raises", "game 1, move 1: bot own:Raises in seat 1 raised ZeroDiv*own.py, line 14, in"),
        ("safehouse --bots own:Illegal", "chose '1 throw WW': a throw needs at least one coloured die"),
        ("safehouse --bots own:Forgets", "None is not a move"),
        ("safehouse --bots own:Meddles", "only for its own seat"),
        ("safehouse --bots own:Exits", "raised SystemExit"),
        ("safehouse --bots random --records own.py", "own.py is a file, not a folder*--records"),
        ("safehouse --set gone.toml", "gone.toml"),
    ],
)
def test_mistakes_are_explained_in_one_line(line, message):
    said = complaint(*simulate(f"{line} --workers 1"))
    assert all(part in said for part in message.split("*")), said


def test_a_failure_in_a_worker_names_the_first_game_and_leaves_its_record(tmp_path):
    ran = in_new_process(*simulate("jailbreak --bots random,own:Raises --workers 2 --records games"))
    assert (ran.returncode, len(ran.stderr.splitlines())) == (2, 1)
    assert b"game 1, move " in ran.stderr
    (text,) = records(tmp_path / "games").values()
    assert getaway.loads(text).to_move == (2,)


def test_a_crashed_worker_is_reported():
    ran = in_new_process(*simulate("safehouse --bots own:Crashes --workers 2"))
    assert (ran.returncode, ran.stderr) == (2, b"getaway: a worker process died: a bot crashed it, or memory ran out\n")


@pytest.mark.parametrize("interrupted", [True, False])
def test_no_worker_outlives_ctrl_c_or_a_kill(interrupted, tmp_path):
    command = [*COMMAND, *simulate("safehouse --bots own:Slow --workers 2")]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        while len(list(tmp_path.glob("*.busy"))) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        if interrupted:
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        _, err = process.communicate(timeout=50)  # The pipe closes only when every worker has gone.
    assert (process.returncode, err) == (130, b"") if interrupted else process.returncode == -signal.SIGKILL
