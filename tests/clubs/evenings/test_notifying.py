import asyncio

from getaway.tables.domain import tokens
from getaway.tables.domain.evenings.model import Plan
from getaway.tables.services import evenings
from getaway.tables.storage.clubs import members
from getaway.tables.storage.players import memberships
from tests.tables.helpers import KEY, in_loop, open_services
from tests.tables.test_notifications import service, subscribed

__all__ = ["service"]


@in_loop
async def test_whoever_is_seated_without_a_page_open_is_notified(tmp_path, service, monkeypatch):
    monkeypatch.setattr(evenings, "ARRIVAL_SECONDS", 0)
    async with open_services(tmp_path / "games.db", push_services=[service.url]) as services:
        store, club_id = services.hall.store, tokens.table_id()
        memberships.found(store, club_id, "Club", KEY, True, "Ada")
        club, inbox = members.load(store, club_id), await subscribed(services, service, KEY)
        await services.evenings.open(club, Plan("safehouse", 1, None, None, 0, 60), 1, club.members[0], None)
        await services.evenings.start_round(club, 1, 1)
        (table,) = (await services.evenings.board(club, 1))["tables"]
        message = await asyncio.to_thread(inbox.next)
    assert (message["kind"], message["table"]) == ("start", table["id"])
