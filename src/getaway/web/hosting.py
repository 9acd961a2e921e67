"""What the host has said about how the server is reached, and whom it trusts."""

from dataclasses import dataclass
from datetime import timedelta

from pydantic import HttpUrl, TypeAdapter

from getaway.core.errors import GetawayError, shorten
from getaway.tables.services.notifications.push_services import origin_of
from getaway.web.http.clients import Networks


@dataclass(frozen=True)
class Hosting:
    proxies: Networks = ()
    exempt: Networks = ()
    keep: timedelta | None = None
    public_url: str | None = None
    """The page's address behind a proxy or a tunnel. It ends with a slash."""
    push_services: tuple[str, ...] = ()

    @property
    def public_origin(self) -> str | None:
        return self.public_url and origin_of(self.public_url)


def parse_public_url(text: str) -> str:
    """As a browser would write it."""
    try:
        url = TypeAdapter(HttpUrl).validate_python(text)
    except ValueError:
        url = None
    if url is None or url.query or url.fragment or origin_of(str(url)) is None:
        example = "https://games.example.org"
        raise GetawayError(f"--public-url takes the page's address, such as {example}, not {shorten(text)}")
    return str(url).rstrip("/?#") + "/"
