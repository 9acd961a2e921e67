"""The manual's sessions, commands and links."""

import doctest
import re
import shlex
from pathlib import Path
from urllib.parse import unquote

import pytest
from typer.main import get_command

import getaway
from getaway.cli import build_app
from tests.cli.running import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def blocks(page, *languages):
    return [code for language, code in FENCED.findall(page.read_text(encoding="utf-8")) if language in languages]


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_sessions_print_what_the_page_shows(page):
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner().run(session)
    assert (failed, tried > 0) == (0, True)


def test_the_shell_session_on_sets_prints_what_the_page_shows():
    (session,) = blocks(ROOT / "docs" / "sets.md", "console")
    for step in session.split("$ getaway ")[1:]:
        command, _, printed = step.partition("\n")
        assert run(*shlex.split(command)) == (0, printed, "")


def test_the_sample_record_replays():
    (record,) = blocks(ROOT / "docs" / "records.md", "json")
    assert getaway.loads(record).to_move == (2,)


def test_the_notebook_sample_draws_a_game():
    (code,), names = blocks(ROOT / "docs" / "library.md", "python"), {}
    exec(code, names)
    assert "Ada" in names["game"]._repr_svg_()


def test_the_commands_and_options_in_the_samples_exist():
    app, checked = get_command(build_app()), 0
    for page in PAGES:
        samples = re.sub(r"\n +(?=\[)", " ", "\n".join(blocks(page, "", "sh", "console")))
        for line in re.findall(r"^(?:\$ )?getaway ([a-z][^#\n]*)", samples, re.MULTILINE):
            command, words = app, line.split()
            while hasattr(command, "commands"):
                assert words[0] in command.commands, f"{page.name}: {line}"
                command = command.commands[words.pop(0)]
            known = {name for option in command.params for name in (*option.opts, *option.secondary_opts)}
            assert set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", line)) <= known, f"{page.name}: {line}"
            checked += 1
    assert checked > 20


def test_every_relative_link_leads_to_a_file_and_its_heading():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\(([^)\s]+)[^)]*\)", re.sub(r"`[^`\n]*`", "", prose(page)))
        if not re.match("[a-z]+:", link)
    ]
    broken = []
    for page, link in links:
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(f"{page.name}: {link}")
    assert (broken, len(links) > 50) == ([], True)
