"""The socket that sends each part of a club's page whenever it changes."""

import asyncio
from functools import partial
from typing import Literal

from fastapi import APIRouter, WebSocket

from getaway.messages import Message
from getaway.tables.domain.clubs.model import not_member
from getaway.tables.domain.errors import bad_token
from getaway.tables.runtime.room import Watcher
from getaway.tables.services.clubs.pages import Page
from getaway.tables.storage.clubs import members
from getaway.web import sockets
from getaway.web.callers import identify, services_of
from getaway.web.http.json_responses import to_json

router = APIRouter()


class YouMessage(Message):
    type: Literal["you"]
    you: str
    """Your id as a member."""


@router.websocket("/api/clubs/{club_id}/socket")
async def follow_club(socket: WebSocket, club_id: str) -> None:
    async with sockets.accepted(socket):
        services, hello = services_of(socket), await sockets.hello(socket)
        token, identity = await identify(socket, hello.token)
        if identity is None:
            raise bad_token()
        if not await services.hall.read(members.member_of, services.hall.store, club_id, identity.key):
            raise not_member()
        async with services.clubs.watch(club_id, identity.key) as (page, watcher):
            set_looking = partial(services.hall.lounges.set_looking, club_id, watcher)
            set_looking(hello.looking)
            pushing = asyncio.create_task(_push(socket, page, watcher, token))
            answering = asyncio.create_task(sockets.answer_pings(socket, set_looking))
            try:
                await asyncio.gather(pushing, answering)
            finally:
                pushing.cancel()
                answering.cancel()


async def _push(socket: WebSocket, page: Page, watcher: Watcher, token: str | None) -> None:
    sent: dict[str, str] = {}
    while True:
        await watcher.changed.wait()
        watcher.changed.clear()
        if watcher.in_doubt:
            watcher.in_doubt = False
            if (identity := await services_of(socket).hall.identities.of(token)) is None:
                raise bad_token()
            if identity.key != watcher.key:  # It has been paired, and comes back as that player.
                await socket.close(sockets.COME_BACK)
                return
        if watcher.key not in page.members:
            raise not_member()
        you = to_json(YouMessage(type="you", you=page.members[watcher.key].id))
        for name, text in {"you": you, **page.feeds}.items():
            if sent.get(name) != text:
                sent[name] = text
                await sockets.send_text(socket, text)
