"""The commands with their flags and arguments, as `--help` lists them."""

import os
import re
import subprocess
import sys
from unittest import mock

from tests.cli.running import run


def getaway(*arguments, data, typed="", cwd=None):
    """Runs the command in a process of its own, and gives what it printed."""
    command = [sys.executable, "-m", "getaway", *map(str, arguments)]
    env = os.environ | {"GETAWAY_DATA": str(data), "PYTHONUTF8": "1"}
    done = subprocess.run(command, input=typed, env=env, cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def describe_command(name):
    with mock.patch.dict(os.environ, COLUMNS="400"), mock.patch("typer.rich_utils.MAX_WIDTH", 400):
        status, text, complaint = run(*name.split(), "--help")
    assert status == 0, complaint
    text = re.sub(r"\x1b\[[\d;]*m", "", text)
    flags = {}
    for names, rest in re.findall(r"^\W[ *]+((?:--?[a-z][\w-]*[ ,]+)+)(.*)", text, re.MULTILINE):
        default = re.search(r"\[default: ([^(\]]+)\]", rest)
        facts = {"required": "[required]" in rest} | ({"default": default[1]} if default else {})
        flags |= dict.fromkeys(re.findall(r"[\w-]+", names), facts)
    return {"arguments": re.search(r"Usage: .*\[OPTIONS\](.*)", text)[1].split(), "flags": flags}
