"""Dice and deals that are the same at many tables: those of a game of the day, and of an evening's round."""

import hmac
from collections.abc import Sequence
from datetime import date

from getaway.core.protocol import GameKind, Move, State
from getaway.core.protocol.learning import Daily
from getaway.tables.domain.errors import Reason, Refusal


def key_of_day(secret: str, game: str, day: date) -> str:
    """All of a day's dice follow from it, so it never leaves the server."""
    return _sign(secret, f"dice {game} {day}").hex()


def daily_of(kind: GameKind) -> Daily:
    """The game's part for the game of the day. A game without one is refused."""
    if kind.daily is None:
        raise Refusal(Reason.INVALID, f"{kind.name} has no game of the day")
    return kind.daily


def draw(kind: GameKind, key: str, state: State, moves: Sequence[Move]) -> Move:
    """What the key brings in the position after these moves."""
    return kind.duplicate.draw(state, moves, lambda label: int.from_bytes(_sign(key, label)))


def _sign(key: str, text: str) -> bytes:
    return hmac.digest(key.encode(), text.encode(), "sha256")
