"""The API's description in OpenAPI.

FastAPI would work out each route's response type by itself at the start, which takes seconds. Here all are described
together, and only once someone asks.
"""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from fastapi import APIRouter, FastAPI
from pydantic import TypeAdapter

from getaway.core.protocol import Json
from getaway.web.http.json_responses import TypedRoute
from getaway.web.responses import Failure

SCHEMAS = "#/components/schemas/{model}"
_FAILURE = {"application/json": {"schema": {"$ref": SCHEMAS.format(model="Failure")}}}
FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"content": _FAILURE, "description": "Refused; nothing has changed."},
    503: {"content": _FAILURE, "description": "The database is full, locked or away; try again."},
}


def describe_api(app: FastAPI, routers: Iterable[APIRouter]) -> Json:
    routes = [route for router in routers for route in router.routes if isinstance(route, TypedRoute)]
    contents = {route.name: route.content for route in routes if route.content}
    all_in_one: Any = tuple.__class_getitem__((*contents.values(), Failure))
    described = TypeAdapter(all_in_one).json_schema(ref_template=SCHEMAS, mode="serialization")
    by_operation = dict(zip(contents, described["prefixItems"], strict=False))

    document = deepcopy(app.openapi())
    for operations in document["paths"].values():
        for operation in operations.values():
            if schema := by_operation.get(operation["operationId"]):
                operation["responses"]["200"]["content"] = {"application/json": {"schema": schema}}
    requests = document["components"]["schemas"]
    for name in requests.keys() & described["$defs"].keys():
        fields = [list(schemas[name].get("properties", ())) for schemas in (requests, described["$defs"])]
        assert fields[0] == fields[1], f"a request and another response are both called {name}"
    document["components"]["schemas"] = dict(sorted((requests | described["$defs"]).items()))
    return document
