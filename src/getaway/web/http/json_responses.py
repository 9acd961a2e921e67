"""Responses whose type is declared once: mypy checks a route's content against it, and OpenAPI describes it."""

import json
from collections.abc import Callable
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

import msgspec
from fastapi import Response
from fastapi.routing import APIRoute

Content = TypeVar("Content")


class JsonResponse(Response, Generic[Content]):
    """JSON that skips FastAPI's validation, which would double the cost of a move. The tests validate it."""

    media_type = "application/json"

    def __init__(self, content: Content, status_code: int = 200) -> None:
        super().__init__(to_json(content), status_code)


class TypedRoute(APIRoute):
    """Notes the `content` of a route that returns `JsonResponse[Content]`, for the API's description."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        returned = get_type_hints(endpoint)["return"]
        self.content = get_args(returned)[0] if get_origin(returned) is JsonResponse else None
        super().__init__(path, endpoint, **(options | {"response_model": None} if self.content else options))


def to_json(content: object) -> str:
    try:
        return msgspec.json.encode(content).decode()
    except (ValueError, TypeError):  # Only the slower encoder takes NumPy's floats, or half a character from a client.
        return json.dumps(content, default=_plain)


def _plain(value: object) -> object:
    return msgspec.json.decode(value) if isinstance(value, msgspec.Raw) else msgspec.to_builtins(value)
