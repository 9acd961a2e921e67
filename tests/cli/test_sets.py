"""`getaway sets` and `getaway print`."""

import pypdfium2
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import getaway
from getaway.registry import GAMES
from tests.cli.running import complaint, run
from tests.strategies import jailbreak_sets, safehouse_sets


@pytest.mark.parametrize(("game", "difficulty"), [("safehouse", None), ("safehouse", "master"), ("jailbreak", None)])
def test_an_exported_set_reads_back_equal(tmp_path, game, difficulty):
    file, options = tmp_path / "set.toml", ["--difficulty", difficulty] * bool(difficulty)
    assert run("sets", "export", game, *options, "-o", file) == (0, "", "")
    assert getaway.load_set(file) == GAMES[game].choose_set(None, difficulty)
    assert run("sets", "export", game, *options).out == file.read_text(encoding="utf-8")


@given(safehouse_sets() | jailbreak_sets(), st.text())
@example(GAMES["jailbreak"].standard_set(), "a." * 100)
@example(GAMES["jailbreak"].standard_set(), "'\"\\\n# \xa0\x7f\u2028“x”")
def test_any_set_with_any_name_reads_back_equal(tmp_path, game_set, name):
    kind = GAMES[game_set.to_data()["game"]]
    named = kind.read_set(game_set.to_data() | {"name": name})
    (tmp_path / "set.toml").write_bytes(kind.set_files.to_toml(named).encode())
    assert getaway.load_set(tmp_path / "set.toml") == named


def test_check_reports_every_file_and_fails_if_one_is_bad(tmp_path):
    good, bad = tmp_path / "good.toml", tmp_path / "bad.toml"
    run("sets", "export", "jailbreak", "-o", good)
    bad.write_text(run("sets", "export", "safehouse").out.replace('"YBG", steps = 2', '"YPG", steps = 2'))
    assert run("sets", "check", good) == (
        0,
        f'{good}: valid Jailbreak set "standard", 54 cards for a town of 8 by 7\n',
        "",
    )
    status, out, err = run("sets", "check", bad, tmp_path / "none.toml", good)
    assert (status, out.count("valid Jailbreak")) == (2, 1)
    assert f"{bad}: sheet A, order 3: 'P' is not a colour" in err
    assert "none.toml: the file cannot be read" in err


def test_print_writes_the_set_in_the_language_and_size(tmp_path):
    run("sets", "export", "safehouse", "--difficulty", "hard", "-o", tmp_path / "set.toml")
    options = ["--set", tmp_path / "set.toml", "--lang", "DE", "--paper", "Letter"]
    assert run("print", "safehouse", *options, "-o", tmp_path / "out.pdf").status == 0
    page = pypdfium2.PdfDocument(tmp_path / "out.pdf")[1]
    assert page.get_size() == (612, 792)
    assert {"hard", "Blatt"} <= set(page.get_textpage().get_text_range().split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["print", "chess"], "is not a game"),
        (["print", "safehouse", "--lang", "fr"], "choose from de, en"),
        (["print", "safehouse", "--paper", "a3"], "choose from a4, letter"),
        (["print", "safehouse", "--set", "deck.toml"], "not for safehouse"),
        (["sets", "export", "jailbreak", "--difficulty", "hard"], "it has none"),
    ],
)
def test_bad_input_leaves_the_output_alone(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    run("sets", "export", "jailbreak", "-o", "deck.toml")
    (tmp_path / "out").write_text("kept")
    assert message in complaint(*arguments, "-o", "out")
    assert (tmp_path / "out").read_text() == "kept"
