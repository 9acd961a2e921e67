"""Routes for founding a club, joining it and running it."""

from fastapi import APIRouter
from pydantic import Field

from getaway.tables.domain import tokens
from getaway.tables.domain.clubs.messages import ClubPage
from getaway.tables.services.clubs import membership
from getaway.tables.storage.players import memberships
from getaway.web.callers import AnyCaller, InClub
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.http.rate_limits import MOVES, Rate
from getaway.web.requests import Body, Name, RequestId, Token
from getaway.web.responses import Access

NEW_CLUBS = Rate("new clubs", 40, 1 / 60)

router = APIRouter(prefix="/api/clubs", tags=["Clubs"], route_class=TypedRoute)


class NewClub(Body):
    name: Name
    player: Name = Field(description="Your own name in the club.")
    id: RequestId | None = None


class Invitation(Body):
    invitation: Token = Field(description="What follows `#/join/` in the club's link.")


class Joining(Invitation):
    player: Name = Field(description="Your name in the club, which no other member may have.")


@router.post("")
async def found_club(caller: AnyCaller, body: NewClub) -> JsonResponse[Access]:
    """Make a club, with you as its organiser. A known token is reused."""
    caller.spend(NEW_CLUBS)
    token, hall = caller.own_or_new_token()[0], caller.hall
    club_id = tokens.table_id() if body.id is None else tokens.table_id(token, "club", body.id)
    device, is_new = tokens.key_of(token), caller.identity is None
    await hall.write(memberships.found, hall.store, club_id, body.name, device, is_new, body.player)
    return JsonResponse({"id": club_id, "token": token})


@router.post("/join")
async def join_club(caller: AnyCaller, body: Joining) -> JsonResponse[Access]:
    """Become a member, unless you are one. A known token is reused."""
    caller.spend(MOVES)
    token = caller.own_or_new_token()[0]
    device, is_new = tokens.key_of(token), caller.identity is None
    club_id = await membership.join(caller.hall, body.invitation, device, is_new, body.player)
    return JsonResponse({"id": club_id, "token": token})


@router.get("/{club_id}")
async def view_club(caller: InClub) -> JsonResponse[ClubPage]:
    """Its members, who of them is here, and its tables."""
    return JsonResponse(await caller.services.clubs.describe(caller.club, caller.member))
