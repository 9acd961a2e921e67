"""The rules: sets, moves, positions and views. They import nothing else of the game."""

# Pickles look for these here.
from getaway.jailbreak.rules.state import JailbreakState, start

__all__ = ["JailbreakState", "start"]
