"""Who a request comes from, and how it reached the server. Forwarded headers count only from a trusted proxy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from starlette.datastructures import Headers
from starlette.types import Scope

from getaway.core.errors import GetawayError, shorten

Address = IPv4Address | IPv6Address
Networks = Sequence[IPv4Network | IPv6Network]


@dataclass(frozen=True)
class Client:
    address: Address
    host: str
    """The server's name and port, as the client knows them."""
    proxied: bool = False
    public: str | None = None
    """The origin of the server's public address. A tunnel may pass on another host."""

    @property
    def origins(self) -> tuple[str, ...]:
        """Those of the server's own page."""
        return (*self.host_origins, self.public) if self.public else self.host_origins

    @property
    def host_origins(self) -> tuple[str, ...]:
        """A proxy may name the usual port, which a browser leaves out."""
        plain, secure = f"http://{self.host}", f"https://{self.host}"
        return plain, secure, plain.removesuffix(":80"), secure.removesuffix(":443")

    @cached_property
    def household(self) -> str:
        """What limits count by. A home has one IPv4 address, or a whole IPv6 network."""
        return str(self.address if self.address.version == 4 else ip_network((self.address, 64), strict=False))


def parse_networks(texts: Iterable[str], option: str) -> Networks:
    networks = []
    for text in " ".join(texts).replace(",", " ").split():
        try:
            networks.append(ip_network(text, strict=False))
        except ValueError:
            forms = "an address such as 127.0.0.1 or a network such as 10.0.0.0/8"
            raise GetawayError(f"{option} takes {forms}, not {shorten(text)}") from None
    return tuple(networks)


def is_in(address: Address, networks: Networks) -> bool:
    return any(address in network for network in networks)


def identify(scope: Scope, headers: Headers, proxies: Networks, public: str | None = None) -> Client:
    address = _address(scope["client"][0] if scope["client"] else "") or IPv4Address(0)
    host = headers.get("host", "")
    if not is_in(address, proxies):
        return Client(address, host.lower(), public=public)
    # Each proxy appends whom it heard from. All that stands before the last stranger is that stranger's claim.
    for hop in reversed(",".join(headers.getlist("x-forwarded-for")).split(",")):
        if not is_in(address, proxies) or (earlier := _address(hop.strip())) is None:
            break
        address = earlier
    host = headers.get("x-forwarded-host", host).rpartition(",")[2].strip()
    return Client(address, host.lower(), proxied=True, public=public)


@lru_cache(maxsize=4096)
def _address(text: str) -> Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
