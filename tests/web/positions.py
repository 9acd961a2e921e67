"""Positions that tests can reach whatever the server's dice show."""

from getaway.registry import find_game

_STANDARD = find_game("safehouse").standard_set().to_data()

SAFE_SET = {**_STANDARD, "name": "far ahead", "start": 150, "goal": 170}
"""The pursuer is so far behind that no test is caught."""


def to_writing(roller, dice="RGBY"):
    """Throw and keep, so that everyone may write."""
    seat = roller.view()["to_move"][0]
    roller.move(f"{seat} throw {dice}")
    return roller.move(f"{seat} keep")
