import json
import subprocess
from importlib.metadata import version

import pytest

import getaway
from tests.cli.running import complaint, run
from tests.playing import COMMAND, EXAMPLES, RECORDS, example, in_new_process, random_game


def expected_steps(record):
    return [json.loads(line) for line in record.with_suffix(".steps.jsonl").read_text().splitlines()]


def counted(summary):
    moves = summary.pop("legal")
    assert len(moves) == len(set(moves))
    return summary | {"legal_count": len(moves)}


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_each_example_replays_to_its_summaries_and_is_written_back_as_it_was(record):
    status, out, err = run("replay", "--json", "--steps", record)
    assert (status, err) == (0, "")
    assert [counted(json.loads(line)) for line in out.splitlines()] == expected_steps(record)
    assert json.loads(getaway.load(record).dumps()) == example(record.stem)


def test_json_gives_one_line_a_file():
    lines = in_new_process("replay", "--json", *RECORDS).stdout.splitlines()
    assert len(lines) == 16
    assert [counted(json.loads(line)) for line in lines] == [expected_steps(record)[-1] for record in RECORDS]


def test_people_see_every_move_and_how_each_round_ended():
    name = "jailbreak-2-players-4-rounds"
    out = run("replay", EXAMPLES / f"{name}.json").out
    for number, move in enumerate(example(name)["moves"], 1):
        assert f"{number}. {move}" in out
    stopped = expected_steps(EXAMPLES / f"{name}.json")[-1]["stopped"]
    for number, count in enumerate(stopped[:-1], 1):
        assert f"Round {number} of 4: the round is over, with {count} stopped" in out
    assert out.count("JAIL") == 4


def test_steps_shows_people_each_position(tmp_path):
    random_game("safehouse", moves=3).save(tmp_path / "game.json")
    assert run("replay", "--steps", tmp_path / "game.json").out.count("Pursuer") == 1 + len(
        getaway.load(tmp_path / "game.json").moves
    )


def test_an_illegal_move_is_named_with_its_file_number_text_and_rule(tmp_path):
    path = tmp_path / "typed.json"
    path.write_text(json.dumps({"format": 1, "game": "safehouse", "players": ["Ada"], "moves": ["1 throw WW"]}))
    assert (
        complaint("replay", path) == f"getaway: {path}: move 1, '1 throw WW': a throw needs at least one coloured die\n"
    )


def test_a_bad_file_ends_the_run_after_the_good_ones_before_it(tmp_path):
    status, out, err = run("replay", "--json", RECORDS[0], tmp_path / "gone\x1b[2J\n.json", RECORDS[1])
    assert (status, len(out.splitlines()), len(err.splitlines())) == (2, 1, 1)
    assert "gone\\x1b[2J\\n.json" in err


@pytest.mark.parametrize("name", ["safehouse", "jailbreak"])
def test_names_stay_text(name, tmp_path):
    record = json.loads(getaway.new(name, ["[red]:smile:{0}[/x]", "\x1b[2J\x9b\u202e\n", "W" * 9000, ""]).dumps())
    record["set"]["name"] = "\x1b]0;title\a"
    (tmp_path / "game.json").write_text(json.dumps(record))
    out = run("replay", tmp_path / "game.json").out
    assert "[red]:smile:{0}[/x]" in out
    assert "\\x1b[2J\\x9b\\u202e" in out
    assert "W" * 30 not in out
    assert out.replace("\n", "").isprintable()


@pytest.mark.parametrize(("encoding", "name"), [("ascii", "J?rgen ?"), ("cp1252", "Jürgen ?")])
def test_an_old_console_gets_a_plain_picture(encoding, name, tmp_path):
    getaway.new("jailbreak", ["Jürgen 🎲", "Ada"]).save(tmp_path / "game.json")
    ran = in_new_process("replay", tmp_path / "game.json", PYTHONIOENCODING=encoding)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert name in ran.stdout.decode(encoding)
    assert b"|JAIL |" in ran.stdout


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_ends_the_command_quietly(options):
    command = [*COMMAND, "replay", *options, RECORDS[0]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_version():
    assert run("--version") == (0, f"getaway {version('getaway')}\n", "")
