"""All that is stored about a player. It is read a table at a time, and opens no room."""

import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from getaway.coach.messages import Report
from getaway.messages import Message
from getaway.tables.domain import views
from getaway.tables.domain.errors import Refusal
from getaway.tables.domain.messages import ChatLine, Listing
from getaway.tables.domain.model import Table
from getaway.tables.domain.players.identity import Identity, device_id
from getaway.tables.domain.players.messages import OwnSet, Player
from getaway.tables.domain.playing import play
from getaway.tables.domain.records import record_of
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.services import ladders
from getaway.tables.services.clubs.access import has_entry
from getaway.tables.services.ladders import Ladders
from getaway.tables.storage import subscriptions
from getaway.tables.storage.clubs import members
from getaway.tables.storage.players import erasing, own_sets, profiles
from getaway.tables.storage.store import Store


class StoredGame(Message):
    table: Listing
    moves: list[str]
    """Each card that you may not see is written `?`."""
    record: dict[str, Any] | None
    """A record file's content. Null before the start, and while it would show you a hidden card."""
    chat: list[ChatLine]
    review: Report | None


class StoredSubscription(Message):
    """To notifications. The keys that encrypt them are left out."""

    device: str
    endpoint: str
    language: str


class StoredMembership(Message):
    club: str | None
    """Its name, while you are in it."""
    name: str
    organiser: bool
    former: bool
    """You have left. It is kept so that your games count again if you come back."""


class Belongings(Message):
    player: Player
    sets: list[OwnSet]
    ladders: Ladders
    subscriptions: list[StoredSubscription]
    memberships: list[StoredMembership]


class Download(Belongings):
    games: list[StoredGame]
    """Also those that you have given up while others keep them, unless they are a club's that you are not in."""


async def belongings(hall: Hall, identity: Identity) -> Belongings:
    return {
        "player": await hall.read(profiles.describe, hall.store, identity.device),
        "sets": await hall.read(own_sets.of, hall.store, identity.key),
        "ladders": await hall.read(ladders.of, hall.store, identity.key),
        "subscriptions": [
            {"device": device_id(one.device), "endpoint": one.endpoint, "language": one.language}
            for one in await hall.read(subscriptions.of, hall.store, [identity.key])
        ],
        "memberships": [
            {
                "club": club.name if club.member(identity.key) else None,
                "name": member.name,
                "organiser": member.organiser,
                "former": member in club.former,
            }
            for club in await hall.read(members.clubs_of, hall.store, identity.key)
            for member in (*club.members, *club.former)
            if member.key == identity.key
        ],
    }


async def games(hall: Hall, player: Key) -> AsyncIterator[StoredGame]:
    for table_id in await hall.read(erasing.tables_with_traces, hall.store, player):
        if (table := await hall.load(table_id)) and await has_entry(hall, table, player):
            yield await hall.read(_game, hall.store, table, player)


def _game(store: Store, table: Table, player: Key) -> StoredGame:
    record = None
    with suppress(Refusal):
        record = json.loads(record_of(table, player).to_json())
    return {
        "table": views.listing(table, play.progress(table), player, (), store.running_time.now()),
        "moves": table.moves_seen_by(table.visible_seats(player)),
        "record": record,
        "chat": views.chat(table),
        "review": store.review(table.id, table.corrections),
    }
