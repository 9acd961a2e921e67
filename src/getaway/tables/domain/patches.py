"""The difference between two messages, as the operations of a JSON Patch (RFC 6902) that add, remove and replace.

Each is a list in place of an object, whose keys would be a fifth of all that a move sends. The libraries for this walk
both values in Python, which takes longer than the rest of a move. This passes over an equal part with one comparison.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import msgspec
from typing_extensions import TypeAliasType

Operation = TypeAliasType("Operation", tuple[Literal["add", "replace"], str, Any] | tuple[Literal["remove"], str])
"""Its `op`, `path` and `value`."""

FEW = 5
_LISTS = (list, tuple)
_PLAIN = (int, float, str)


def between(old: Mapping[str, Any], new: Mapping[str, Any], path: str = "") -> list[Operation]:
    """What turns one object into the other. Adding a key that is there replaces its value, in fewer letters."""
    patch: list[Operation] = []
    for key, value in new.items():
        if key not in old:
            patch.append(("add", _inside(path, key), value))
        elif (before := old[key]) is not value and before != value:
            patch += _changed(before, value, "add", _inside(path, key))
    if old.keys() != new.keys():
        patch += [("remove", _inside(path, key)) for key in old if key not in new]
    return patch


def appending(path: str, items: Iterable[object]) -> list[Operation]:
    return [("add", f"{path}/-", item) for item in items]


def _changed(old: Any, new: Any, op: Literal["add", "replace"], path: str) -> list[Operation]:
    """Changes the parts that differ, unless it is shorter to replace the whole."""
    whole: list[Operation] = [(op, path, new)]
    if not old or not new:
        return whole
    if isinstance(new, dict) and isinstance(old, dict):
        parts = between(old, new, path)
        if len(new) > FEW:
            return parts
    elif isinstance(new, _LISTS) and isinstance(old, _LISTS) and not (len(new) <= FEW and isinstance(new[0], _PLAIN)):
        parts = _in_list(old, new, path)
    else:
        return whole
    return parts if len(parts) < 2 or _size(parts) < _size(whole) else whole


def _in_list(old: Sequence[object], new: Sequence[object], path: str) -> list[Operation]:
    """Either items have changed in their places, or some have gone and others have come."""
    patch: list[Operation] = []
    if len(old) == len(new) and (len(old) < 3 or old[1:] != new[:-1]):
        for at, (before, item) in enumerate(zip(old, new, strict=True)):
            if before is not item and before != item:
                patch += _changed(before, item, "replace", f"{path}/{at}")
        return patch
    at = 0
    for item in old:
        if at < len(new) and item == new[at]:
            at += 1
        else:
            patch.append(("remove", f"{path}/{at}"))
    return patch + appending(path, new[at:])


def _inside(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"


def _size(patch: list[Operation]) -> int:
    return len(msgspec.json.encode(patch))
