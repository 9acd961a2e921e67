"""Uvicorn waits for ever for a request's head, of any size, and for a socket's client to read. These do not."""

import asyncio

from fastapi import Response
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from getaway.web.http.errors import failure

MAX_HEAD = 64 * 1024
HEAD_SECONDS = 30.0
SEND_SECONDS = 30.0


def too_large_head() -> Response:
    return failure(431, "too_large", f"a request's headers may have at most {MAX_HEAD // 1024} KB")


class BoundedHttp(HttpToolsProtocol):
    _head: int | None = 0
    """The bytes of a head that is not yet whole, or None while a body is being read."""
    _impatience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head is not None:
            self._head += len(data)
        super().data_received(data)
        if self._head and self._head > MAX_HEAD:
            body = too_large_head().body
            head = f"HTTP/1.1 431 Too Large\r\ncontent-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
            self.transport.write(head.encode() + body)
            self.transport.close()
        elif self._head:
            self._start_waiting()

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        del self.parser  # It refers back to this, and the cycle would keep both until a full garbage collection.

    def on_headers_complete(self) -> None:
        self._head = None
        self._stop_waiting()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head = 0
        super().on_message_complete()

    def _start_waiting(self) -> None:
        self._impatience = self._impatience or self.loop.call_later(HEAD_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._impatience:
            self._impatience.cancel()
        self._impatience = None


class BoundedSocket(WebSocketsSansIOProtocol):
    _impatience: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        self._impatience = self.loop.call_later(SEND_SECONDS, self.transport.abort)
        super().pause_writing()

    def resume_writing(self) -> None:
        if self._impatience:
            self._impatience.cancel()
        super().resume_writing()
