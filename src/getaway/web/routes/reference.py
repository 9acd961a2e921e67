"""The API's description: as OpenAPI, and as a plain page that needs no script and no network."""

import re
from collections.abc import Iterable
from html import escape

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from getaway.core.protocol import Json

STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 56rem; margin: auto; padding: 1rem; }
h2 { margin-top: 3rem; }
section { border-top: 1px solid #8886; overflow-x: auto; padding-bottom: 1rem; }
h3 { font-size: 1rem; overflow-wrap: anywhere; }
h3 b { background: #8883; border-radius: .3rem; padding: .15rem .4rem; }
table { border-collapse: collapse; }
th, td { padding: .2rem 1.2rem .2rem 0; text-align: left; vertical-align: top; }
small { opacity: .75; }
"""
BOUNDS = {
    "minimum": "at least {:g}",
    "maximum": "at most {:g}",
    "maxLength": "up to {} characters",
    "maxItems": "up to {} items",
}

router = APIRouter(include_in_schema=False)


@router.get("/openapi.json")
def show_openapi(request: Request) -> Response:
    return JSONResponse(_without_tuples(request.app.state.describe_api()))


@router.get("/api/docs")
def show_reference(request: Request) -> Response:
    return HTMLResponse(_page(request.app.state.describe_api()))


@router.get("/api/docs.css")
async def show_style() -> Response:
    return Response(STYLE, media_type="text/css")


def _without_tuples(value: object) -> object:
    """A schema with each tuple as a list of fixed length. Tools such as Schemathesis fail on `prefixItems`."""
    if isinstance(value, list):
        return [_without_tuples(item) for item in value]
    if not isinstance(value, dict):
        return value
    if items := value.get("prefixItems"):
        kinds = [item for place, item in enumerate(items) if item not in items[:place]]
        value = {**value, "items": {"anyOf": kinds} if kinds[1:] else kinds[0]}
    return {key: _without_tuples(item) for key, item in value.items() if key != "prefixItems"}


def _page(api: Json) -> str:
    groups: dict[str, list[str]] = {}
    for path, operations in api["paths"].items():
        for method, operation in operations.items():
            groups.setdefault(operation["tags"][0], []).append(_operation(method, path, operation))
    groups["Types"] = [_schema(name, schema) for name, schema in api["components"]["schemas"].items()]
    title = escape(api["info"]["title"])
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{title}</title><link rel="stylesheet" href="docs.css"><link rel="icon" href="data:,">'
        f"<main><h1>{title}</h1><p>{_prose(api['info'])}</p>"
        '<p>For programs: <a href="../openapi.json">openapi.json</a></p>'
        + "".join(f"<h2>{escape(name)}</h2>{''.join(parts)}" for name, parts in groups.items())
        + "</main></html>"
    )


def _operation(method: str, path: str, operation: Json) -> str:
    rows = [
        (f"<code>?{escape(parameter['name'])}</code>", _type(parameter["schema"]), _prose(parameter))
        for parameter in operation.get("parameters", ())
        if parameter["in"] == "query"
    ]
    for label, message in (("Body", operation.get("requestBody")), ("Answer", operation["responses"]["200"])):
        for media_type, content in (message or {}).get("content", {}).items():
            is_json = media_type == "application/json"
            rows.append(
                (label, _type(content["schema"]) if is_json else f"a file, <code>{escape(media_type)}</code>", "")
            )
    heading = f"<h3><b>{method.upper()}</b> <code>{escape(path)}</code></h3>"
    return f"<section>{heading}<p>{_prose(operation)}</p>{_table(rows)}</section>"


def _schema(name: str, schema: Json) -> str:
    required = schema.get("required", ())
    rows = [
        (f"<code>{escape(key)}</code>{'' if key in required else ' <small>optional</small>'}", _type(of), _prose(of))
        for key, of in schema.get("properties", {}).items()
    ]
    content = _table(rows) if rows else _type(schema)
    return f'<section id="{escape(name)}"><h3>{escape(name)}</h3><p>{_prose(schema)}</p>{content}</section>'


def _type(schema: Json) -> str:
    if "$ref" in schema:
        name = escape(schema["$ref"].rpartition("/")[2])
        return f'<a href="#{name}">{name}</a>'
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return " or ".join(f'<code>"{escape(value)}"</code>' for value in schema["enum"])
    if "prefixItems" in schema:
        return f"[{', '.join(map(_type, schema['prefixItems']))}]"
    if schema["type"] == "array":
        name = f"[{_type(schema['items'])}]"
    elif isinstance(values := schema.get("additionalProperties"), dict):
        name = f"{{name: {_type(values)}}}"
    else:
        name = escape(schema["type"])
    bounds = ", ".join(text.format(schema[key]) for key, text in BOUNDS.items() if key in schema)
    return f"{name} <small>({bounds})</small>" if bounds else name


def _table(rows: Iterable[tuple[str, str, str]]) -> str:
    cells = (f'<tr><th scope="row">{name}</th><td>{kind}</td><td>{text}</td></tr>' for name, kind, text in rows)
    return f"<table>{''.join(cells)}</table>"


def _prose(described: Json) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(described.get("description", "")))
