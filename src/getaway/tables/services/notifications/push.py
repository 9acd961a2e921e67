"""Keeps subscriptions, and sends a notification to some players' devices."""

import asyncio
import logging
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from getaway.core.errors import GetawayError
from getaway.messages import Message
from getaway.tables.domain.model import Status
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.services.notifications import push_services
from getaway.tables.storage import subscriptions
from getaway.tables.storage.players.devices import identify
from getaway.tables.storage.store import Store
from getaway.tables.storage.subscriptions import Subscription

if TYPE_CHECKING:
    from getaway.tables.services.notifications.sender import Sender

EXPIRED = (404, 410)
AUTH_BYTES, POINT_BYTES = 16, 65

logger = logging.getLogger(__name__)


class Notification(Message):
    """What a subscribed browser is sent."""

    kind: str
    table: str
    title: str
    body: str
    url: str
    """Where it leads: under the public address if there is one, and else relative to the page."""
    turns: int
    """In how many games it is this player's turn."""


Wording = Callable[[str], tuple[str, str]]
"""Gives a title and a body in a language."""


class Push:
    def __init__(self, hall: Hall, public_url: str | None = None, listed_services: Collection[str] = ()) -> None:
        self._hall, self._public_url, self._listed = hall, public_url, listed_services
        self._key = ec.derive_private_key(int(hall.store.push_key, 16), ec.SECP256R1())
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key = urlsafe_b64encode(point).decode().rstrip("=")
        self._sender: Sender | None = None
        self._starting = asyncio.Lock()
        self._last_failures: dict[str | None, str] = {}

    async def subscribe(self, subscription: Subscription) -> None:
        if not push_services.is_allowed(subscription.endpoint, self._listed):
            raise GetawayError(
                "this server does not post to that push service; its host can add it with --push-service"
            )
        if not _are_keys(subscription.p256dh, subscription.auth):
            raise GetawayError("these are not the keys of a push subscription")
        await self._hall.write(subscriptions.save, self._hall.store, subscription)

    async def unsubscribe(self, device: Key) -> None:
        await self._hall.write(subscriptions.remove, self._hall.store, device)

    async def devices(self, players: Collection[Key]) -> list[Subscription]:
        """Without those of a service that the host no longer lists."""
        found = await self._hall.read(subscriptions.of, self._hall.store, players)
        return [one for one in found if push_services.is_allowed(one.endpoint, self._listed)]

    async def send(self, devices: Collection[Subscription], kind: str, table_id: str, wording: Wording) -> None:
        """It is tried once for each device: a service that gave no answer may still have delivered it."""
        await asyncio.gather(*(self._send(to, kind, table_id, *wording(to.language)) for to in devices))

    async def close(self) -> None:
        if self._sender:
            await self._sender.close()

    async def _send(self, to: Subscription, kind: str, table_id: str, title: str, body: str) -> None:
        hall, url = self._hall, f"{self._public_url or ''}#/t/{table_id}"
        turns = await hall.read(_count_turns, hall.store, to.device)
        message = Notification(kind=kind, table=table_id, title=title, body=body, url=url, turns=turns)
        async with self._starting:
            sender = self._sender = self._sender or await asyncio.to_thread(self._new_sender)
        try:
            status = await sender.post(to, msgspec.json.encode(message), table_id)
        except ConnectionError as error:
            self._report(to, f"cannot be reached ({error})")
            return
        if status in EXPIRED:
            await hall.write(subscriptions.remove_expired, hall.store, to)
        elif status >= 300:
            self._report(to, f"answers {status}")
        else:
            self._last_failures.pop(push_services.origin_of(to.endpoint), None)

    def _new_sender(self) -> "Sender":
        from getaway.tables.services.notifications.sender import Sender

        return Sender(self._key, self._public_url)

    def _report(self, to: Subscription, failure: str) -> None:
        """The same failure is told only once in a row."""
        service = push_services.origin_of(to.endpoint)
        if self._last_failures.get(service) != failure:
            self._last_failures[service] = failure
            logger.warning("A notification is lost: %s %s.", service, failure)


def _are_keys(p256dh: str, auth: str) -> bool:
    with suppress(ValueError):
        point, secret = (urlsafe_b64decode(f"{text}==") for text in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return (len(point), len(secret)) == (POINT_BYTES, AUTH_BYTES)
    return False


def _count_turns(store: Store, device: Key) -> int:
    if (identity := identify(store, device)) is None:
        return 0
    key = identity.key
    return sum(
        any(table.seat(seat).played_by_person for seat in table.seats_of(key) if seat in progress.waiting_for)
        for table, progress in store.tables_of(key)
        if table.status is Status.PLAYING and not table.resting
    )
