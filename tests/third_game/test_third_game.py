"""Heist follows "Adding a game" in docs/architecture.md, and everything but the page then works with it."""

import os
import re
import subprocess
import sys

import pytest

from tests.third_game import FOLDER, environment

ROOT = FOLDER.parents[1]
SUITES = [
    "tests/third_game/using_heist.py",
    "tests/test_drawing.py",
    "tests/test_house_rules.py",
    "tests/test_library.py",
    "tests/test_parsers.py",
    "tests/test_properties.py",
    "tests/cli/test_play.py",
    "tests/core/test_kind.py",
    "tests/envs",
    "tests/learning/test_duplicate.py",
    "tests/learning/test_lessons.py",
]


def python(*arguments, env):
    return subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, env=env, capture_output=True, text=True)


@pytest.mark.slow
def test_the_tests_of_every_game_the_server_and_the_commands_pass_with_it(tmp_path):
    """In a Python of their own, so that the other tests see the games that ship. The lesson's words are the page's."""
    options = ["-k", "heist and not has_words", "-v", "-p", "no:cacheprovider", f"--basetemp={tmp_path}"]
    ran = python("pytest", *SUITES, *options, env=environment())
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert [suite for suite in SUITES if not re.search(f"^{suite}.* PASSED", ran.stdout, re.MULTILINE)] == []


def test_mypy_accepts_it_and_names_a_part_that_is_left_out_or_does_not_fit(tmp_path):
    source = (FOLDER / "heist/__init__.py").read_text(encoding="utf-8")
    broken = source.replace("    lesson=lambda: lesson,\n", "").replace("set_files=rules", "set_files=lesson")
    (tmp_path / "broken.py").write_text(broken, encoding="utf-8")
    paths = os.pathsep.join(["src", str(FOLDER), str(tmp_path)])
    ran = python("mypy", "-m", "sitecustomize", "-m", "broken", env=os.environ | {"MYPYPATH": paths})
    errors = [line for line in ran.stdout.splitlines() if ": error: " in line]
    assert len(errors) == 2, ran.stdout
    left_out, misfit = errors
    assert re.search(r'broken.py.*Missing named argument "lesson"', left_out)
    assert re.search(r'broken.py.*Argument "set_files" to "GameKind" has incompatible type', misfit)
