"""What the API's messages are made of. Each is a TypedDict beside the code that builds it.

mypy checks that code against it, FastAPI describes it in OpenAPI, and the page's types are generated from there.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any

from typing_extensions import TypedDict

from getaway.core.errors import GetawayError
from getaway.core.protocol import GameKind, learning
from getaway.registry import GAMES

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler


class Message(TypedDict):
    pass


# What pydantic's `with_config` does. The library and the commands start faster without importing pydantic.
Message.__pydantic_config__ = {"use_attribute_docstrings": True}  # type: ignore[attr-defined]


@dataclass(frozen=True)
class OfAnyGame:
    """Describes a value in OpenAPI as the union of the games' own types for it."""

    type_of: Callable[[GameKind], Any]

    def __get_pydantic_core_schema__(self, _source: object, handler: "GetCoreSchemaHandler") -> object:
        return handler.generate_schema(reduce(or_, filter(None, map(self.type_of, GAMES.values()))))


Scene = Annotated[Mapping[str, object], OfAnyGame(lambda kind: kind.scene_type)]
Event = Annotated[Mapping[str, object], OfAnyGame(lambda kind: kind.event_type)]
Preview = Annotated[Mapping[str, object], OfAnyGame(lambda kind: kind.picking and kind.picking.PREVIEW_TYPE)]
Outcome = Annotated[learning.Outcome, OfAnyGame(lambda kind: kind.daily and kind.daily.OUTCOME_TYPE)]
SetData = dict[str, Any]
"""A set file's content, key for key."""


class Error(Message):
    code: str
    """For programs, and for translation."""
    message: str
    """In English."""
    facts: dict[str, Any]
    """The values that the message mentions."""


def describe(error: GetawayError) -> Error:
    return {"code": error.code, "message": str(error), "facts": error.facts}
