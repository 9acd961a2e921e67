"""What Getaway notes in a record beyond the game itself. Anyone can edit these keys, so nonsense is passed over."""

from getaway.core.game import Game
from getaway.core.protocol import State

Maker = int | str
"""Who made a move: the seat of a person, or the name of a bot."""


def makers(game: Game) -> list[Maker | None]:
    """Who made each move; None for chance. A person may decide for a bot roller, and a bot may step in for anyone."""
    noted, seated = game.extra.get("made_by"), bots(game)
    known = [*range(1, len(game.players) + 1), *game.kind.bots]
    others = (
        {number: maker for number, maker in noted.items() if maker in known and type(maker) in (int, str)}
        if isinstance(noted, dict)
        else {}
    )
    found: list[Maker | None] = []
    noting = False  # Release 0.1 noted nothing, and a game that it began has notes only from some move on.
    for number, (state, move) in enumerate(zip(game.states, game.moves, strict=False), 1):
        noting = noting or str(number) in others
        if move.seat is None:
            found.append(None)
        elif noting:
            found.append(others.get(str(number), seated.get(move.seat, move.seat)))
        else:
            found.append(_usual_maker(state, move.seat, seated))
    return found


def _usual_maker(state: State, seat: int, seated: dict[int, str]) -> Maker:
    """The next person decides for a bot, where the decision is the team's and there is a choice."""
    in_turn: list[int] = [*range(seat, state.players + 1), *range(1, seat)]
    people = [other for other in in_turn if other not in seated]
    if seat in seated and people and state.shared_decision and len(state.legal_moves) > 1:
        return people[0]
    return seated.get(seat) or seat


def hints(game: Game) -> set[tuple[int, int]]:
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


def bots(game: Game) -> dict[int, str]:
    """The seats that the game's own bots played."""
    noted = game.extra.get("bots")
    named = enumerate(noted[: len(game.players)], 1) if isinstance(noted, list) else ()
    return {seat: name for seat, name in named if isinstance(name, str) and name in game.kind.bots}


def resigned(game: Game) -> tuple[int, ...]:
    """The side that gave the match up, if one did."""
    sides = () if game.kind.cooperative else game.state.teams
    return next((side for side in sides if list(side) == game.extra.get("resigned")), ())
