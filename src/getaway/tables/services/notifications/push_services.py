"""The addresses to which the server posts. A client names them, so any other must be refused."""

import re
from collections.abc import Collection

from getaway.core.errors import GetawayError, shorten

_OF_BROWSERS = re.compile(
    r"https://("
    r"fcm\.googleapis\.com|jmt17\.google\.com"  # Chrome, Chromium and their relatives
    r"|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+push\.apple\.com"
    r"|([a-z0-9-]+\.)+notify\.windows\.com"  # Edge
    r")"
)
# Narrower than a URL may be, so that no two parsers can read different hosts into one.
_ADDRESS = re.compile(r"(https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?)(/[!-\[\]-~]*)?", re.I | re.A)


def origin_of(address: str) -> str | None:
    """Its scheme, its host and any unusual port; None unless it is a plain web address."""
    if not (found := _ADDRESS.fullmatch(address)):
        return None
    origin = found[1].lower()
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def is_allowed(endpoint: str, listed: Collection[str]) -> bool:
    """`listed` are the origins that the host has added."""
    origin = origin_of(endpoint)
    return origin is not None and (origin in listed or bool(_OF_BROWSERS.fullmatch(origin)))


def parse(text: str) -> str:
    """The origin of a service that the host lists."""
    origin = origin_of(text)
    if origin is None or text.removesuffix("/").count("/") > 2:
        example = "https://push.example.org, without a path"
        raise GetawayError(f"--push-service takes an address such as {example}, not {shorten(text)}")
    return origin
