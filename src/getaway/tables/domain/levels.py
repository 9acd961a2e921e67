"""Tells the standard set and its difficulties from people's own sets, by content: anyone can reuse a name."""

from functools import lru_cache

from getaway.core.protocol import GameSet, Json
from getaway.registry import find_game

STANDARD = "standard"


@lru_cache(maxsize=256)
def level_of(game: str, game_set: GameSet) -> str | None:
    """The difficulty at which the standard set is this one, if there is any."""
    kind = find_game(game)
    levels = {STANDARD: kind.standard_set()} | {level: kind.choose_set(None, level) for level in kind.difficulties}
    return next((level for level, other in levels.items() if _content(other) == _content(game_set)), None)


def _content(game_set: GameSet) -> Json:
    return game_set.to_data() | {"name": None}
