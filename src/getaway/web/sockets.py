"""What the sockets of tables and clubs have in common: the first message, pings, and the error before the end."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Literal

from fastapi import WebSocket, WebSocketDisconnect

from getaway.core.errors import GetawayError
from getaway.messages import Error, Message, describe
from getaway.web.http.json_responses import to_json
from getaway.web.http.rate_limits import REQUESTS
from getaway.web.requests import Hello, Ping

MAX_MESSAGE = 4096
HELLO_SECONDS = 10
REFUSED, COME_BACK = 1008, 1012


class ErrorMessage(Message):
    """The last before the socket is closed."""

    type: Literal["error"]
    error: Error


class Pong(Message):
    type: Literal["pong"]


@asynccontextmanager
async def accepted(socket: WebSocket) -> AsyncIterator[None]:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            yield
        except GetawayError as error:
            await send(socket, ErrorMessage(type="error", error=describe(error)))
            await socket.close(REFUSED)


async def hello(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            return Hello.model_validate(await receive(socket))
    except (TimeoutError, ValueError):
        raise GetawayError('the first message must be {"token": a token or null, "log_from": a number}') from None


async def answer_pings(socket: WebSocket, set_looking: Callable[[bool], None]) -> None:
    while True:
        await answer_ping(socket, await receive(socket), set_looking)


async def answer_ping(
    socket: WebSocket, message: object, set_looking: Callable[[bool], None], understood: str = '{"type": "ping"}'
) -> None:
    try:
        ping = Ping.model_validate(message)
    except ValueError:
        raise GetawayError(f"after the first message, only {understood} is understood") from None
    socket.app.state.limits.spend(REQUESTS, socket.state.client)
    if ping.looking is not None:
        set_looking(ping.looking)
    await send(socket, Pong(type="pong"))


async def send(socket: WebSocket, message: object) -> None:
    await send_text(socket, to_json(message))


async def send_text(socket: WebSocket, text: str) -> None:
    try:
        await socket.send_text(text)  # It waits only for a client that has stopped reading, which is soon cut off.
    except RuntimeError as error:  # The socket has closed meanwhile.
        raise WebSocketDisconnect from error


async def receive(socket: WebSocket) -> object:
    """The next message, or None if it is not JSON."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    try:
        return json.loads(message.get("text") or "")
    except (ValueError, RecursionError):
        return None
