"""A cache that knows its arguments by identity, for values that are slow to hash."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Generic, TypeVar

Value = TypeVar("Value")
Result = TypeVar("Result")

REMEMBERED = 256
"""Enough for all the moves that a busy server has under way."""


class _Same(Generic[Value]):
    __slots__ = ("value",)

    def __init__(self, value: Value) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.value is other.value


def once_for_each(function: Callable[[Value], Result]) -> Callable[[Value], Result]:
    """Remembers the results for the last few objects, which must be immutable. Nobody may change a result."""
    remembered = lru_cache(REMEMBERED)(lambda same: function(same.value))

    @wraps(function)
    def recall(value: Value) -> Result:
        return remembered(_Same(value))

    return recall
