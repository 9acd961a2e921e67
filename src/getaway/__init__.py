"""Safehouse and Jailbreak, two tabletop chase games. See docs/library.md for the public API."""

from getaway import moved
from getaway.core.errors import BadNotation, GetawayError, IllegalMove, InvalidRecord, InvalidSet
from getaway.core.game import Game
from getaway.core.protocol import Bot, GameSet, Move, State, View
from getaway.library import bot, load, load_set, loads, new

moved.install()

__all__ = [
    "BadNotation",
    "Bot",
    "Game",
    "GameSet",
    "GetawayError",
    "IllegalMove",
    "InvalidRecord",
    "InvalidSet",
    "Move",
    "State",
    "View",
    "bot",
    "load",
    "load_set",
    "loads",
    "new",
]
