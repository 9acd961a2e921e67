"""Safehouse as SVG: the sheets and rules for paper, and a position for a notebook."""

from getaway.safehouse.presentation.drawing.art import banner
from getaway.safehouse.presentation.drawing.notebook import position
from getaway.safehouse.presentation.drawing.paper import pages, rules

__all__ = ["banner", "pages", "position", "rules"]
