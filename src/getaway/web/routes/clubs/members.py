"""Routes for founding a club, joining it and running it."""

from collections.abc import Callable

from fastapi import APIRouter
from pydantic import Field

from getaway.messages import Message
from getaway.tables.domain import tokens
from getaway.tables.domain.clubs import model
from getaway.tables.domain.clubs.messages import ClubPage, Roster, roster
from getaway.tables.domain.clubs.model import Club
from getaway.tables.domain.tokens import Key
from getaway.tables.services.clubs import membership
from getaway.tables.services.clubs.membership import MyClub
from getaway.tables.storage.clubs import members
from getaway.tables.storage.players import memberships
from getaway.web.callers import AnyCaller, AsOrganiser, ClubCaller, InClub
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.http.rate_limits import MOVES, Rate
from getaway.web.requests import Body, Name, RequestId, Token
from getaway.web.responses import Access, Done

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


class ClubChange(Body):
    name: Name


class MemberChange(Body):
    name: Name | None = Field(None, description="Your own, or as an organiser anyone's.")
    organiser: bool | None = Field(None, description="For organisers.")


class MyClubs(Message):
    clubs: list[MyClub]


class InvitedTo(Message):
    name: str
    members: int
    id: str | None
    """Only if you are a member already."""


@router.get("")
async def list_clubs(caller: AnyCaller) -> JsonResponse[MyClubs]:
    """Your clubs, in the order in which you joined them."""
    return JsonResponse({"clubs": await caller.hall.read(membership.clubs_of, caller.hall.store, caller.player.key)})


@router.post("")
async def found_club(caller: AnyCaller, body: NewClub) -> JsonResponse[Access]:
    """Make a club, with you as its organiser. A known token is reused."""
    caller.spend(NEW_CLUBS)
    token, hall = caller.own_or_new_token()[0], caller.hall
    club_id = tokens.table_id() if body.id is None else tokens.table_id(token, "club", body.id)
    device, is_new = tokens.key_of(token), caller.identity is None
    await hall.write(memberships.found, hall.store, club_id, body.name, device, is_new, body.player)
    return JsonResponse({"id": club_id, "token": token})


@router.post("/preview")
async def preview_club(caller: AnyCaller, body: Invitation) -> JsonResponse[InvitedTo]:
    """The club to which an invitation leads."""
    caller.spend(MOVES)
    club = await caller.hall.read(members.invited_to, caller.hall.store, body.invitation)
    club_id = club.id if club.member(caller.known_key) else None
    return JsonResponse({"name": club.name, "members": len(club.members), "id": club_id})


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


@router.patch("/{club_id}")
async def rename_club(caller: AsOrganiser, body: ClubChange) -> JsonResponse[Roster]:
    """For organisers."""
    return await _change(caller, lambda club, key: model.rename(club, key, body.name))


@router.post("/{club_id}/invitation")
async def renew_invitation(caller: AsOrganiser) -> JsonResponse[Roster]:
    """For organisers: make a new invitation. The old one admits nobody from now on."""
    return await _change(caller, model.renew_invitation)


@router.patch("/{club_id}/members/{member_id}")
async def change_member(caller: InClub, member_id: str, body: MemberChange) -> JsonResponse[Roster]:
    """Change a member's name, or give or take the organiser's role."""

    def change(club: Club, key: Key) -> Club:
        if body.name is not None:
            club = model.rename_member(club, key, member_id, body.name)
        return club if body.organiser is None else model.set_role(club, key, member_id, body.organiser)

    return await _change(caller, change)


@router.delete("/{club_id}/members/{member_id}")
async def remove_member(caller: InClub, member_id: str) -> JsonResponse[Done]:
    """Leave. An organiser may remove anyone, which also renews the invitation. The club ends with its last member."""
    caller.spend(MOVES)
    await membership.remove(caller.hall, caller.club, caller.player, member_id)
    return JsonResponse({})


async def _change(caller: ClubCaller, change: Callable[[Club, Key], Club]) -> JsonResponse[Roster]:
    caller.spend(MOVES)
    return JsonResponse(roster(await membership.change(caller.hall, caller.club.id, caller.device, change)))
