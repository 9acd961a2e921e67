"""Jailbreak as SVG: the deck and rules for paper, and a position for a notebook."""

from pathlib import Path

from getaway.jailbreak.presentation.drawing.notebook import position
from getaway.jailbreak.presentation.drawing.paper import backs, pages
from getaway.jailbreak.presentation.drawing.pictures import banner, rules
from getaway.texts import Catalogue

__all__ = ["TEXTS", "backs", "banner", "pages", "position", "rules"]

TEXTS = Catalogue(Path(__file__).parent)
