import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from shutil import get_terminal_size
from typing import Annotated

import typer
from rich.text import Text

from getaway.cli.options import AsJson, Records
from getaway.core.game import Game
from getaway.core.rule_words import title
from getaway.library import load

MOST_COLUMNS = 4


def command(
    files: Records,
    steps: Annotated[bool, typer.Option("--steps", help="Show the position after every move.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check game records and show them."""
    from getaway.cli.terminal import show

    for index, path in enumerate(files):
        game = load(path)
        if as_json:
            for state in game.states if steps else [game.state]:
                print(json.dumps(state.summary()))
            continue
        if index:
            show("")
        for part in _story(path, game, steps):
            show(part)


def _story(path: Path, game: Game, steps: bool) -> Iterator[Text | str]:
    """The moves, with a picture after each if `steps`, and else at the end of each round and of the record."""
    yield f"{path}: {game.kind.name.capitalize()}, set {title(game.state.set)}"
    states, moves = game.states, game.moves
    if steps or not moves:
        yield from ("", states[0].view(None).picture(game.players))
    untold: list[str] = []
    for number, (before, move, after) in enumerate(zip(states, moves, states[1:], strict=False), 1):
        untold.append(f"{number:{len(str(len(moves)))}}. {move}")
        closed = before.closed_round(move)
        for state in filter(None, [closed, after if steps or number == len(moves) else None]):
            yield from ("", *_columns(untold), "") if untold else ("",)
            yield state.view(None).picture(game.players)
            untold = []


def _columns(entries: Sequence[str]) -> list[str]:
    """In as many columns as the terminal has room for."""
    for count in range(MOST_COLUMNS, 0, -1):
        height = -(-len(entries) // count)
        widths = [max(map(len, entries[top : top + height])) for top in range(0, len(entries), height)]
        if sum(widths) + 2 * len(widths) <= get_terminal_size().columns + 1:
            break
    return ["  ".join(map(str.ljust, entries[row::height], widths)).rstrip() for row in range(height)]
