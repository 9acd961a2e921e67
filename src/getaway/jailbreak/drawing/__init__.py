"""Jailbreak as SVG: the deck and rules for paper, and a position for a notebook."""

from getaway.jailbreak.drawing.notebook import position
from getaway.jailbreak.drawing.paper import pages
from getaway.jailbreak.drawing.pictures import banner, rules

__all__ = ["banner", "pages", "position", "rules"]
