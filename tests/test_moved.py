"""The old names of moved modules."""

import subprocess
import sys
from importlib import import_module

from getaway.moved import MOVED


def test_an_old_name_gives_the_very_module_that_moved():
    for old, new in MOVED.items():
        assert import_module(old) is import_module(new)
        assert import_module(new).__spec__.name == new


def test_an_old_name_runs_as_a_program_with_its_arguments():
    ran = subprocess.run([sys.executable, "-m", "getaway.jailbreak.puzzles.mining", "many"], capture_output=True)
    assert ran.returncode != 0
    assert b"'many'" in ran.stderr
