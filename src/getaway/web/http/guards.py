"""Checks on every request before it is routed, and the headers on every answer."""

import asyncio
import logging
import time
from contextlib import ExitStack
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import Response
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from getaway.core.files import MAX_BYTES
from getaway.tables.domain.errors import Refusal
from getaway.web.http.clients import Client, Networks, identify
from getaway.web.http.connections import MAX_HEAD, too_large_head
from getaway.web.http.errors import failure, refusal
from getaway.web.http.rate_limits import REQUESTS, SOCKETS, UNANSWERED, Limits

BODY_SECONDS = 30.0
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
_RAW_HEADERS = [(name.lower().encode(), value.encode()) for name, value in HEADERS.items()]

logger = logging.getLogger(__name__)


class Guards:
    def __init__(
        self, app: ASGIApp, loopback: bool, limits: Limits, proxies: Networks = (), public: str | None = None
    ) -> None:
        """`public` is the origin of the public address."""
        self.app = app
        self._loopback, self._limits, self._proxies = loopback, limits, proxies
        self._public = public
        self._told_of_proxy = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        headers, is_socket = Headers(scope=scope), scope["type"] == "websocket"
        client = scope["state"]["client"] = identify(scope, headers, self._proxies, self._public)
        self._notice_proxy(client, headers)
        limit = MAX_BYTES if scope["path"] == UPLOAD_PATH else MAX_BODY
        with ExitStack() as held:
            refused = too_large_head() if _head_size(scope) > MAX_HEAD else self._refusal(client, headers, limit)
            try:
                if not refused and not scope["path"].startswith("/static/"):
                    self._limits.spend(REQUESTS, client)
                    held.enter_context(self._limits.hold(SOCKETS if is_socket else UNANSWERED, client))
            except Refusal as error:
                refused = refusal(error)
            if is_socket:
                await (refused or self.app)(scope, receive, send)
            else:
                await (refused or self.app)(scope, _limited(receive, limit), _with_headers(send, scope))

    def _refusal(self, client: Client, headers: Headers, limit: int) -> Response | None:
        origin, proxy = headers.get("origin"), "or, behind a proxy, with --trust-proxy or --public-url"
        # Otherwise any site could point its own name at 127.0.0.1 and then count as this origin.
        if self._loopback and not (
            client.proxied or _names_loopback(client.host) or client.public in client.host_origins
        ):
            return failure(403, "bad_host", f"this server answers only to localhost; start it with --lan {proxy}")
        if origin is not None and origin.lower() not in client.origins:
            return failure(403, "bad_origin", "pages of other sites may not use this server")
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > limit:
            return failure(413, "too_large", _too_large(limit))
        return None

    def _notice_proxy(self, client: Client, headers: Headers) -> None:
        if not (client.proxied or self._told_of_proxy) and "x-forwarded-for" in headers:
            self._told_of_proxy = True
            advice = "If it is your proxy, start with --trust-proxy, or all its clients share one set of limits."
            logger.warning("%s sends forwarded headers, which are ignored. %s", client.address, advice)


def _head_size(scope: Scope) -> int:
    """The connection refuses only a head that is still growing, and not one that has arrived in one go."""
    lines = sum(len(name) + len(value) + len(b": \r\n") for name, value in scope["headers"])
    return lines + len(scope["raw_path"]) + len(scope["query_string"])


def _names_loopback(host: str) -> bool:
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
        return name == "localhost" or name.endswith(".localhost") or ip_address(name).is_loopback
    except ValueError:
        return False


def _too_large(limit: int) -> str:
    return "a record may have at most 1 MB" if limit == MAX_BYTES else f"a body may have at most {limit // 1024} KB"


def _limited(receive: Receive, limit: int) -> Receive:
    """Bounds a body that is sent in chunks, with no length up front, or that never ends."""
    received = 0
    deadline: float | None = asyncio.get_running_loop().time() + BODY_SECONDS

    async def limited() -> Message:
        nonlocal received, deadline
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408, f"a body must arrive within {BODY_SECONDS:g} s", {"Connection": "close"}) from None
        received += len(message.get("body", b""))
        if received > limit:
            raise HTTPException(413, _too_large(limit))
        if not message.get("more_body"):
            deadline = None
        return message

    return limited


def _with_headers(send: Send, scope: Scope) -> Send:
    began = time.monotonic()

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = message["headers"] = [*message["headers"], *_RAW_HEADERS]
            if not any(name == b"cache-control" for name, _ in headers):
                headers.append((b"cache-control", b"no-store"))
            if message["status"] == 200 and (cookie := scope["state"].get("cookie")):
                headers.append((b"set-cookie", cookie.encode()))
            if logger.isEnabledFor(logging.DEBUG):
                who, took = scope["state"]["client"].address, 1000 * (time.monotonic() - began)
                logger.debug("%s %s %r %d in %.0f ms", who, scope["method"], scope["path"], message["status"], took)
        await send(message)

    return sending
