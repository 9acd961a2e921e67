"""The page's files: compressed, and checked against their ETag on every load, so that an update shows at once.

A new visitor asks for about 140. Each is read anew, which costs next to nothing, but compressed only once.
"""

import gzip
import re
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from getaway.registry import GAMES
from getaway.texts import LANGUAGES, SHARED

FOLDER = Path(__file__).parents[1] / "static"

# Python's own table comes from the registry on Windows, where programs leave types under which no module runs.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_IMPORT = re.compile(rb'^@import "([^"]+)";', re.MULTILINE)


class _Content(NamedTuple):
    plain: bytes
    compressed: bytes
    etag: str


def serve_page(app: FastAPI) -> None:
    files = _files()
    # It changes whenever one of the files does, and is the same in every process and on every machine.
    app.state.build = sha256(b"".join(files[name].read_bytes() for name in sorted(files))).hexdigest()[:12]

    async def serve(request: Request, name: str | None = None) -> Response:
        if (file := files.get(name or request.path_params["name"])) is None:
            raise HTTPException(404)
        return _answer(request, file)

    app.router.add_route("/static/{name:path}", serve, include_in_schema=False)
    for path, name in (("/", "index.html"), ("/service-worker.js", "app/service-worker.js")):
        app.router.add_route(path, partial(serve, name=name), include_in_schema=False)


def _files() -> dict[str, Path]:
    """By their path below `static/`. Under `texts/` are the catalogues that the page shares with Python."""
    files = {file.relative_to(FOLDER): file for file in FOLDER.rglob("*") if file.suffix in MEDIA_TYPES}
    for name, catalogue in ({"": SHARED} | {name: kind.texts for name, kind in GAMES.items()}).items():
        for language in LANGUAGES:
            files[Path("texts", name, f"{language}.json")] = catalogue.folders[0] / f"{language}.json"
    return {path.as_posix(): file for path, file in files.items()}


def _answer(request: Request, file: Path) -> Response:
    try:
        content = _packed(_read(file))
    except FileNotFoundError:  # An upgrade has removed it, and the server has yet to be restarted.
        raise HTTPException(404) from None
    headers = {"Cache-Control": "no-cache", "ETag": content.etag, "Vary": "Accept-Encoding"}
    if content.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", "") and len(content.compressed) < len(content.plain):
        return Response(content.compressed, 200, headers | {"Content-Encoding": "gzip"}, MEDIA_TYPES[file.suffix])
    return Response(content.plain, 200, headers, MEDIA_TYPES[file.suffix])


def _read(file: Path) -> bytes:
    """A style sheet comes with those that it imports in it, which spares the first page twenty requests."""
    plain = file.read_bytes()
    return _IMPORT.sub(lambda found: _read(file.parent / found[1].decode()), plain) if file.suffix == ".css" else plain


@lru_cache(maxsize=1024)
def _packed(plain: bytes) -> _Content:
    return _Content(plain, gzip.compress(plain), f'W/"{sha256(plain).hexdigest()[:12]}"')
