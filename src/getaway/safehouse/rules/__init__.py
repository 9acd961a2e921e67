"""The rules: sets, moves, positions and views. They import nothing else of the game."""

# Pickles look for these here.
from getaway.safehouse.rules.state import Phase, SafehouseState, start

__all__ = ["Phase", "SafehouseState", "start"]
