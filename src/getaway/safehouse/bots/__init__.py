"""The bots, the expert's compiled kernel, and its weights and training."""

from getaway.safehouse.bots.simple import Easy, Normal

__all__ = ["Easy", "Normal"]
