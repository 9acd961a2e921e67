"""Routes for the waiting room, and for coming and going."""

from fastapi import APIRouter

from getaway.tables.domain import tokens
from getaway.tables.domain.clubs.tables import join as sit_down
from getaway.tables.domain.errors import bad_token
from getaway.tables.domain.messages import View
from getaway.tables.domain.model import Table
from getaway.tables.domain.people import consent, lobby, seating
from getaway.tables.domain.tokens import Key
from getaway.tables.services.clubs import tables as club_tables
from getaway.tables.storage.players import devices
from getaway.web import requests, responses
from getaway.web.callers import AtTable, OutsideTable
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.http.rate_limits import MOVES, NEW_TABLES

waiting_room = APIRouter(prefix="/api/tables/{table_id}", tags=["The waiting room"], route_class=TypedRoute)
presence = APIRouter(prefix="/api/tables/{table_id}", tags=["Coming and going"], route_class=TypedRoute)


@waiting_room.post("/join")
async def join(caller: OutsideTable, body: requests.Join) -> JsonResponse[responses.Access]:
    """Take an open seat. A known token is reused; calling again with it takes a further seat."""
    token, key = caller.own_or_new_token()
    member = await club_tables.newcomer(caller.hall, caller.room.table, key, body.invitation)
    wanted = (body.name, body.seat, body.id)
    await caller.hall.change(caller.room, lambda table: sit_down(table, key, member, *wanted, remote=body.bot))
    return JsonResponse({"id": caller.room.table.id, "token": token})


@waiting_room.patch("/seats/{seat}")
async def change_seat(caller: AtTable, seat: int, body: requests.SeatChange) -> JsonResponse[View]:
    """Rename your seat, at any time. Before the start, move it, open it or give it to a bot; the host, any seat.

    Only the host gives a person a head start or hints.
    """

    def change(table: Table, key: Key) -> Table:
        if body.name is not None:
            return lobby.rename(table, key, seat, body.name)
        if body.move_to is not None:
            return lobby.move_seat(table, key, seat, body.move_to, body.id)
        if concessions := body.model_dump(include={"head_start", "hints"}, exclude_none=True):
            return lobby.help_seat(table, key, seat, **concessions)
        return lobby.vacate(table, key, seat, body.bot)

    return await caller.change(change)


@waiting_room.patch("")
async def change_settings(caller: AtTable, body: requests.TableChange) -> JsonResponse[View]:
    """For the host, before the start. At any time, any member may change the pace, and an offline host the hints."""
    return await caller.change(lambda table, key: lobby.configure(table, key, body.changes()))


@waiting_room.post("/start")
async def start(caller: AtTable) -> JsonResponse[View]:
    """For the host, once no seat is open."""
    return await caller.change(lobby.start)


@presence.post("/seats/{seat}/stand-in")
async def hand_seat_to_bot(caller: AtTable, seat: int, body: requests.StandIn | None = None) -> JsonResponse[View]:
    """Let a bot play your seat, or that of a person who is not connected."""
    bot = body.bot if body else None
    return await caller.change(lambda table, key: seating.hand_over(table, key, seat, bot, caller.room.connected))


@presence.delete("/seats/{seat}/stand-in")
async def take_seat_back(caller: AtTable, seat: int) -> JsonResponse[View]:
    """Play your seat yourself again."""
    return await caller.change(lambda table, key: seating.reclaim(table, key, seat))


@presence.post("/leave")
async def leave(caller: AtTable) -> JsonResponse[View]:
    """Before the start this frees your seats; after it, bots stand in. The last to leave abandons the table."""
    return await caller.change(seating.leave)


@presence.post("/rest")
async def rest(caller: AtTable) -> JsonResponse[View]:
    """Leave a running game. Bots stand in while others play on; when nobody is left, the game rests."""
    return await caller.change(seating.rest)


@presence.delete("/rest")
async def come_back(caller: AtTable) -> JsonResponse[View]:
    """Play all your seats yourself again, and take up a resting game."""
    return await caller.change(seating.come_back)


@presence.post("/host")
async def become_host(caller: AtTable) -> JsonResponse[View]:
    """Take over from a host who is not connected."""
    return await caller.change(lambda table, key: seating.become_host(table, key, caller.room.connected))


@presence.post("/seats/{seat}/request")
async def ask_for_seat(caller: AtTable, seat: int, body: requests.Once) -> JsonResponse[responses.Access]:
    """As a spectator, ask to play a person's seat from this device. Someone at the table must agree."""
    caller.spend(MOVES)
    token, key = caller.own_or_new_token()
    await caller.hall.change(caller.room, lambda table: consent.ask_for_seat(table, key, seat, body.id))
    return JsonResponse({"id": caller.room.table.id, "token": token})


@presence.delete("/membership")
async def forget_table(caller: AtTable) -> JsonResponse[View]:
    """Leave, and give the table up on all your devices. It is deleted once no other player keeps it."""
    return await caller.change(seating.forget)


@presence.post("/abandon")
async def abandon(caller: AtTable) -> JsonResponse[View]:
    """For the host: end the game for everyone, without a result."""
    return await caller.change(seating.abandon)


@presence.post("/rematch")
async def rematch(caller: AtTable) -> JsonResponse[responses.Access]:
    """The same people, tokens and settings, each one seat further on. All who ask get the same table."""
    caller.spend(NEW_TABLES)
    following = await club_tables.rematch(caller.hall, caller.room, caller.key)
    return JsonResponse({"id": following, "token": caller.own_or_new_token()[0]})


@presence.post("/link")
async def make_private_link(caller: AtTable) -> JsonResponse[responses.Link]:
    """A new token for your seats at this table alone, to carry them to another device."""
    key, token = caller.key, tokens.new_token()
    caller.spend(MOVES)
    seating.share(caller.room.table, key, tokens.key_of(token))  # A link that would be refused is not stored.
    await caller.hall.write(devices.add_link, caller.hall.store, tokens.key_of(token), caller.device)
    await caller.hall.change(caller.room, lambda table: seating.share(table, key, tokens.key_of(token)))
    return JsonResponse({"token": token})


@presence.post("/claim")
async def claim_private_link(caller: OutsideTable, body: requests.Claim) -> JsonResponse[responses.Claimed]:
    """Give your token, or a new one, the seats of a private link as well, here and in the rematches since."""
    token, key = caller.own_or_new_token()
    link = await caller.hall.identities.of(body.token)
    if link is None or not caller.room.table.members(link.key):
        raise bad_token("this private link holds no seat at this table")
    latest = await caller.hall.claim(caller.room, link.key, key)
    return JsonResponse({"id": caller.room.table.id, "token": token, "latest": latest})
