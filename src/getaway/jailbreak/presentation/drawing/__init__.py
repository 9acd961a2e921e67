"""Jailbreak as SVG: the deck and rules for paper, and a position for a notebook."""

from getaway.jailbreak.presentation.drawing.notebook import position
from getaway.jailbreak.presentation.drawing.paper import pages
from getaway.jailbreak.presentation.drawing.pictures import banner, rules

__all__ = ["banner", "pages", "position", "rules"]
