"""What a program sees of a server, as JSON. A release records it, and the tests ask for it again."""

import json

import httpx
from websockets.sync.client import connect

HTTP = httpx.Client(trust_env=False, timeout=60)
# These tell of the running process, and not of what is stored.
FLEETING = ("as_of", "warming_up")


def send(server, token, method, path, body=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return HTTP.request(method, server.url + path, json=body, headers=headers)


def call(server, token, method, path, body=None):
    answer = send(server, token, method, path, body)
    assert answer.is_success, answer.text
    return answer.json()


def lasting(value):
    """An answer without what may differ from one request to the next, or is wording."""
    if isinstance(value, list):
        return [lasting(item) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {key: lasting(item) for key, item in value.items() if key not in FLEETING}
    if "legal" in kept:
        kept["legal"].sort()
    if isinstance(kept.get("error"), dict):
        kept["error"]["message"] = bool(kept["error"]["message"])
    return kept


def ask(server, tokens, question):
    """The answer to `[person, method, path]` or `[person, method, path, body]`."""
    person, *request = question
    answer = send(server, tokens.get(person), *request)
    return {"status": answer.status_code, "body": lasting(answer.json())}


def converse(server, token, table):
    """The socket's first message to a member and its answer to a ping."""
    with connect(f"{server.url.replace('http', 'ws', 1)}/api/tables/{table}/socket", proxy=None) as socket:
        socket.send(json.dumps({"token": token, "log_from": 1}))
        messages = [json.loads(socket.recv(60))]
        if messages[0]["type"] == "view":
            socket.send(json.dumps({"type": "ping"}))
            while (message := json.loads(socket.recv(60)))["type"] == "view":
                pass
            messages.append(message)
    return lasting(messages)


def describe_routes(openapi):
    """For each route the fields of its request and its answer, by their dotted paths."""
    schemas, routes = openapi["components"]["schemas"], {}
    for path, operations in openapi["paths"].items():
        for method, operation in operations.items():
            request, answer = {}, {}
            for each in operation.get("parameters", []):
                if each["in"] != "path":
                    _add_fields(request, f"?{each['name']}", each["schema"], schemas, each.get("required", False))
            body = operation.get("requestBody", {})
            for media, content in body.get("content", {}).items():
                _add_fields(request, media, content.get("schema", {}), schemas, body.get("required", False))
            for status, response in operation["responses"].items():
                for media, content in response.get("content", {}).items() if status.startswith("2") else ():
                    _add_fields(answer, f"{status} {media}", content.get("schema", {}), schemas, True)
            routes[f"{method.upper()} {path}"] = {"request": request, "answer": answer}
    return routes


def _add_fields(fields, path, schema, schemas, required, within=()):
    if name := schema.get("$ref", "").rpartition("/")[2]:
        if name not in within:
            _add_fields(fields, path, schemas[name], schemas, required, (*within, name))
        return
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        for choice in choices:
            _add_fields(fields, path, choice, schemas, required, within)
        return
    field = fields.setdefault(path, {"required": required, "types": []})
    field["types"] = sorted({*field["types"], schema.get("type", "any")})
    if values := schema.get("enum") or ([schema["const"]] if "const" in schema else []):
        field["values"] = sorted({*field.get("values", []), *values}, key=str)
    for key, inner in schema.get("properties", {}).items():
        _add_fields(fields, f"{path}.{key}", inner, schemas, key in schema.get("required", []), within)
    for key, step in (("items", "[]"), ("additionalProperties", "{}")):
        if isinstance(schema.get(key), dict):
            _add_fields(fields, f"{path}.{step}", schema[key], schemas, False, within)
    for inner in schema.get("prefixItems", []):
        _add_fields(fields, f"{path}.[]", inner, schemas, False, within)
