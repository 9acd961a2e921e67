"""Stored positions, each with what happened since the one before, so that opening a long match replays only its end.

They are a cache of the moves. One that other rules or another release has made is ignored, and made again.
"""

import hashlib
import inspect
import zlib
from collections.abc import Iterator
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

import msgspec

from getaway.core.protocol import GameKind, Json, State
from getaway.tables.domain.model import Table, first_position

_Content = tuple[dict[str, msgspec.Raw], list[msgspec.Raw]]
"""The fields in which the position differs from the game's first, which leaves out the set; and each move's events."""


def rows_after(table: Table, moves: int) -> Iterator[Json]:
    """For the checkpoints that come after so many moves."""
    log = table.log
    for number, entry in enumerate(log[moves:], moves + 1):
        if entry.checkpoint:
            start = next((at for at in range(number - 1, 0, -1) if log[at - 1].checkpoint), 0)
            first: Any = first_position(table)
            values = ((field.name, getattr(entry.checkpoint, field.name)) for field in fields(first))
            differences = {name: value for name, value in values if value != getattr(first, name)}
            content = msgspec.json.encode((differences, [earlier.events for earlier in log[start:number]]))
            yield {
                "table_id": table.id,
                "number": number,
                "edition": edition(table.kind),
                "content": zlib.compress(content, 1),
            }


def read(content: bytes, first: Any) -> tuple[State, list[msgspec.Raw]] | None:
    """The position, and the events of the moves that lead to it. None if it is damaged."""
    try:
        differences, events = msgspec.json.decode(zlib.decompress(content), type=_Content)
        types = _field_types(first.__class__)
        values = {name: msgspec.json.decode(value, type=types[name]) for name, value in differences.items()}
    except (zlib.error, msgspec.DecodeError, KeyError):
        return None
    return replace(first, **values), events


@cache
def edition(kind: GameKind) -> str:
    """A digest of the code that positions and events come from."""
    state = kind.start(kind.standard_set(), kind.players[-1], None)
    folders = sorted({Path(inspect.getfile(part)).parent for part in (type(state), kind.events)})
    sources = [file.read_bytes() for folder in folders for file in sorted(folder.glob("*.py"))]
    return hashlib.sha256(b"".join(sources)).hexdigest()[:16]


_field_types = cache(get_type_hints)
