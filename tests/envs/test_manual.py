"""The code in the tutorial and on the research page, as a reader would run it."""

import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

from tests.cli.running import joined, run
from tests.server import Server
from tests.web.client import Device

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page):
    return re.findall(
        r"^```(python|sh)\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def play_against(folder, arguments):
    with Server(folder / "data") as server:
        host = Device(server).create("jailbreak", "human", "open", names=["Anna"])
        with joined(host, *[each for each in arguments[1:] if each != "INVITATION"], cwd=folder) as bot:
            host.post("/start")
            host.play_out()
            return bot.communicate()[0]


@pytest.mark.slow
def test_the_tutorial_leads_to_a_bot_that_beats_random_in_a_tournament(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    outputs = []
    for language, code in blocks("bot-tutorial.md"):
        program, *arguments = code.split()
        if language == "python":
            Path(arguments[0]).write_text(code, encoding="utf-8")
        elif program == "python":
            runpy.run_path(*arguments, run_name="__main__")
            outputs.append(capsys.readouterr().out)
        elif arguments[0] == "join":
            outputs.append(play_against(tmp_path, shlex.split(code)[1:]))
        else:
            ran = run(*arguments, "--workers", 1)
            assert ran.status == 0, ran.err
            outputs.append(ran.out)
    del sys.modules["blocker"]
    look, duel, _, standings, match = outputs
    assert re.search(r": Anna \d, Blocky \d\.$", match)
    assert "JAIL" in look
    assert re.search(r"blocker:Blocker .*? \+\S+ \(\+", duel)
    assert "blocker:Blocker,normal" in Path("blocker.html").read_text(encoding="utf-8")
    assert standings.index("mine") < standings.index("random")


@pytest.mark.parametrize(("number", "printed"), [(0, "Round 3 of 3: the match"), (1, "1.0 ["), (2, "1 lay ")])
def test_the_research_pages_examples_run(number, printed, capsys):
    exec(blocks("research.md")[number][1], {})
    assert capsys.readouterr().out.startswith(printed)
