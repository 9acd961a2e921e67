"""How far a player has climbed each game's ladder."""

from collections.abc import Mapping

from getaway.core.protocol import GameKind
from getaway.messages import Message
from getaway.registry import GAMES
from getaway.tables.domain.tokens import Key
from getaway.tables.storage import climbs
from getaway.tables.storage.store import Store


class Ladder(Message):
    stars: dict[str, int]
    """For each rung, the most that one of your games has earned: from 0 to 3."""
    next: str
    """The rung above the highest that you have won, or else the top one."""


class Ladders(Message):
    games: dict[str, Ladder]
    """Those that have a ladder."""


def of(store: Store, key: Key | None) -> Ladders:
    """It reads the database, so it blocks."""
    best = climbs.best(store.database, key) if key else {}
    return {"games": {name: _ladder(kind, best) for name, kind in GAMES.items() if kind.ladder}}


def _ladder(kind: GameKind, best: Mapping[tuple[str, str], int]) -> Ladder:
    keys = [rung.key for rung in kind.ladder]
    stars = {key: best.get((kind.name, key), 0) for key in keys}
    climbed = max((number for number, key in enumerate(keys, 1) if stars[key]), default=0)
    return {"stars": stars, "next": keys[min(climbed, len(keys) - 1)]}
