"""`getaway play`, as someone at the keyboard meets it."""

import io
import json
import locale
import os
import pty
import re
import select
import signal
import subprocess
import sys
from pathlib import Path
from random import Random
from unittest import mock

import pytest

import getaway
from getaway.cli.playing.voice import Voice
from getaway.registry import GAMES
from getaway.texts import LANGUAGES
from tests.cli.running import complaint, run

WRITING = ["1 throw RGW", "dice R4 G3 W2", "1 keep"]
HANDS = ["deal 1 14-26s-35 12-34-56 123456", "deal 2 1245-36 14-23-56 14-23-56"]


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GETAWAY_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setattr(locale, "getlocale", lambda: ("en_GB", "UTF-8"))


def play(*arguments, typing=()):
    with mock.patch.object(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typing))):
        status, out, err = run("play", *arguments)
    assert (status, err) == (0, "")
    return out


def write_record(name, moves, **keys):
    record = {"format": 1, "game": name, "players": ["Ada", "Ben"], "moves": moves, "bots": [None, "normal"], "seed": 1}
    Path("game.json").write_text(json.dumps(record | keys))


def go_on(name, moves, *typing, **keys):
    """What is printed, on one line, and the moves that are added."""
    write_record(name, moves, **keys)
    out = play(name, "--resume", "game.json", typing=typing)
    return " ".join(out.split()), saved()["moves"][len(moves) :]


def saved():
    return json.loads(Path("game.json").read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("safehouse", ["--players", 1]),
        ("safehouse", ["--names", "Ada,Ben", "--bots", "easy,normal", "--difficulty", "hard"]),
        ("jailbreak", ["--bots", "easy,human"]),
        ("jailbreak", ["--names", "Ada,Ben", "--bots", "random"]),
    ],
)
def test_a_game_is_played_to_its_end_within_80_columns(name, options):
    rng = Random(1)
    typing = [line for _ in range(300) for line in ("y", "moves", str(rng.choice([1, 1, 2, 3, 5, 8])))]
    out = play(name, *options, "--seed", 2, "--save", "game.json", typing=typing)
    assert getaway.load("game.json").over
    assert out.endswith("getaway review game.json\n")
    assert max(map(len, out.splitlines())) < 80
    assert "\x1b" not in out


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", GAMES)
def test_every_legal_move_can_be_typed_as_it_is_listed_and_is_described(name, language):
    game, rng, dialogue = getaway.new(name, 3, seed=4), Random(4), GAMES[name].dialogue()
    voice = Voice(GAMES[name], language)
    assert max(map(len, f"{dialogue.help_text(game.view(None), language)}\n{voice.t('commands')}".splitlines())) < 80
    while not game.over:
        view = game.view(game.to_move[0])
        for move in rng.sample(view.legal_moves, min(12, len(view.legal_moves))):
            assert dialogue.read(view, voice.understood(voice.spelled([move])), language) == move
            assert dialogue.describe(view, move, language) or "throw" in str(move)
        game.play(move)


@pytest.mark.parametrize(
    ("name", "before", "typed", "move"),
    [
        ("safehouse", [], ["W r R"], "1 throw RRW"),
        ("safehouse", [], ["all"], "1 throw RRGGBBYYWW"),
        ("safehouse", [], ["\ufeff1 throw B"], "1 throw B"),
        ("safehouse", WRITING[:2], [""], "1 keep"),
        ("safehouse", WRITING[:2], ["reroll w2r4"], "1 reroll R4 W2"),
        ("safehouse", WRITING, ["1.2"], "1 write G 1.2"),
        ("safehouse", WRITING, ["R4+2 1,1"], "1 write R+W2 1.1"),
        ("safehouse", WRITING, ["r1.2c"], "1 write R 1.2 chameleon"),
        ("safehouse", WRITING, ["g 5", "2"], "1 write G 5.5"),
        ("safehouse", WRITING, ["d"], "1 done"),
        ("safehouse", [*WRITING, "1 done", "2 done"], ["r"], "1 recall"),
        ("safehouse", WRITING[:2], ["b"], "1 keep"),
        ("safehouse", [*WRITING, "1 done", "2 done"], ["z"], "1 recall"),
        ("safehouse", [*WRITING, "1 done", "2 done"], ["w"], "1 continue"),
        ("safehouse", [], ["b"], "1 throw B"),
        ("jailbreak", HANDS, ["B -1, 0"], "1 lay 16-23-45 -1,0"),
        ("jailbreak", HANDS, ["65-43-21 0 1"], "1 lay 12-34-56 0,1"),
        ("jailbreak", HANDS, ["1,0", "2"], "1 lay 16-23-45 1,0"),
    ],
)
def test_short_input(name, before, typed, move):
    assert go_on(name, before, *typed)[1][0] == move


