"""The games. A new one is added here."""

from getaway import jailbreak, safehouse
from getaway.core.errors import GetawayError, shorten
from getaway.core.protocol import GameKind
from getaway.core.protocol.kind import AnyKind

_KINDS: list[AnyKind] = [safehouse.KIND, jailbreak.KIND]
GAMES: dict[str, GameKind] = {kind.name: kind for kind in _KINDS}


def find_game(name: object) -> GameKind:
    kind = GAMES.get(name.strip().lower()) if isinstance(name, str) else None
    if kind is None:
        raise GetawayError(f"{shorten(name)} is not a game; choose from {', '.join(GAMES)}", "unknown_game")
    return kind
