"""Encrypts a message for one browser, and posts it to that browser's push service. It is slow to import."""

import ssl
import time
from urllib.parse import urlsplit

import aiohttp
import certifi
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid
from pywebpush import WebPusher

from getaway.tables.services.notifications.push_services import origin_of
from getaway.tables.storage.subscriptions import Subscription

PATIENCE = 30
CONNECTIONS_TO_A_SERVICE = 20
KEPT_SECONDS = 7 * 86_400
"""How long a service keeps a message for a device that is switched off."""
SIGNED_SECONDS = 12 * 3600
NO_CONTACT = "mailto:getaway@example.com"
"""The services insist on being told who sends."""


class Sender:
    def __init__(self, key: ec.EllipticCurvePrivateKey, public_url: str | None) -> None:
        """It reads certificates, so it blocks."""
        self._vapid = Vapid(key, {"no-strict": True})  # Its own check refuses some host names.
        secure = public_url and public_url.startswith("https:")
        self._contact = f"https://{urlsplit(public_url or '').hostname}" if secure else NO_CONTACT
        self._trust = ssl.create_default_context()
        self._trust.load_verify_locations(certifi.where())  # Python on macOS can be without the system's.
        self._session: aiohttp.ClientSession | None = None

    async def post(self, to: Subscription, message: bytes, topic: str) -> int:
        """The service's status, or a ConnectionError. A message replaces an undelivered one of the same topic."""
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(ssl=self._trust, limit=0, limit_per_host=CONNECTIONS_TO_A_SERVICE),
                cookie_jar=aiohttp.DummyCookieJar(),
                timeout=aiohttp.ClientTimeout(PATIENCE),
            )
        claims = {"aud": origin_of(to.endpoint), "sub": self._contact, "exp": int(time.time()) + SIGNED_SECONDS}
        headers = {"Content-Encoding": "aes128gcm", "TTL": str(KEPT_SECONDS), "Topic": topic, "Urgency": "high"}
        browser = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
        try:
            async with self._session.post(
                to.endpoint,
                data=browser.encode(message)["body"],
                headers=headers | self._vapid.sign(claims),
                allow_redirects=False,
            ) as response:
                return response.status
        except (aiohttp.ClientError, TimeoutError) as error:
            raise ConnectionError(type(error).__name__) from None  # Its message can hold the secret address.

    async def close(self) -> None:
        if self._session:
            await self._session.close()