@pytest.mark.parametrize(
    ("name", "before", "typed", "reason"),
    [
        ("safehouse", [], "rrr", "only dice outside the lid"),
        ("safehouse", [], "dice R5", "is no move here"),
        ("safehouse", [], "7", "there is no choice 7"),
        ("safehouse", [], "9" * 5000, "is no move here"),
        ("safehouse", [], "\x1b[2J", "\\x1b[2j"),
        ("safehouse", WRITING[:2], "r4", "is no move here"),
        ("safehouse", WRITING, "r 1.2", "needs a chameleon"),
        ("safehouse", WRITING, "1.3", "no blue die shows a number"),
        ("safehouse", WRITING, "r6 1.1", "the red sum is 4"),
        ("safehouse", WRITING, "9.1", "has no field 9.1"),
        ("safehouse", WRITING, "1.3 c", "say which sum"),
        ("safehouse", WRITING, "y", "fits no field"),
        ("safehouse", WRITING, "2 done", "this is the move of seat 1"),
        ("jailbreak", HANDS, "z 1,0", "you have no card z"),
        ("jailbreak", HANDS, "0,0", "a card already lies"),
        ("jailbreak", HANDS, "14-23-56", "does not hold"),
        ("jailbreak", HANDS, "run 1 0,-1:4", "a card must be laid"),
        ("jailbreak", [*HANDS, "1 lay 123456 0,1"], "a 1,0", "must run first"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(name, before, typed, reason):
    out, added = go_on(name, before, typed)
    assert (reason in out.partition("No: ")[2], added) == (True, [])
    assert "\x1b" not in out


def test_the_fields_of_the_largest_sheet_are_listed_within_80_columns():
    sheet = [{"rule": "rising", "fields": "R" * 10, "steps": 9}] * 12
    write_record(
        "safehouse", WRITING, set=GAMES["safehouse"].standard_set().to_data() | {"sheets": dict.fromkeys("SAFE", sheet)}
    )
    out = play("safehouse", "--resume", "game.json")
    assert (" 12.10\n" in out, max(map(len, out.splitlines())) < 80) == (True, True)


def test_a_list_that_is_cut_short_has_every_colour_before_any_chameleon():
    out, _ = go_on("safehouse", ["1 throw RGBYW", "dice R4 G3 B2 Y1 W2", "1 keep"], "moves")
    assert re.findall(r"\d (done|write [RGBY] )", out)[0] == "done"
    assert set(re.findall(r"write ([RGBY]) ", out)) == set("RGBY")
    assert out.index("write Y 2.1") < out.index(" chameleon ") < out.index("more; help says")


def test_forced_steps_are_played_and_the_bots_moves_are_told():
    out, added = go_on("safehouse", ["1 throw R", "dice R1", "1 keep"], "3.3")
    assert added[:2] == ["1 write R 3.3", "1 done"]
    assert "Ada writes red 1 into 3.3. Ben writes " in out
    out, added = go_on("jailbreak", HANDS, "d 1,0")
    assert (
        f"Ada lays 14-26s-35 on 1,0. #2 is stopped by the police. #3 runs to 2,0. Ben lays {added[1].split()[2]}" in out
    )


def test_people_decide_for_the_team_and_a_bot_only_proposes():
    turn = [*WRITING, "1 done", "2 done", "1 recall"]
    out, added = go_on("safehouse", turn)
    assert added == []
    assert f"Ben proposes: {go_on('safehouse', turn, '')[1][0][2:]}." in out
    assert go_on("safehouse", turn, "y")[1][0] == "2 throw Y"


def test_undo_stops_at_dice_and_cards():
    out, added = go_on("safehouse", WRITING, "1.1", "done", "undo", "undo", "undo", "undo")
    assert saved()["moves"] == WRITING[:2]
    assert out.count("Taken back") == 3
    assert "so it stands" in out
    out, added = go_on("jailbreak", HANDS, "c 0,1", "undo", "d 0,1", "undo")
    assert added[0] == "1 lay 14-26s-35 0,1"
    assert "so it stands" in out
    out, added = go_on("jailbreak", HANDS, "y", "d 0,1", "y", "undo", bots=None)
    assert added == ["1 lay 14-26s-35 0,1"]


def test_a_hint_can_be_played_by_its_number_and_is_noted():
    out, added = go_on("safehouse", WRITING, "hint", "1")
    assert f"(chance to win): 1 {added[0][2:]}" in out
    assert saved()["hints"] == [{"move": 4, "seat": 1}]


def test_nothing_that_is_shown_depends_on_the_others_hand():
    typing = ("board", "moves", "help", "1245-36 1,0", "c 0,1", "undo")
    other = [HANDS[0], "deal 2 126-345 14-26-35 14s-26-35"]
    assert go_on("jailbreak", HANDS, *typing) == go_on("jailbreak", other, *typing)


def test_at_one_keyboard_a_hand_is_shown_only_when_its_player_asks():
    assert "Your cards" not in go_on("jailbreak", HANDS, "", "moves", "hint", bots=None)[0]
    out, _ = go_on("jailbreak", HANDS, "y", "d 0,1", "", bots=None)
    assert (out.count("Your cards"), "Hand the keyboard to Ben" in out) == (1, True)


def test_a_game_that_is_left_after_each_line_is_the_same_game():
    typing = ["all", "keep", "done", "", "", "", "done"]
    play("safehouse", "--seed", 5, "--save", "whole.json", typing=typing)
    play("safehouse", "--seed", 5)
    for line in typing:
        play("safehouse", "--continue", typing=[line])
    (kept,) = Path("data", "terminal").iterdir()
    assert getaway.load(kept).moves == getaway.load("whole.json").moves
    assert len(getaway.load(kept).moves) > len(typing)
    assert str(kept) in play("safehouse")


def test_save_moves_on_to_a_new_file_and_overwrites_none():
    Path("taken.json").write_text("mine")
    out, added = go_on("safehouse", [], "save taken.json", "save no/folder.json", "save My Game.json", "r")
    assert (Path("taken.json").read_text(), added, out.count("No: ")) == ("mine", [], 2)
    assert str(getaway.load("My Game.json").moves[0]) == "1 throw R"
    assert out.endswith("--resume 'My Game.json'")


@pytest.mark.parametrize(("options", "typing"), [(["--save", "game.json"], []), ([], ["save game.json"])])
def test_a_game_that_moves_to_a_file_leaves_no_older_self_to_continue(options, typing):
    play("safehouse")
    play("safehouse", "--continue", *options, typing=[*typing, "all"])
    assert len(saved()["moves"]) == 2
    assert "no unfinished game" in complaint("play", "safehouse", "--continue")


@pytest.mark.parametrize("mishap", ["full disk", "second terminal"])
def test_dice_that_cannot_be_saved_are_not_shown(mishap, monkeypatch):
    def answer(prompt):
        if mishap == "full disk":
            monkeypatch.setattr(Path, "write_bytes", mock.Mock(side_effect=OSError(28, "No space left on device")))
        else:
            write_record("safehouse", WRITING)
        return "all"

    monkeypatch.setattr("builtins.input", answer)
    status, out, err = run("play", "safehouse", "--save", "game.json")
    assert (status, "dice show" in out, "game.json" in err) == (2, False, True)
    assert saved()["moves"] == ([] if mishap == "full disk" else WRITING)


@pytest.mark.parametrize(
    ("options", "players", "bots"),
    [
        ([], ["Player 1", "Normal bot"], [None, "normal"]),
        (["--names", "Ada, Ben"], ["Ada", "Ben"], [None, None]),
        (["--players", 3, "--bots", "Easy"], ["Player 1", "Easy bot 2", "Easy bot 3"], [None, "easy", "easy"]),
        (["--names", "Ada", "--bots", "easy,human"], ["Easy bot", "Ada"], ["easy", None]),
        (["--players", 3, "--bots", "human"], ["Player 1", "Player 2", "Player 3"], [None] * 3),
    ],
)
def test_who_sits_where(options, players, bots):
    play("safehouse", *options, "--save", "game.json")
    assert (saved()["players"], saved()["bots"]) == (players, bots)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--players", 10**12], "1 to 4 players"),
        (["--players", 2, "--names", "A,B,C"], "need 3 seats"),
        (["--players", 1, "--bots", "easy"], "need 2 seats"),
        (["--names", "A,B", "--bots", "human,easy"], "--names has 2 names"),
        (["--bots", "clever"], "is not a bot"),
        (["--continue"], "no unfinished game"),
        (["--save", "game.json"], "exists already"),
        (["--resume", "game.json", "--seed", 2], "--seed is for a new game"),
        (["--resume", "game.json"], "a game of jailbreak"),
        (["--resume", "none.json"], "cannot be read"),
    ],
)
def test_bad_options_are_explained(options, message):
    write_record("jailbreak", HANDS)
    assert message in complaint("play", "safehouse", *options)


@pytest.mark.parametrize("bots", [[None, "nromal"], [None], "easy", [None, ["easy"]], [None, "os:abort"], ["easy"] * 2])
def test_a_wrong_note_on_the_bots_opens_no_hand_and_runs_no_code(bots):
    write_record("jailbreak", HANDS, bots=bots)
    assert "--bots human,normal" in complaint("play", "jailbreak", "--resume", "game.json")


def test_a_bot_that_fails_leaves_a_game_that_another_can_take_over(monkeypatch):
    monkeypatch.syspath_prepend(".")
    Path("passer.py").write_text("class Bot:\n    def choose(self, view, rng):\n        return '1 pass'\n")
    status, _, err = run("play", "jailbreak", "--bots", "passer:Bot,human", "--save", "game.json")
    assert (status, "the bot of seat 1 failed" in err) == (2, True)
    play("jailbreak", "--resume", "game.json", "--bots", "easy,human")
    assert saved()["moves"][2].startswith("1 lay")


class Terminal:
    """The command in a process of its own, on a pseudo-terminal."""

    def __init__(self, *arguments, **environment):
        self.keyboard, line = pty.openpty()
        environment = os.environ | {"TERM": "xterm"} | environment
        command = [sys.executable, "-m", "getaway", "play", *arguments]
        self.process = subprocess.Popen(command, stdin=line, stdout=line, stderr=line, env=environment)
        os.close(line)

    def answer(self, typed, until):
        os.write(self.keyboard, typed.encode())
        shown = b""
        while until.encode() not in shown:
            assert select.select([self.keyboard], [], [], 120)[0], shown
            shown += os.read(self.keyboard, 65536)
        return shown.decode()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGHUP])
