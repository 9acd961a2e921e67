"""The bounds on a set that a client sends. They are the server's own: the library reads any set, as does the store."""

import json
from collections.abc import Mapping
from typing import Any

from getaway.core.errors import InvalidSet
from getaway.core.protocol import GameKind, GameSet

LONGEST_NAME = 200
LARGEST = 32 * 1024
"""As JSON. The largest valid sets take an eighth of it."""


def read(kind: GameKind, data: Mapping[str, Any]) -> GameSet:
    require_within_bounds(data)
    return kind.read_set(data)


def require_within_bounds(data: Mapping[str, Any]) -> None:
    if any(_is_long_name(key, value) for key, value in data.items()):
        problem = f"the set: 'name' may have at most {LONGEST_NAME} characters"
        raise InvalidSet(problem, "set_long_name", {"key": "name", "max": LONGEST_NAME})
    require_small(data)


def require_small(data: Mapping[str, Any]) -> None:
    if len(json.dumps(data, separators=(",", ":"), default=str)) > LARGEST:
        raise InvalidSet(f"a set may take at most {LARGEST // 1024} KB", "set_too_large", {"max": LARGEST // 1024})


def with_short_name(data: Mapping[str, Any]) -> dict[str, Any]:
    """A file or a record opens whatever its set is called, but a name that is too long is cut."""
    return {key: value.strip()[:LONGEST_NAME] if _is_long_name(key, value) else value for key, value in data.items()}


def _is_long_name(key: str, value: object) -> bool:
    return key.strip().lower() == "name" and isinstance(value, str) and len(value.strip()) > LONGEST_NAME
