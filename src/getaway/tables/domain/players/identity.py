"""Whom a token stands for."""

from typing import NamedTuple

from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.tokens import Key, digest


class Identity(NamedTuple):
    device: Key
    """The token's own key."""
    key: Key
    """What tables go by. All of a player's devices have the same, which began as the key of the first."""
    link: bool = False
    """A private link's token has a key of its own, and is no player."""

    def require_player(self) -> "Identity":
        if self.link:
            raise Refusal(Reason.PRIVATE_LINK, "a private link's token acts at its table alone")
        return self


def device_id(device: Key) -> str:
    return digest("device", device)
