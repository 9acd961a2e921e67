"""Where each device wants its notifications. Each function is one transaction, and blocks."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, select

from getaway.tables.domain.tokens import Key
from getaway.tables.storage.schema import subscriptions, tokens
from getaway.tables.storage.store import Store


class Subscription(NamedTuple):
    device: Key
    endpoint: str
    p256dh: str
    auth: str
    language: str


def save(store: Store, new: Subscription) -> None:
    """It replaces the device's last one, and what the same browser asked for under another token."""
    same_browser = (subscriptions.c.auth == new.auth) & (subscriptions.c.endpoint == new.endpoint)
    with store.database.writing() as connection:
        connection.execute(delete(subscriptions).where((subscriptions.c.device == new.device) | same_browser))
        connection.execute(store.database.insert_if_new(subscriptions), new._asdict())


def of(store: Store, players: Collection[Key]) -> list[Subscription]:
    with store.database.reading() as connection:
        found = connection.execute(select(subscriptions).join(tokens).where(tokens.c.player.in_(players)))
        return [Subscription(*row) for row in found]


def remove(store: Store, device: Key) -> None:
    with store.database.writing() as connection:
        connection.execute(delete(subscriptions).filter_by(device=device))


def remove_expired(store: Store, old: Subscription) -> None:
    """The device may have made a new one meanwhile, which stays."""
    with store.database.writing() as connection:
        connection.execute(delete(subscriptions).filter_by(device=old.device, endpoint=old.endpoint))
