"""The shape that every game has. Code outside a game's folder works with these types alone.

`kind.py` lists a game's parts. Each other module describes the parts in the game's sub-folder of the same name.
"""

from getaway.core.protocol.bots import Bot, Expert, RankedMove
from getaway.core.protocol.kind import GameKind
from getaway.core.protocol.rules import GameSet, Json, Move, State, View

__all__ = ["Bot", "Expert", "GameKind", "GameSet", "Json", "Move", "RankedMove", "State", "View"]
