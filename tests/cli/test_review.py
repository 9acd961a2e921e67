import json

import pytest

from tests.cli.running import complaint, run
from tests.coach.playing import manual


@pytest.fixture
def lost(tmp_path):
    """Bad play, with a name that would steer a terminal."""
    moves = ("1 throw RRGGBBYYWW", "dice Rx Rx Gx Gx Bx Bx Y1 Y2 W1 W1", "1 keep")
    manual("safehouse", ["[red]Jörg\x1b[2J{0}"], *moves, difficulty="master").save(tmp_path / "lost.json")
    return tmp_path / "lost.json"


def test_json_is_one_line_a_file_and_adds_up(lost, tmp_path):
    manual("jailbreak", 2).save(tmp_path / "new.json")
    status, out, err = run("review", lost, tmp_path / "new.json", "--json")
    dice, cards = map(json.loads, out.splitlines())
    assert (status, err, dice["result"], dice["key"][0], cards["over"]) == (0, "", 0, 2, False)
    assert dice["start"] + dice["luck"] - dice["error"] == pytest.approx(0)


def test_a_person_is_shown_the_mistake_and_the_better_move(lost):
    out = run("review", lost).out
    assert "Move 3, [red]Jörg\\x1b[2J{0}: cost" in out
    assert "The pursuer then catches you." in " ".join(out.split())
    assert max(len(line) for line in out.splitlines() if line.startswith(" ")) < 80
    assert ": A loss " in out
    assert "Next time  Spend a help field on three pursuers" in out
    assert "result 0.0%" not in out
    assert "result 0.0%" in run("review", lost, "--details").out
    assert "there is no seat 2" in complaint("review", lost, "--seat", "2")


def test_a_bad_file_gets_one_line(tmp_path):
    assert "missing.json: the file cannot be read" in complaint("review", tmp_path / "missing.json")
