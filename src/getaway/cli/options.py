"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from getaway.registry import GAMES

GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"{' or '.join(GAMES)}.", show_default=False)]
_LEVELS = [
    f"For {name.capitalize()}: {', '.join(kind.difficulties)}." for name, kind in GAMES.items() if kind.difficulties
]
Difficulty = Annotated[str | None, typer.Option(metavar="D", help=" ".join(_LEVELS))]
Records = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Game records.", show_default=False)]
SetFile = Annotated[
    Path | None, typer.Option("--set", metavar="FILE", help="A set file to use in place of the standard set.")
]
Seed = Annotated[int, typer.Option(metavar="S", help="The same seed gives the same result.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
