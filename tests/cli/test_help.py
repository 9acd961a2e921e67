import re

import pytest
from typer.main import get_command

from getaway.cli import build_app
from getaway.cli.help import TOPICS
from tests.cli.running import run


@pytest.mark.parametrize(
    ("command", "option"),
    [("", "--version"), ("serve", "--lan"), ("review", "--seat"), ("sets", "--help"), ("sets export", "--help")],
)
def test_no_python_types_are_shown(command, option):
    shown = run(*command.split(), "--help").out
    assert option in shown
    assert re.findall(r"(?i)bool|<(?:str|int|path|list)", shown) == []


def test_every_command_stands_under_its_topic():
    in_order = [word for topic, names in TOPICS.items() for word in (topic, *names)]
    assert set(get_command(build_app()).commands) <= set(in_order)
    shown = re.sub(r"\x1b\[[\d;]*m", "", run("--help").out)
    assert re.findall(rf"^\W+ ({'|'.join(in_order)}) [ ─-]", shown, re.MULTILINE) == in_order
