"""What the games' notations and move checks have in common."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import UnionType
from typing import Any

from getaway.core.errors import BadNotation, IllegalMove, shorten
from getaway.core.protocol import Move, State
from getaway.core.protocol.rules import MoveT

MAX_LENGTH = 300
CACHED_MOVES = 8192


class LegalMoves(list[MoveT]):
    """A list of moves in which `in` also finds a move by its notation, in any spelling that `play` takes."""

    __slots__ = ("_parse",)

    def __init__(self, moves: Iterable[MoveT], parse: Callable[[object], Move]) -> None:
        super().__init__(moves)
        self._parse = parse

    def __contains__(self, move: object) -> bool:
        try:
            return super().__contains__(self._parse(move))
        except BadNotation:
            return False


def plain(move: object, move_types: UnionType) -> str:
    """A move in lower case, with single spaces.

    A move object goes the same way as typed text, so one built by hand can mean only what its notation says.
    """
    text = move
    if isinstance(move, move_types):
        with suppress(TypeError, ValueError, LookupError):
            text = str(move)
    if not isinstance(text, str):
        raise BadNotation(f"{shorten(text)} is not a move of this game")
    words = " ".join(text.split()).lower()
    if len(words) > MAX_LENGTH:
        raise BadNotation("this is far too long for a move")
    return words


def match(pattern: str, text: str, usage: str) -> tuple[str, ...]:
    found = re.fullmatch(pattern, text, re.ASCII)
    if not found:
        raise BadNotation(f"this is not in the notation: expected a move like {usage}")
    return found.groups(default="")


def illegal(code: str, message: str, **facts: Any) -> IllegalMove:
    return IllegalMove(message, code, facts)


def check_seat(state: State, seat: int) -> None:
    if not (hasattr(seat, "__index__") and 1 <= seat <= state.players):
        raise illegal("no_such_seat", f"there is no seat {shorten(seat)} in a game for {state.players}", seat=seat)


def check_turn(state: State, move: Move, chance: str) -> None:
    """Refuse a move by anyone who is not to move. `chance` names what chance does in this game."""
    if state.over:
        raise illegal("game_over", "the game is over")
    if move.seat is not None:
        check_seat(state, move.seat)
        if not state.to_move:
            raise illegal("chance_next", f"nobody may move before the {chance}")
    if state.to_move and move.seat not in state.to_move:
        seats = " or ".join(map(str, state.to_move))
        if move.seat is None:
            raise illegal("not_chance", f"it is not time for the {chance}: seat {seats} is to move")
        raise illegal("not_your_turn", f"seat {seats} is to move, not seat {move.seat}", to_move=list(state.to_move))
