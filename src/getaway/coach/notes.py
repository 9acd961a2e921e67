"""What Getaway notes in a record beyond the game itself. Anyone can edit these keys, so nonsense is passed over."""

from collections.abc import Callable, Sequence
from typing import Protocol

from getaway.core.game import Game
from getaway.core.protocol import GameKind, Json, Move, State

Maker = int | str
"""Who made a move: the seat of a person, or the name of a bot."""


class Noted(Protocol):
    """As much of a `Game` as can be had without a replay."""

    @property
    def kind(self) -> GameKind: ...
    @property
    def players(self) -> Sequence[str]: ...
    @property
    def extra(self) -> Json: ...
    @property
    def moves(self) -> Sequence[Move]: ...
    @property
    def state(self) -> State:
        """After the last move."""


def makers(game: Game) -> list[Maker | None]:
    """Who made each move; None for chance. A person may decide for a bot roller, and a bot may step in for anyone."""
    return list(map(maker_finder(game), range(len(game.moves)), game.states))


def maker_finder(game: Noted) -> Callable[[int, State], Maker | None]:
    """Gives who made a move, from its index and the position before it."""
    noted, seated, moves = game.extra.get("made_by"), bots(game), game.moves
    known = [*range(1, len(game.players) + 1), *game.kind.bots]
    others = (
        {number: maker for number, maker in noted.items() if maker in known and type(maker) in (int, str)}
        if isinstance(noted, dict)
        else {}
    )
    # Release 0.1 noted nothing, and a game that it began has notes only from some move on.
    first_noted = next((index for index in range(len(moves)) if str(index + 1) in others), len(moves))

    def maker(index: int, state: State) -> Maker | None:
        if (seat := moves[index].seat) is None:
            return None
        if index < first_noted:
            return _usual_maker(state, seat, seated)
        found: Maker = others.get(str(index + 1), seated.get(seat, seat))
        return found

    return maker


def _usual_maker(state: State, seat: int, seated: dict[int, str]) -> Maker:
    """The next person decides for a bot, where the decision is the team's and there is a choice."""
    in_turn: list[int] = [*range(seat, state.players + 1), *range(1, seat)]
    people = [other for other in in_turn if other not in seated]
    if seat in seated and people and state.shared_decision and len(state.legal_moves) > 1:
        return people[0]
    return seated.get(seat) or seat


def hints(game: Noted) -> set[tuple[int, int]]:
    """Each hint's use: the moves made before it, and the seat."""
    noted = game.extra.get("hints")
    uses = (
        [(use.get("move"), use.get("seat")) for use in noted if isinstance(use, dict)]
        if isinstance(noted, list)
        else []
    )
    moves, seats = len(game.moves), len(game.players)
    return {
        (move - 1, seat)
        for move, seat in uses
        if type(move) is int and type(seat) is int and 1 <= move <= moves + 1 and 1 <= seat <= seats
    }


def bots(game: Noted) -> dict[int, str]:
    """The seats that the game's own bots played."""
    noted = game.extra.get("bots")
    named = enumerate(noted[: len(game.players)], 1) if isinstance(noted, list) else ()
    return {seat: name for seat, name in named if isinstance(name, str) and name in game.kind.bots}


def resigned(game: Noted) -> tuple[int, ...]:
    """The side that gave the match up, if one did."""
    sides = () if game.kind.cooperative else game.state.teams
    return next((side for side in sides if list(side) == game.extra.get("resigned")), ())