def test_dice_that_were_seen_outlast_the_process(ending):
    with Terminal("safehouse", "--save", "game.json", NO_COLOR="1", PYTHONIOENCODING="ascii") as terminal:
        board = terminal.answer("", "Player 1> ")
        shown = terminal.answer("all\n", "Thrown")
        terminal.process.send_signal(ending)
        terminal.process.wait()
    assert ("---o" in board, "\x1b[3" in board) == (True, False)
    dice = saved()["moves"][1].removeprefix("dice ")
    assert dice in shown
    assert f"Thrown: {dice}" in play("safehouse", "--resume", "game.json")


def test_ctrl_c_ends_a_bot_that_would_swallow_it_and_wipes_the_hand():
    Path("stubborn.py").write_text(
        "import time\n"
        "class Bot:\n"
        "    def choose(self, view, rng):\n"
        "        print('pondering', flush=True)\n"
        "        while True:\n"
        "            try:\n"
        "                time.sleep(1)\n"
        "            except KeyboardInterrupt:\n"
        "                pass\n"
    )
    write_record("jailbreak", [], players=["Ada", "Bot", "Cem"])
    with Terminal("jailbreak", "--resume", "game.json", "--bots", "human,stubborn:Bot,human") as terminal:
        assert "\x1b[3J" in terminal.answer("y\n", "Ada> ")
        terminal.answer("moves\n1\n1\n1\n", "pondering")
        terminal.process.send_signal(signal.SIGINT)
        assert "\x1b[3J" in terminal.answer("", "--resume game.json")
        assert terminal.process.wait() == 130
    assert saved()["moves"][3].startswith("1 lay")


