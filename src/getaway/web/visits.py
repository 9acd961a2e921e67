"""Who is asking, and about which table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from getaway.tables import tokens
from getaway.tables.errors import Reason, Refusal
from getaway.tables.hall import Hall
from getaway.tables.messages import View
from getaway.tables.model import Table
from getaway.tables.room import Room
from getaway.tables.tokens import Key
from getaway.web.limits import MOVES, Rate
from getaway.web.typed import Answer

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
LogFrom = Annotated[int, Query(ge=0, description="Leave this many moves out of `log`.")]


def bad_token(message: str = "this needs a token from this server, sent as 'Authorization: Bearer'") -> Refusal:
    return Refusal(Reason.BAD_TOKEN, message)


@dataclass(frozen=True)
class Caller:
    hall: Hall
    token: str | None
    known_key: Key | None
    request: Request

    def spend(self, rate: Rate) -> None:
        self.request.app.state.limits.spend(rate, self.request.state.client)

    @property
    def key(self) -> Key:
        if self.known_key is None:
            raise bad_token()
        return self.known_key

    @property
    def key_or_spectator(self) -> Key | None:
        return None if self.token is None else self.key

    def own_or_new_token(self) -> tuple[str, Key]:
        token = self.token if self.token and self.known_key else tokens.new_token()
        return token, tokens.key_of(token)


@dataclass(frozen=True)
class Visit(Caller):
    room: Room
    log_from: int

    def view(self) -> Answer[View]:
        return Answer(self.room.view(self.key_or_spectator, self.log_from))

    async def change(self, change: Callable[[Table, Key], Table]) -> Answer[View]:
        """Make a change in the caller's name, and answer with the view."""
        key = self.key
        self.spend(MOVES)
        await self.hall.change(self.room, lambda table: change(table, key))
        return self.view()


async def _caller(request: Request, bearer: Bearer) -> Caller:
    hall: Hall = request.app.state.hall
    token = bearer.credentials if bearer else None
    return Caller(hall, token, await hall.known_key(token), request)


async def _visit(request: Request, bearer: Bearer, table_id: str, log_from: LogFrom = 0) -> Visit:
    hall: Hall = request.app.state.hall
    token, room = bearer.credentials if bearer else None, await hall.room(table_id)
    return Visit(hall, token, await hall.known_key(token, room), request, room, log_from)


Calling = Annotated[Caller, Depends(_caller)]
Visiting = Annotated[Visit, Depends(_visit)]
