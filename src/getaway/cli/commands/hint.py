import json
from pathlib import Path
from random import Random
from textwrap import wrap
from typing import Annotated

import typer

from getaway.cli.options import AsJson, Records, Seed
from getaway.core.errors import GetawayError
from getaway.core.game import Game
from getaway.library import load

WIDTH = 72


def command(
    files: Records,
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="Whose move to rank.", show_default="the first seat that may move")
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Show the best next moves at the end of each record, and why."""
    from getaway.cli.terminal import rough_odds, show
    from getaway.coach.hints import hint, in_words

    for index, path in enumerate(files):
        game = load(path)
        mover = _seat_to_move(game, seat, path)
        view, expert = game.view(mover), game.kind.expert()
        if as_json:
            ranked = expert.rank(view, Random(seed))
            moves = [{"move": str(move), "value": round(float(value), 4)} for move, value in ranked]
            print(json.dumps({"seat": view.seat, "moves": moves}), flush=True)
            continue
        show(*[""] * bool(index), str(path), "", view.picture(game.players), "", f"Best moves for seat {mover}:")
        for option in hint(game.kind, game.state, mover):
            words = f"{view.value_text(option['value']).strip()}. {in_words(option)}"
            show(f"  {', '.join(option['moves'])}", *(f"      {line}" for line in wrap(words, WIDTH)))
        show(f"Expert: {expert.method(game.state.set)}", *rough_odds(game))


def _seat_to_move(game: Game, seat: int | None, path: Path) -> int:
    if game.over:
        raise GetawayError(f"{path}: the game is over, so there is no move to suggest")
    if not game.to_move:
        raise GetawayError(f"{path}: dice or a deal come next, so no seat is to move")
    if seat is not None and seat not in game.to_move:
        raise GetawayError(f"{path}: seat {' or '.join(map(str, game.to_move))} is to move, not seat {seat}")
    return seat or game.to_move[0]
