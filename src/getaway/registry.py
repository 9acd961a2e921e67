"""The games. A new one is added here."""

from getaway import jailbreak, safehouse
from getaway.core.errors import GetawayError, shorten
from getaway.core.protocol import GameKind
from getaway.core.protocol.kind import AnyKind

GAMES: dict[str, GameKind] = {}


def register(kind: AnyKind) -> None:
    """Add a game. The server, the commands and the environments read the list when they are first imported."""
    GAMES[kind.name] = kind


register(safehouse.KIND)
register(jailbreak.KIND)


def find_game(name: object) -> GameKind:
    kind = GAMES.get(name.strip().lower()) if isinstance(name, str) else None
    if kind is None:
        raise GetawayError(f"{shorten(name)} is not a game; choose from {', '.join(GAMES)}", "unknown_game")
    return kind
