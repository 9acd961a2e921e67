"""Routes for the waiting room, and for coming and going."""

from fastapi import APIRouter

from getaway.tables import consent, lobby, seating, tokens
from getaway.tables.messages import View
from getaway.tables.model import Table
from getaway.tables.tokens import Key
from getaway.web import answers, bodies
from getaway.web.limits import MOVES, NEW_TABLES
from getaway.web.typed import Answer, TypedRoute
from getaway.web.visits import Visiting, bad_token

waiting_room = APIRouter(prefix="/api/tables/{table_id}", tags=["The waiting room"], route_class=TypedRoute)
presence = APIRouter(prefix="/api/tables/{table_id}", tags=["Coming and going"], route_class=TypedRoute)


@waiting_room.post("/join")
async def join(visit: Visiting, body: bodies.Join) -> Answer[answers.Access]:
    """Take an open seat. A known token is reused; calling again with it takes a further seat."""
    token, key = visit.own_or_new_token()
    await visit.hall.change(visit.room, lambda table: lobby.join(table, key, body.name, body.seat, body.id))
    return Answer({"id": visit.room.table.id, "token": token})


@waiting_room.patch("/seats/{seat}")
async def change_seat(visit: Visiting, seat: int, body: bodies.SeatChange) -> Answer[View]:
    """Rename your seat, at any time. Before the start, move it, open it or give it to a bot; the host, any seat."""

    def change(table: Table, key: Key) -> Table:
        if body.name is not None:
            return lobby.rename(table, key, seat, body.name)
        if body.move_to is not None:
            return lobby.move_seat(table, key, seat, body.move_to, body.id)
        return lobby.vacate(table, key, seat, body.bot)

    return await visit.change(change)


@waiting_room.patch("")
async def change_settings(visit: Visiting, body: bodies.TableChange) -> Answer[View]:
    """For the host, before the start. At any time, any member may change the pace, and an offline host the hints."""
    return await visit.change(lambda table, key: lobby.configure(table, key, body.changes()))


@waiting_room.post("/start")
async def start(visit: Visiting) -> Answer[View]:
    """For the host, once no seat is open."""
    return await visit.change(lobby.start)


@presence.post("/seats/{seat}/stand-in")
async def hand_seat_to_bot(visit: Visiting, seat: int, body: bodies.StandIn | None = None) -> Answer[View]:
    """Let a bot play your seat, or that of a person who is not connected."""
    bot = body.bot if body else None
    return await visit.change(lambda table, key: seating.hand_over(table, key, seat, bot, visit.room.connected))


@presence.delete("/seats/{seat}/stand-in")
async def take_seat_back(visit: Visiting, seat: int) -> Answer[View]:
    """Play your seat yourself again."""
    return await visit.change(lambda table, key: seating.reclaim(table, key, seat))


@presence.post("/leave")
async def leave(visit: Visiting) -> Answer[View]:
    """Before the start this frees your seats; after it, bots stand in. The last to leave abandons the table."""
    return await visit.change(seating.leave)


@presence.post("/rest")
async def rest(visit: Visiting) -> Answer[View]:
    """Leave a running game. Bots stand in while others play on; when nobody is left, the game rests."""
    return await visit.change(seating.rest)


@presence.delete("/rest")
async def come_back(visit: Visiting) -> Answer[View]:
    """Play all your seats yourself again, and take up a resting game."""
    return await visit.change(seating.come_back)


@presence.post("/host")
async def become_host(visit: Visiting) -> Answer[View]:
    """Take over from a host who is not connected."""
    return await visit.change(lambda table, key: seating.become_host(table, key, visit.room.connected))


@presence.post("/seats/{seat}/request")
async def ask_for_seat(visit: Visiting, seat: int, body: bodies.Once) -> Answer[answers.Access]:
    """As a spectator, ask to play a person's seat from this device. Someone at the table must agree."""
    visit.spend(MOVES)
    token, key = visit.own_or_new_token()
    await visit.hall.change(visit.room, lambda table: consent.ask_for_seat(table, key, seat, body.id))
    return Answer({"id": visit.room.table.id, "token": token})


@presence.delete("/membership")
async def forget_table(visit: Visiting) -> Answer[View]:
    """Leave, and give the table up on all your devices. It is deleted once no other player keeps it."""
    return await visit.change(seating.forget)


@presence.post("/abandon")
async def abandon(visit: Visiting) -> Answer[View]:
    """For the host: end the game for everyone, without a result."""
    return await visit.change(seating.abandon)


@presence.post("/rematch")
async def rematch(visit: Visiting) -> Answer[answers.Access]:
    """The same people, tokens and settings, each one seat further on. All who ask get the same table."""
    visit.spend(NEW_TABLES)
    following = await visit.hall.rematch(visit.room, visit.key)
    return Answer({"id": following, "token": visit.own_or_new_token()[0]})


@presence.post("/link")
async def make_private_link(visit: Visiting) -> Answer[answers.Link]:
    """A new token for your seats at this table alone, to carry them to another device."""
    key, token = visit.key, tokens.new_token()
    await visit.hall.change(visit.room, lambda table: seating.share(table, key, tokens.key_of(token)))
    return Answer({"token": token})


@presence.post("/claim")
async def claim_private_link(visit: Visiting, body: bodies.Claim) -> Answer[answers.Claimed]:
    """Give your token, or a new one, the seats of a private link as well, here and in the rematches since."""
    token, key = visit.own_or_new_token()
    link = tokens.key_of(body.token)
    if not visit.room.table.members(link):
        raise bad_token("this private link holds no seat at this table")
    latest = await visit.hall.claim(visit.room, link, key)
    return Answer({"id": visit.room.table.id, "token": token, "latest": latest})
