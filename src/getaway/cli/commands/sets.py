import sys
from pathlib import Path
from typing import Annotated

import typer

from getaway.cli.options import GameName
from getaway.core.errors import InvalidSet
from getaway.core.files import check_writable, write_text
from getaway.core.picture import printable
from getaway.library import load_set
from getaway.registry import find_game

command = typer.Typer(help="Export and check set files: your own sheets and decks.", no_args_is_help=True)


@command.command()
def export(
    game: GameName,
    difficulty: Annotated[str | None, typer.Option(metavar="D", help="Export the set at this difficulty.")] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Where to write it.", show_default="standard output"),
    ] = None,
) -> None:
    """Write the standard set as a commented TOML file, to start your own from."""
    kind = find_game(game)
    text = kind.set_files.to_toml(kind.choose_set(None, difficulty))
    if output is None or str(output) == "-":
        print(text, end="")
    else:
        check_writable(output)
        write_text(output, text)


@command.command()
def check(files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Set files.")]) -> None:
    """Say for each file that it can be played, or name its first mistake."""
    from getaway.cli import BAD_INPUT

    status = 0
    for path in files:
        try:
            game_set = load_set(path)
        except InvalidSet as error:
            print(f"getaway: {printable(str(error))}", file=sys.stderr)
            status = BAD_INPUT
            continue
        kind = find_game(game_set.to_data()["game"])
        contents = kind.set_files.describe(game_set)
        print(printable(f'{path}: valid {kind.name.capitalize()} set "{game_set.name}", {contents}'), flush=True)
    raise typer.Exit(status)
