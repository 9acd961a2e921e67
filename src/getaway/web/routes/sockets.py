"""The socket that sends a table's view whenever it changes. Clients act over HTTP."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from getaway.core.errors import GetawayError
from getaway.messages import Error, Message, describe
from getaway.tables.domain.errors import bad_token, no_table
from getaway.tables.domain.messages import View
from getaway.tables.domain.players.identity import Identity
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.room import Room, Watcher
from getaway.web.callers import identify, services_of
from getaway.web.http.json_responses import to_json
from getaway.web.http.rate_limits import REQUESTS
from getaway.web.requests import Hello, Ping

MAX_MESSAGE = 4096
HELLO_SECONDS = 10
SEND_SECONDS = 30
REFUSED = 1008

router = APIRouter()


class ViewMessage(Message):
    type: Literal["view"]
    view: View


class ErrorMessage(Message):
    """The last before the socket is closed."""

    type: Literal["error"]
    error: Error


class Pong(Message):
    type: Literal["pong"]


SocketMessage = ViewMessage | ErrorMessage | Pong


@router.websocket("/api/tables/{table_id}/socket")
async def follow_table(socket: WebSocket, table_id: str) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            await _follow(socket, services_of(socket).hall, table_id)
        except GetawayError as error:
            await _send(socket, ErrorMessage(type="error", error=describe(error)))
            await socket.close(REFUSED)


async def _follow(socket: WebSocket, hall: Hall, table_id: str) -> None:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = Hello.model_validate(await _receive(socket))
    except (TimeoutError, ValueError):
        raise GetawayError('the first message must be {"token": a token or null, "log_from": a number}') from None
    room = await hall.room(table_id)
    token, identity = await identify(socket, hello.token)
    with hall.watch(room, _key(token, identity)) as watcher:
        hall.set_looking(room, watcher, hello.looking)
        await hall.refresh(room)  # Other processes' changes are fetched only for a room that is watched.
        pushing = asyncio.create_task(_push_views(socket, room, watcher, token, hello.log_from))
        answering = asyncio.create_task(_answer_pings(socket, partial(hall.set_looking, room, watcher)))
        try:
            await asyncio.gather(pushing, answering)
        finally:
            pushing.cancel()
            answering.cancel()
            del pushing, answering  # Their error refers to this frame, and the cycle would keep the table in memory.


def _key(token: str | None, identity: Identity | None) -> Key | None:
    if token is not None and identity is None:
        raise bad_token()
    return identity.key if identity else None


async def _push_views(socket: WebSocket, room: Room, watcher: Watcher, token: str | None, log_from: int) -> None:
    hall, corrections = services_of(socket).hall, room.table.corrections
    while True:
        await watcher.changed.wait()
        while watcher.in_doubt:
            watcher.in_doubt = False
            hall.rename_watcher(room, watcher, _key(token, await hall.identities.of(token)))
        watcher.changed.clear()
        if room.closed:
            raise no_table()
        if room.table.corrections != corrections:
            corrections, log_from = room.table.corrections, 0
        view = room.view(watcher.key, log_from)
        log_from = len(room.table.log)
        await _send(socket, ViewMessage(type="view", view=view))


async def _answer_pings(socket: WebSocket, set_looking: Callable[[bool], None]) -> None:
    while True:
        try:
            ping = Ping.model_validate(await _receive(socket))
        except ValueError:
            raise GetawayError('after the first message, only {"type": "ping"} is understood') from None
        socket.app.state.limits.spend(REQUESTS, socket.state.client)
        if ping.looking is not None:
            set_looking(ping.looking)
        await _send(socket, Pong(type="pong"))


async def _receive(socket: WebSocket) -> object:
    """The next message, or None if it is not JSON."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    try:
        return json.loads(message.get("text") or "")
    except (ValueError, RecursionError):
        return None


async def _send(socket: WebSocket, message: SocketMessage) -> None:
    try:
        async with asyncio.timeout(SEND_SECONDS):  # It waits only for a client that has stopped reading.
            await socket.send_text(to_json(message))
    except (TimeoutError, RuntimeError) as error:  # The latter says that the socket has closed meanwhile.
        raise WebSocketDisconnect from error
