"""The games. A new one is added here."""

from getaway import jailbreak, safehouse
from getaway.core.errors import GetawayError, shorten
from getaway.core.protocol import GameKind

GAMES: dict[str, GameKind] = {kind.name: kind for kind in (safehouse.KIND, jailbreak.KIND)}


def find_game(name: object) -> GameKind:
    kind = GAMES.get(name.strip().lower()) if isinstance(name, str) else None
    if kind is None:
        raise GetawayError(f"{shorten(name)} is not a game; choose from {', '.join(GAMES)}", "unknown_game")
    return kind
