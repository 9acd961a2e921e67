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
    """Takes the response's model from a return type of `JsonResponse[Model]`."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        if get_origin(returned := get_type_hints(endpoint)["return"]) is JsonResponse:
            (options["response_model"],) = get_args(returned)
        super().__init__(path, endpoint, **options)


def to_json(content: object) -> str:
    try:
        return msgspec.json.encode(content).decode()
    except (ValueError, TypeError):  # Only the slower encoder takes NumPy's floats, or half a character from a client.
        return json.dumps(content, default=_plain)


def _plain(value: object) -> object:
    return msgspec.json.decode(value) if isinstance(value, msgspec.Raw) else msgspec.to_builtins(value)
