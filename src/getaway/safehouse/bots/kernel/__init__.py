"""Safehouse on flat records, compiled by Numba: the rules, and the search and the learning that run on them."""

from getaway.safehouse.bots.kernel.playouts import random_playouts

__all__ = ["random_playouts"]
