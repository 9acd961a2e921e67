"""Safehouse as SVG: the sheets and rules for paper, and a position for a notebook."""

from pathlib import Path

from getaway.safehouse.presentation.drawing.art import banner
from getaway.safehouse.presentation.drawing.notebook import position
from getaway.safehouse.presentation.drawing.paper import backs, pages, rules
from getaway.texts import Catalogue

__all__ = ["TEXTS", "backs", "banner", "pages", "position", "rules"]

TEXTS = Catalogue(Path(__file__).parent)
