"""The bots, the expert's compiled kernel, and its weights and training."""

from getaway.jailbreak.bots.simple import Easy, Normal

__all__ = ["Easy", "Normal"]
