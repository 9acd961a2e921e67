"""Where the server listens, and the addresses at which people can open it."""

import errno
import os
import re
import socket
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple

import ifaddr

from getaway.core.errors import GetawayError, shorten

USUAL_PORT = 8642
NEXT_PORTS = 10
HOME_NETWORK = IPv4Network("192.168.0.0/16")
VIRTUAL_ADAPTERS = re.compile(
    # Linux and macOS give short names, and Windows a description.
    r"^(docker|podman|cni|lx[cd]|incus|br-|bridge|veth|virbr|vbox|vme?net|vnic|u?tun|tap|wg|zt|feth|ipsec)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|wintun|tailscale|zerotier|bluetooth",
    re.IGNORECASE,
)


class Binding(NamedTuple):
    """The IP address and port of the listening socket."""

    host: str
    port: int

    @property
    def loopback(self) -> bool:
        return ip_address(self.host).is_loopback

    @property
    def url(self) -> str:
        """For a browser on this machine."""
        if ip_address(self.host).is_unspecified:
            return self._url("::1" if ":" in self.host else "127.0.0.1")
        return self._url(self.host)

    def lan_urls(self) -> list[str]:
        """For other devices, the likeliest first."""
        if self.loopback:
            return []
        if not ip_address(self.host).is_unspecified:
            return [self.url]
        return [self._url(address) for address in lan_addresses(ifaddr.get_adapters())]

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """Those of a home network come before those of containers, virtual machines and tunnels."""
    found = [
        (bool(VIRTUAL_ADAPTERS.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda entry: _unlikeliness(*entry))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]


def _unlikeliness(virtual: bool, address: IPv4Address) -> tuple[bool, ...]:
    """At home, the router has the address that ends in 1. If this machine has it, it made that network itself."""
    return virtual, address.packed[-1] == 1, address not in HOME_NETWORK, not address.is_private


def listen(host: str, port: int | None) -> socket.socket:
    """With no port given, the usual one or else a near one, so that bookmarks and invitations go on working."""
    for candidate in [*range(USUAL_PORT, USUAL_PORT + NEXT_PORTS), 0] if port is None else [port]:
        try:
            return _bind(host, candidate)
        except (socket.gaierror, UnicodeError):
            raise GetawayError(f"{shorten(host)} is no address or name of this machine") from None
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise GetawayError(f"{shorten(host)} is no address of this machine") from None
            if port is not None and error.errno == errno.EADDRINUSE:
                raise GetawayError(f"port {port} is taken; choose another, or leave --port out") from None
            if port is not None or candidate == 0:
                reason = os.strerror(error.errno) if error.errno else error
                raise GetawayError(f"cannot listen on port {candidate}: {reason}") from None
    raise AssertionError


def _bind(host: str, port: int) -> socket.socket:
    # IPv4 first, since a name such as localhost may have both kinds of address.
    family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM), key=lambda info: info[0])
    both = family == socket.AF_INET6 and address[0] == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server(address, family=family, backlog=2048, dualstack_ipv6=both)
    # asyncio sets this only on sockets of its own making; without it an answer can wait 40 ms. Connections inherit it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # Otherwise a closed connection stays for as long as its peer refuses to read the rest.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener
