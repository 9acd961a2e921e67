"""Tells the sets that come with a game from people's own, by content: anyone can reuse a name."""

from functools import cache, lru_cache

from getaway.core.protocol import GameSet, Json
from getaway.registry import find_game

STANDARD = "standard"


@lru_cache(maxsize=256)
def level_of(game: str, game_set: GameSet) -> str | None:
    """Whatever its house rules: the difficulty at which the standard set is this one, or the preset that brings it."""
    content = _content(game_set)
    return next((level for level, other in _levels(game) if other == content), None)


@cache
def _levels(game: str) -> list[tuple[str, Json]]:
    kind = find_game(game)
    levels = [(level or STANDARD, kind.choose_set(None, level)) for level in (None, *kind.difficulties)]
    for name in (name for name, preset in kind.presets.items() if preset.set):
        levels += [(name, kind.choose_set(None, level, preset=name)) for level in (None, *kind.difficulties)]
    return [(level, _content(game_set)) for level, game_set in levels]


def _content(game_set: GameSet) -> Json:
    return game_set.without_house_rules().to_data() | {"name": None}
