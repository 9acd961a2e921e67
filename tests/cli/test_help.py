import pytest

from tests.cli.running import run


@pytest.mark.parametrize(
    ("command", "switch"), [("", "--version"), ("serve", "--lan"), ("sets", "--help"), ("sets export", "--help")]
)
def test_a_switch_is_shown_without_a_type(command, switch):
    shown = run(*command.split(), "--help").out
    assert switch in shown
    assert "bool" not in shown.lower()
