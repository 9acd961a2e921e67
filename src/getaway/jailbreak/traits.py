"""What the server must know of the game without loading its coach."""

from getaway.jailbreak.grid import DOORS

VALUE_RANGE = (0, len(DOORS))
REAL_DICE = False
"""A deal is secret, so nobody could enter it for all."""
DAILY = False
PUZZLES = True
