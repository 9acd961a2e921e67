"""The socket that follows a table. It sends whole views, or else patches, and then it takes moves too."""

import asyncio
from abc import ABC, abstractmethod
from functools import partial
from typing import Literal, NotRequired

from fastapi import APIRouter, WebSocket
from pydantic import ValidationError

from getaway.core.errors import GetawayError
from getaway.messages import Error, Message, describe
from getaway.tables.domain import views
from getaway.tables.domain.errors import no_table
from getaway.tables.domain.messages import Previews, View
from getaway.tables.domain.model import Table
from getaway.tables.domain.patches import Operation
from getaway.tables.domain.playing import play
from getaway.tables.runtime.feed import Feed
from getaway.tables.runtime.room import Watcher
from getaway.tables.services.clubs.access import Entry
from getaway.web import sockets
from getaway.web.callers import TableCaller, at_table
from getaway.web.http.errors import invalid_field
from getaway.web.http.rate_limits import REQUESTS
from getaway.web.requests import MovesBySocket, PickBySocket, PreviewBySocket

router = APIRouter()


class ViewMessage(Message):
    type: Literal["view"]
    view: View


class PatchMessage(Message):
    type: Literal["patch"]
    patch: list[Operation]


class Answer(Message):
    type: Literal["answer"]
    id: str
    """The request's."""
    patch: NotRequired[list[Operation]]
    """Brings the view up to date. Apply it first."""
    error: NotRequired[Error]
    preview: NotRequired[list[Operation]]
    """Turns a copy of the view into what it would be after the moves."""
    previews: NotRequired[Previews]


SocketMessage = ViewMessage | PatchMessage | Answer | sockets.ErrorMessage | sockets.Pong


@router.websocket("/api/tables/{table_id}/socket")
async def follow_table(socket: WebSocket, table_id: str) -> None:
    async with sockets.accepted(socket):
        hello = await sockets.hello(socket)
        caller = await at_table(socket, hello.token, table_id, hello.log_from)
        hall, room = caller.hall, caller.room
        with hall.watch(room, caller.key_or_spectator) as watcher:
            hall.set_looking(room, watcher, hello.looking)
            await hall.refresh(room)  # Other processes' changes are fetched only for a room that is watched.
            await (_Patches if hello.patches else _Views)(socket, caller, watcher).run()


class _Line(ABC):
    """An open socket. One task tells it of changes, and one answers it."""

    def __init__(self, socket: WebSocket, caller: TableCaller, watcher: Watcher) -> None:
        self._socket, self._caller, self._watcher, self._room = socket, caller, watcher, caller.room
        self._set_looking = partial(caller.hall.set_looking, caller.room, watcher)
        self._entry = Entry(caller.hall)
        self._turn = asyncio.Lock()
        """Keeps messages in their order, and a move from being cut off between the disk and the other players."""

    async def run(self) -> None:
        telling, answering = asyncio.create_task(self._keep_telling()), asyncio.create_task(self._keep_answering())
        try:
            await asyncio.gather(telling, answering)
        finally:
            telling.cancel()
            try:
                await self._turn.acquire()
            finally:
                answering.cancel()
                del telling, answering  # Their error refers to this frame, and the cycle would keep the table alive.

    @abstractmethod
    async def _tell(self) -> None: ...

    async def _answer(self, message: object) -> None:
        await sockets.answer_ping(self._socket, message, self._set_looking)

    async def _keep_telling(self) -> None:
        while True:
            await self._watcher.changed.wait()
            async with self._turn:
                if self._watcher.changed.is_set():
                    await self._admit()
                    await self._tell()

    async def _keep_answering(self) -> None:
        while True:
            message = await sockets.receive(self._socket)
            async with self._turn:
                await self._answer(message)

    async def _admit(self) -> None:
        """Before anything is told: who is listening now, whether they still may, and whether there is a table."""
        watcher, room = self._watcher, self._room
        while watcher.in_doubt:
            watcher.in_doubt = False
            self._entry.doubt()
            self._caller.hall.rename_watcher(room, watcher, (await self._caller_now()).key_or_spectator)
        watcher.changed.clear()
        await self._entry.require(room.table, watcher.key)
        if room.closed:
            raise no_table()

    async def _caller_now(self) -> TableCaller:
        return await at_table(self._socket, self._caller.token, self._room.table.id)


class _Views(_Line):
    def __init__(self, socket: WebSocket, caller: TableCaller, watcher: Watcher) -> None:
        super().__init__(socket, caller, watcher)
        self._corrections, self._log_from = self._room.table.corrections, caller.log_from

    async def _tell(self) -> None:
        table = self._room.table
        view = self._room.view(self._watcher.key, self._log_from if table.corrections == self._corrections else 0)
        self._corrections, self._log_from = table.corrections, len(table.log)
        await sockets.send(self._socket, ViewMessage(type="view", view=view))


class _Patches(_Line):
    _feed: Feed

    async def run(self) -> None:
        await self._admit()
        self._feed = Feed(self._room, self._watcher.key)
        await sockets.send(self._socket, ViewMessage(type="view", view=self._feed.view))
        await super().run()

    async def _tell(self) -> None:
        if patch := self._feed.advance(self._watcher.key):
            await sockets.send(self._socket, PatchMessage(type="patch", patch=patch))

    async def _answer(self, message: object) -> None:
        match message:
            case {"type": "moves" | "preview" | "pick" as kind, "id": str(request_id)}:
                await sockets.send(self._socket, await self._carry_out(kind, request_id, message))
            case _:
                understood = 'a "ping", or "moves", a "preview" or a "pick" with an "id",'
                await sockets.answer_ping(self._socket, message, self._set_looking, understood)

    async def _carry_out(self, kind: str, request_id: str, request: object) -> Answer:
        answer = Answer(type="answer", id=request_id)
        try:
            self._caller.spend(REQUESTS)
            if kind == "moves":  # The others only tell, as a patch does, so they need not ask the database.
                caller, moves = await self._caller_now(), MovesBySocket.model_validate(request)
                await caller.apply(lambda table, key: play.submit(table, key, moves.batch, moves.id, moves.after))
        except (GetawayError, ValidationError) as error:
            answer["error"] = _describe(error)
        await self._admit()
        # A preview is of the very position that this patch leads to.
        if patch := self._feed.advance(self._watcher.key):
            answer["patch"] = patch
        try:
            if kind == "preview" and "error" not in answer:
                answer["preview"] = self._feed.preview(PreviewBySocket.model_validate(request).moves)
            elif kind == "pick" and "error" not in answer:
                answer["previews"] = await self._pick(self._room.table, PickBySocket.model_validate(request).piece)
        except (GetawayError, ValidationError) as error:
            answer["error"] = _describe(error)
        return answer

    async def _pick(self, table: Table, piece: str) -> Previews:
        if table.kind.picking and table.kind.picking.is_slow(table.position):
            return await self._caller.hall.replay(views.picked, table, piece)
        return views.picked(table, piece)


def _describe(error: GetawayError | ValidationError) -> Error:
    if isinstance(error, GetawayError):
        return describe(error)
    problem = error.errors()[0]
    return describe(invalid_field(".".join(map(str, problem["loc"])), problem["msg"]))
