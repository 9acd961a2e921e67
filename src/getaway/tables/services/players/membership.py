"""Devices come and go. Each change is stored first; then the open tables and sockets follow it."""

from functools import partial

from getaway.tables.domain.people import seating
from getaway.tables.domain.players import seats
from getaway.tables.domain.players.identity import Identity
from getaway.tables.domain.players.messages import CodeOwner
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.lounges import MEMBERS
from getaway.tables.services.clubs import membership as clubs
from getaway.tables.storage.players import codes, devices, erasing, merging


async def preview(hall: Hall, code: str, household: str, asking: Identity | None) -> CodeOwner:
    owner = await hall.write(codes.owner, hall.store, code, household)
    return await hall.read(merging.describe_owner, hall.store, owner, asking and asking.key)


async def pair(hall: Hall, code: str, household: str, device: Key, player: Key | None) -> None:
    """Join the code's owner. `player` is who the device has been, unless it is new."""
    owner = await hall.write(codes.owner, hall.store, code, household)
    if player:
        await hall.read(merging.require_mergeable, hall.store, owner, player)
        # First, so that not even a crash lets anyone see a hand unannounced.
        for table_id in await hall.read(merging.unended_together, hall.store, owner, player):
            await hall.change_if_there(table_id, partial(seats.announce_merging, joined=owner, joining=player))
    merged = await hall.write(merging.join, hall.store, code, device, player is None)
    for key in merged.keys:
        hall.doubt(key)
    for club_id in merged.clubs:
        hall.lounges.changed(club_id, MEMBERS)
    await hall.reload(merged.tables)


async def remove_device(hall: Hall, device: Key, removed_id: str) -> None:
    for key in await hall.write(devices.remove, hall.store, device, removed_id):
        hall.doubt(key)


async def delete(hall: Hall, identity: Identity) -> None:
    """The token holds until the last step, so a deletion that was cut short can be asked for again."""
    for table_id in await hall.read(erasing.tables_to_leave, hall.store, identity.key):
        await hall.change_if_there(table_id, partial(seating.leave, key=identity.key))
    await clubs.erase(hall, identity)
    while changed := await hall.write(erasing.erase_some, hall.store, identity.device):
        await hall.reload(changed)
    hall.doubt(identity.key)
