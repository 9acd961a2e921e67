"""Who is asking, and about which table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from getaway.tables.domain import tokens
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.messages import View
from getaway.tables.domain.model import Table
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.room import Room
from getaway.tables.services.startup import Services
from getaway.web.http.json_responses import JsonResponse
from getaway.web.http.rate_limits import MOVES, Rate

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
LogFrom = Annotated[int, Query(ge=0, description="Leave this many moves out of `log`.")]


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def bad_token(message: str = "this needs a token from this server, sent as 'Authorization: Bearer'") -> Refusal:
    return Refusal(Reason.BAD_TOKEN, message)


@dataclass(frozen=True)
class Caller:
    token: str | None
    known_key: Key | None
    request: Request

    @property
    def services(self) -> Services:
        return services_of(self.request)

    @property
    def hall(self) -> Hall:
        return self.services.hall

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
class TableCaller(Caller):
    room: Room
    log_from: int

    def view(self) -> JsonResponse[View]:
        return JsonResponse(self.room.view(self.key_or_spectator, self.log_from))

    async def change(self, change: Callable[[Table, Key], Table]) -> JsonResponse[View]:
        """Make a change in the caller's name, and answer with the view."""
        key = self.key
        self.spend(MOVES)
        await self.hall.change(self.room, lambda table: change(table, key))
        return self.view()


async def _caller(request: Request, bearer: Bearer) -> Caller:
    hall = services_of(request).hall
    token = bearer.credentials if bearer else None
    return Caller(token, await hall.known_key(token), request)


async def _table_caller(request: Request, bearer: Bearer, table_id: str, log_from: LogFrom = 0) -> TableCaller:
    hall = services_of(request).hall
    token, room = bearer.credentials if bearer else None, await hall.room(table_id)
    return TableCaller(token, await hall.known_key(token, room), request, room, log_from)


AnyCaller = Annotated[Caller, Depends(_caller)]
AtTable = Annotated[TableCaller, Depends(_table_caller)]
