"""The record: one JSON file that holds a whole game."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from getaway.core.errors import GetawayError, InvalidRecord, shorten
from getaway.core.files import plain_spaces, quote_advice, whole
from getaway.core.protocol import GameKind, GameSet, Json

FORMAT = 1
MAX_DEPTH = 32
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
        data: Json = {"format": FORMAT, "game": self.game, "players": list(self.players)}
        if self.rounds is not None:
            data["rounds"] = self.rounds
        data |= {key: value for key, value in self.extra.items() if key not in OWN_KEYS}
        data |= {"set": self.set.to_data(), "moves": [str(move) for move in self.moves]}
        return json.dumps(data, indent=1, ensure_ascii=False).encode(errors="replace").decode() + "\n"

    @classmethod
    def from_json(cls, text: str, find_game: Callable[[str], GameKind]) -> Self:
        """Read a record's structure and its set. The moves are checked when they are played."""
        data = _parse(text)
        _check_format(whole(_required(data, "format")))
        kind = find_game(_required(data, "game"))
        rounds = whole(data.get("rounds"))
        if rounds is not None and type(rounds) is not int:
            raise InvalidRecord(f"'rounds' must be a whole number, not {shorten(rounds)}")
        return cls(
            game=kind.name,
            players=_texts(data, "players", "player"),
            set=kind.standard_set() if data.get("set") is None else kind.read_set(data["set"], strict=False),
            moves=_texts(data, "moves", "move"),
            rounds=rounds,
            extra={key: value for key, value in data.items() if key not in OWN_KEYS},
        )


def _parse(text: str) -> Json:
    if not text.strip():
        raise InvalidRecord("the file is empty")
    try:
        data = _clean(json.loads(plain_spaces(text), object_pairs_hook=_without_repeats), MAX_DEPTH)
    except RecursionError:
        raise InvalidRecord("the file is nested too deeply to be a record") from None
    except json.JSONDecodeError as error:
        problem = error.msg + quote_advice(text[error.pos : error.pos + 1])
        raise InvalidRecord(f"line {error.lineno}, column {error.colno} is not valid JSON: {problem}") from None
    except GetawayError:
        raise
    except ValueError:
        raise InvalidRecord("the file holds a number with too many digits") from None
    if not isinstance(data, dict):
        raise InvalidRecord("a record is a JSON object with the keys format, game, players and moves")
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    data: Json = {}
    for key, value in pairs:
        if key in data:
            raise InvalidRecord(f"the key {shorten(key)} is given twice")
        data[key] = value
    return data


def _clean(value: Any, depth: int) -> Any:
    """Bound the nesting, and replace half characters (`"\\ud83d"`), which could be neither printed nor saved."""
    if depth == 0:
        raise RecursionError
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, list):
        return [_clean(item, depth - 1) for item in value]
    if isinstance(value, dict):
        return {_clean(key, depth): _clean(item, depth - 1) for key, item in value.items()}
    return value


def _required(data: Json, key: str) -> Any:
    if key not in data:
        raise InvalidRecord(f"the record has no '{key}'")
    return data[key]


def _check_format(version: object) -> None:
    if type(version) is not int or version < 1:
        raise InvalidRecord(f"'format' must be the number {FORMAT}, not {shorten(version)}")
    if version > FORMAT:
        raise InvalidRecord(f"the record has format {shorten(version)}, which needs a newer release of Getaway")


def _texts(data: Json, key: str, item_name: str) -> list[str]:
    items = _required(data, key)
    if not isinstance(items, list):
        raise InvalidRecord(f"'{key}' must be a list of texts, not {shorten(items)}")
    for number, item in enumerate(items, 1):
        if not isinstance(item, str):
            raise InvalidRecord(f"{item_name} {number} must be text in quotes, not {shorten(item)}")
    return items
