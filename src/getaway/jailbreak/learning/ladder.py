"""The ladder: a match against each level of bot."""

from getaway.core.protocol.learning import Rung
from getaway.jailbreak.bots.levels import LEVELS

LADDER = tuple(Rung(level, bots=(level,), margins=(2, 3)) for level in LEVELS)
