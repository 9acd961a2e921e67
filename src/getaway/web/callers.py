"""Who is asking, and about which table or club."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from getaway.tables.domain import tokens
from getaway.tables.domain.clubs.model import Club, Member
from getaway.tables.domain.errors import bad_token
from getaway.tables.domain.messages import View
from getaway.tables.domain.model import Table
from getaway.tables.domain.players.identity import Identity
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.room import Room
from getaway.tables.services.clubs.access import require_entry
from getaway.tables.services.startup import Services
from getaway.tables.storage.clubs import members
from getaway.web.http import cookies
from getaway.web.http.json_responses import JsonResponse
from getaway.web.http.rate_limits import MOVES, Rate

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
LogFrom = Annotated[int, Query(ge=0, description="Leave this many moves out of `log`.")]
Lean = Annotated[bool, Query(description="Leave out Jailbreak's `legal` and `lays`, which grow with the town.")]


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


async def identify(connection: HTTPConnection, given: str | None) -> tuple[str | None, Identity | None]:
    """The token that counts, and whom it stands for. A cookie that no longer holds is as good as none."""
    token = cookies.token(connection) if given is None else given
    identity = await services_of(connection).hall.identities.of(token)
    return token if identity else given, identity


@dataclass(frozen=True)
class Caller:
    token: str | None
    identity: Identity | None
    request: HTTPConnection

    @property
    def services(self) -> Services:
        return services_of(self.request)

    @property
    def hall(self) -> Hall:
        return self.services.hall

    def spend(self, rate: Rate) -> None:
        self.request.app.state.limits.spend(rate, self.request.state.client)

    @property
    def household(self) -> str:
        return str(self.request.state.client.household)

    @property
    def by_cookie(self) -> bool:
        return self.token is not None and self.token == cookies.token(self.request)

    @property
    def known_key(self) -> Key | None:
        return self.identity.key if self.identity else None

    @property
    def device(self) -> Key:
        """The token's own key, where `key` is the same on all of a player's devices."""
        if self.identity is None:
            raise bad_token()
        return self.identity.device

    @property
    def player(self) -> Identity:
        if self.identity is None:
            raise bad_token()
        return self.identity.require_player()

    @property
    def key(self) -> Key:
        if self.known_key is None:
            raise bad_token()
        return self.known_key

    @property
    def key_or_spectator(self) -> Key | None:
        return None if self.token is None else self.key

    def own_or_new_token(self) -> tuple[str, Key]:
        """A new one is stored with its first seat, and is the answer's cookie."""
        if self.token and self.identity:
            return self.token, self.identity.key
        token = tokens.new_token()
        cookies.keep(self.request, token)
        return token, tokens.key_of(token)


@dataclass(frozen=True)
class TableCaller(Caller):
    room: Room
    log_from: int = 0
    lean: bool = False

    def view(self) -> JsonResponse[View]:
        return JsonResponse(self.room.view(self.key_or_spectator, self.log_from, self.lean))

    async def change(self, change: Callable[[Table, Key], Table]) -> JsonResponse[View]:
        """Make a change in the caller's name, and answer with the view."""
        await self.apply(change)
        return self.view()

    async def apply(self, change: Callable[[Table, Key], Table]) -> None:
        key = self.key
        self.spend(MOVES)
        await self.hall.change(self.room, lambda table: change(table, key))


@dataclass(frozen=True)
class ClubCaller(Caller):
    club: Club
    member: Member


async def _caller(request: Request, bearer: Bearer) -> Caller:
    return Caller(*await identify(request, bearer.credentials if bearer else None), request)


async def at_table(
    connection: HTTPConnection, given: str | None, table_id: str, log_from: int = 0, lean: bool = False
) -> TableCaller:
    """Whoever may see the table. Every request to one comes through here, by a route or by a socket."""
    room = await services_of(connection).hall.room(table_id)
    caller = TableCaller(*await identify(connection, given), connection, room, log_from, lean)
    await require_entry(caller.hall, room.table, caller.known_key)
    return caller


async def _table_caller(
    request: Request, bearer: Bearer, table_id: str, log_from: LogFrom = 0, lean: Lean = False
) -> TableCaller:
    return await at_table(request, bearer.credentials if bearer else None, table_id, log_from, lean)


async def _outside_table(request: Request, bearer: Bearer, table_id: str, log_from: LogFrom = 0) -> TableCaller:
    room = await services_of(request).hall.room(table_id)
    return TableCaller(*await identify(request, bearer.credentials if bearer else None), request, room, log_from)


async def _club_caller(request: Request, bearer: Bearer, club_id: str) -> ClubCaller:
    caller = await _caller(request, bearer)
    key = caller.player.key
    club = await caller.hall.read(members.load, caller.hall.store, club_id)
    return ClubCaller(caller.token, caller.identity, request, club, club.require_member(key))


async def _organiser(request: Request, bearer: Bearer, club_id: str) -> ClubCaller:
    caller = await _club_caller(request, bearer, club_id)
    caller.club.require_organiser(caller.key)
    return caller


AnyCaller = Annotated[Caller, Depends(_caller)]
AtTable = Annotated[TableCaller, Depends(_table_caller)]
OutsideTable = Annotated[TableCaller, Depends(_outside_table)]
"""Lets anyone ask, also at a club's table. It is for the routes whose body proves a right to come in."""
InClub = Annotated[ClubCaller, Depends(_club_caller)]
AsOrganiser = Annotated[ClubCaller, Depends(_organiser)]
