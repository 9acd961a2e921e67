"""The page's files: compressed, and checked against their ETag on every load, so that an update shows at once."""

import mimetypes
import os
from hashlib import sha256
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from getaway.registry import GAMES
from getaway.texts import LANGUAGES, SHARED

FOLDER = Path(__file__).parents[1] / "static"

# Windows takes these from its registry, where other programs leave types under which no browser runs a module.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


def _catalogues() -> dict[Path, Path]:
    """By their path below `static/`."""
    catalogues = {"": SHARED} | {name: kind.texts for name, kind in GAMES.items()}
    return {
        Path("texts", name, f"{language}.json"): catalogue.folders[0] / f"{language}.json"
        for name, catalogue in catalogues.items()
        for language in LANGUAGES
    }


class _PageFiles(StaticFiles):
    """The files in `static/`, and under `texts/` the catalogues that the page shares with Python."""

    def __init__(self) -> None:
        super().__init__(directory=FOLDER, check_dir=False)
        self._catalogues = _catalogues()

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        file = self._catalogues.get(Path(path))
        return (str(file), file.stat()) if file else super().lookup_path(path)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def build_of_page() -> str:
    """Changes whenever one of its files does, and is the same in every process and on every machine."""
    files = sorted(file for file in FOLDER.rglob("*") if file.suffix in MEDIA_TYPES)
    return sha256(b"".join(file.read_bytes() for file in (*files, *_catalogues().values()))).hexdigest()[:12]


def serve_page(app: FastAPI) -> None:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    files = _PageFiles()

    async def index(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    async def service_worker(request: Request) -> Response:
        return await files.get_response("app/service-worker.js", request.scope)

    app.state.build = build_of_page()
    app.router.add_route("/", index, include_in_schema=False)
    app.router.add_route("/service-worker.js", service_worker, include_in_schema=False)
    app.mount("/static", GZipMiddleware(files, compresslevel=6))
