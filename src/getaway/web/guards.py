"""Checks on every request before it is routed, and the headers on every answer."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import Response
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from getaway.core.files import MAX_BYTES
from getaway.web.errors import failure

MAX_BODY = 256 * 1024
UPLOAD_PATH = "/api/records"
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guards:
    def __init__(self, app: ASGIApp, loopback: bool) -> None:
        self.app = app
        self.loopback = loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        limit = MAX_BYTES if scope["path"] == UPLOAD_PATH else MAX_BODY
        refusal = self._refusal(Headers(scope=scope), limit)
        if scope["type"] == "http":
            await (refusal or self.app)(scope, _limited(receive, limit), _with_headers(send))
        elif refusal:
            await send({"type": "websocket.close"})  # Before it is accepted, this answers 403.
        else:
            await self.app(scope, receive, send)

    def _refusal(self, headers: Headers, limit: int) -> Response | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        # Otherwise any site could point its own name at 127.0.0.1 and then count as this origin.
        if self.loopback and not _names_loopback(host):
            return failure(403, "bad_host", "this server answers only to localhost; start it with --lan for others")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return failure(403, "bad_origin", "pages of other sites may not use this server")
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > limit:
            return failure(413, "too_large", _too_large(limit))
        return None


def _names_loopback(host: str) -> bool:
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
        return name == "localhost" or name.endswith(".localhost") or ip_address(name).is_loopback
    except ValueError:
        return False


def _too_large(limit: int) -> str:
    return "a record may have at most 1 MB" if limit == MAX_BYTES else f"a body may have at most {limit // 1024} KB"


def _limited(receive: Receive, limit: int) -> Receive:
    """Bounds a body that is sent in chunks, with no length up front."""
    received = 0

    async def limited() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise HTTPException(413, _too_large(limit))
        return message

    return limited


def _with_headers(send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update(HEADERS)
            headers.setdefault("Cache-Control", "no-store")
        await send(message)

    return sending