@pytest.mark.parametrize(("name", "typing"), [("safehouse", ["alle", "züge", "1"]), ("jailbreak", ["j", "ZUEGE", "1"])])
def test_a_whole_game_is_played_in_german(name, typing):
    out = play(
        name, "--lang", "de", "--bots", "human", "--preset", "short", "--seed", 1, typing=["hilfe", *typing * 150]
    )
    out, goodbye, _ = out.partition("Was Glück war")
    assert goodbye
    assert max(map(len, out.splitlines())) < 80
    assert re.findall(r"\b(?:the|and|is|of|to|cards?|dice|keep|done|lay|Player)\b", out) == []


def test_a_german_hint_has_a_decimal_comma():
    write_record("safehouse", WRITING)
    assert re.search(r"\d,\d %: ", play("safehouse", "--resume", "game.json", "--lang", "de", typing=["tipp"]))


@pytest.mark.parametrize("system", ["de_AT", "German_Germany"])
def test_the_systems_language_is_the_usual_one(monkeypatch, system):
    monkeypatch.setattr(locale, "getlocale", lambda: (system, "UTF-8"))
    assert "Welche Würfel?" in play("safehouse")
    assert "Which dice?" in play("safehouse", "--lang", "EN")
    assert "choose from de, en" in complaint("play", "safehouse", "--lang", "fr")


@pytest.mark.parametrize("name", ["safehouse", "jailbreak"])
def test_every_illegal_move_is_refused_in_german(name):
    game, rng, voice = getaway.new(name, 2, seed=2), Random(2), Voice(GAMES[name], "de")
    seen, refusals = [], {}
    while not game.over:
        seen += rng.sample(game.legal_moves, min(3, len(game.legal_moves)))
        for move in [move for move in rng.sample(seen, min(20, len(seen))) if move.seat in game.to_move]:
            try:
                game.state.play(move)
            except getaway.IllegalMove as error:
                refusals[error.code] = str(error), voice.refusal(error)
        game.play(rng.choice(game.legal_moves))
    assert len(refusals) > 3
    assert [german for english, german in refusals.values() if english in german] == []
