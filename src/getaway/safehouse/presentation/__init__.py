"""How the game is shown: scenes and events for the page, the terminal, and drawings."""

from pathlib import Path

from getaway.texts import Catalogue

TEXTS = Catalogue(Path(__file__).parent)
