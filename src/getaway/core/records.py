"""The record: one JSON file that holds a whole game."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from getaway.core.errors import InvalidRecord, as_written
from getaway.core.protocol import GameKind, GameSet, Json
from getaway.core.syntax import is_quoted_number, parse_json, whole

FORMAT = 1
HOUSE_FORMAT = 2
"""For a set with house rules: a program that knows only format 1 would ignore them, and replay another game."""
OWN_KEYS = ("format", "game", "players", "rounds", "set", "moves")


@dataclass(frozen=True)
class Record:
    game: str
    players: Sequence[str]
    set: GameSet
    moves: Sequence[str]
    rounds: int | None = None
    extra: Json = field(default_factory=dict)
    """Keys beyond the format's own, such as the date. They are carried along and never checked."""

    def to_json(self) -> str:
        version = HOUSE_FORMAT if self.set.house_rules else FORMAT
        data: Json = {"format": version, "game": self.game, "players": list(self.players)}
        if self.rounds is not None:
            data["rounds"] = self.rounds
        data |= {key: value for key, value in self.extra.items() if key not in OWN_KEYS}
        data |= {"set": self.set.to_data(), "moves": [str(move) for move in self.moves]}
        return json.dumps(data, indent=1, ensure_ascii=False).encode(errors="replace").decode() + "\n"

    @classmethod
    def from_json(cls, text: str, find_game: Callable[[str], GameKind]) -> Self:
        """Read a record's structure and its set. The moves are checked when they are played."""
        data = parse_json(text)
        if not isinstance(data, dict):
            raise InvalidRecord("a record is a JSON object with the keys format, game, players and moves")
        _check_format(_number(data, "format"))
        if not isinstance(game := _required(data, "game"), str):
            raise InvalidRecord(f"'game' must be a game's name in quotes, not {as_written(game)}", "unknown_game")
        kind = find_game(game)
        rounds = None if data.get("rounds") is None else _number(data, "rounds")
        return cls(
            game=kind.name,
            players=_texts(data, "players", "player"),
            set=kind.standard_set() if data.get("set") is None else kind.read_set(data["set"], strict=False),
            moves=_texts(data, "moves", "move"),
            rounds=rounds,
            extra={key: value for key, value in data.items() if key not in OWN_KEYS},
        )


def _required(data: Json, key: str) -> Any:
    if key not in data:
        raise InvalidRecord(f"the record has no '{key}'")
    return data[key]


def _number(data: Json, key: str) -> int:
    value = whole(_required(data, key))
    if is_quoted_number(value):
        raise InvalidRecord(f"'{key}' must be a whole number; remove the quotes around {as_written(value)}")
    if type(value) is not int:
        raise InvalidRecord(f"'{key}' must be a whole number, not {as_written(value)}")
    return value


def _check_format(version: int) -> None:
    if version < 1:
        raise InvalidRecord(f"'format' must be the number {FORMAT}, not {as_written(version)}")
    if version > HOUSE_FORMAT:
        raise InvalidRecord(f"the record has format {as_written(version)}, which needs a newer release of Getaway")


def _texts(data: Json, key: str, item_name: str) -> list[str]:
    items = _required(data, key)
    if not isinstance(items, list):
        raise InvalidRecord(f"'{key}' must be a list of texts, not {as_written(items)}")
    for number, item in enumerate(items, 1):
        if not isinstance(item, str):
            raise InvalidRecord(f"{item_name} {number} must be text in quotes, not {as_written(item)}")
    return items
