"""The socket that sends a table's view whenever it changes. Clients act over HTTP."""

import asyncio
import json
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from getaway.core.errors import GetawayError
from getaway.tables import views
from getaway.tables.hall import Hall
from getaway.tables.room import Room, Watcher
from getaway.web.bodies import Hello
from getaway.web.errors import describe, to_json
from getaway.web.visits import Caller

MAX_MESSAGE = 4096
HELLO_SECONDS = 10
REFUSED = 1008

router = APIRouter()


@router.websocket("/api/tables/{table_id}/socket")
async def follow_table(socket: WebSocket, table_id: str) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            await _follow(socket, socket.app.state.hall, table_id)
        except GetawayError as error:
            await _send(socket, {"type": "error", "error": describe(error)})
            await socket.close(REFUSED)


async def _follow(socket: WebSocket, hall: Hall, table_id: str) -> None:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = Hello.model_validate(await _receive(socket))
    except (TimeoutError, ValueError):
        raise GetawayError('the first message must be {"token": a token or null, "log_from": a number}') from None
    room = await hall.room(table_id)
    key = Caller(hall, hello.token, await hall.known_key(hello.token, room)).key_or_spectator
    with room.watch(key) as watcher:
        pushing = asyncio.create_task(_push_views(socket, room, watcher, hello.log_from))
        answering = asyncio.create_task(_answer_pings(socket))
        try:
            await asyncio.gather(pushing, answering)
        finally:
            pushing.cancel()
            answering.cancel()


async def _push_views(socket: WebSocket, room: Room, watcher: Watcher, log_from: int) -> None:
    corrections = room.table.corrections
    while True:
        await watcher.changed.wait()
        watcher.changed.clear()
        if room.table.corrections != corrections:
            corrections, log_from = room.table.corrections, 0
        view = views.current(room, watcher.key, log_from)
        log_from = len(view["moves"])
        await _send(socket, {"type": "view", "view": view})


async def _answer_pings(socket: WebSocket) -> None:
    while await _receive(socket) == {"type": "ping"}:
        await _send(socket, {"type": "pong"})
    raise GetawayError('after the first message, only {"type": "ping"} is understood')


async def _receive(socket: WebSocket) -> object:
    """The next message, or None if it is not JSON."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    try:
        return json.loads(message.get("text") or "")
    except (ValueError, RecursionError):
        return None


async def _send(socket: WebSocket, message: object) -> None:
    text = to_json(message)
    try:
        await socket.send_text(text)
    except RuntimeError as error:  # How Starlette and Uvicorn say that the socket has closed meanwhile.
        raise WebSocketDisconnect from error
