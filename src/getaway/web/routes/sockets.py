"""The socket that sends a table's view whenever it changes. Clients act over HTTP."""

import asyncio
from functools import partial
from typing import Literal

from fastapi import APIRouter, WebSocket

from getaway.messages import Message
from getaway.tables.domain.errors import bad_token, no_table
from getaway.tables.domain.messages import View
from getaway.tables.domain.players.identity import Identity
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.room import Room, Watcher
from getaway.tables.services.clubs.access import Entry, require_entry
from getaway.web import sockets
from getaway.web.callers import identify, services_of

router = APIRouter()


class ViewMessage(Message):
    type: Literal["view"]
    view: View


SocketMessage = ViewMessage | sockets.ErrorMessage | sockets.Pong


@router.websocket("/api/tables/{table_id}/socket")
async def follow_table(socket: WebSocket, table_id: str) -> None:
    async with sockets.accepted(socket):
        await _follow(socket, services_of(socket).hall, table_id)


async def _follow(socket: WebSocket, hall: Hall, table_id: str) -> None:
    hello = await sockets.hello(socket)
    room = await hall.room(table_id)
    token, identity = await identify(socket, hello.token)
    await require_entry(hall, room.table, _key(token, identity))
    with hall.watch(room, _key(token, identity)) as watcher:
        hall.set_looking(room, watcher, hello.looking)
        await hall.refresh(room)  # Other processes' changes are fetched only for a room that is watched.
        pushing = asyncio.create_task(_push_views(socket, room, watcher, token, hello.log_from))
        answering = asyncio.create_task(sockets.answer_pings(socket, partial(hall.set_looking, room, watcher)))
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
    entry = Entry(hall)
    while True:
        await watcher.changed.wait()
        while watcher.in_doubt:
            watcher.in_doubt = False
            entry.doubt()
            hall.rename_watcher(room, watcher, _key(token, await hall.identities.of(token)))
        watcher.changed.clear()
        await entry.require(room.table, watcher.key)
        if room.closed:
            raise no_table()
        if room.table.corrections != corrections:
            corrections, log_from = room.table.corrections, 0
        view = room.view(watcher.key, log_from)
        log_from = len(room.table.log)
        await sockets.send(socket, ViewMessage(type="view", view=view))
