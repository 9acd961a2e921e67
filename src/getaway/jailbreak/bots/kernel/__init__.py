"""Jailbreak compiled with Numba, for search and training. Tests hold it equal to the readable rules."""

from getaway.jailbreak.bots.kernel.playouts import random_playouts

__all__ = ["random_playouts"]
