from pathlib import Path
from typing import Annotated

import typer

from getaway.cli.options import GameName, SetFile
from getaway.cli.outputs import check_outputs
from getaway.core.files import write_bytes
from getaway.library import load_set
from getaway.registry import find_game


def command(
    game: GameName,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="Where to write the PDF.", show_default=False)
    ],
    set_file: SetFile = None,
    lang: Annotated[str, typer.Option(metavar="de|en", help="The language.")] = "en",
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The size of the paper.")] = "a4",
) -> None:
    """Make a PDF to print and play: the sheets or the deck, and one page of rules."""
    from getaway.printing import make_pdf

    kind = find_game(game)
    game_set = kind.choose_set(load_set(set_file) if set_file else None)
    check_outputs([output], [set_file])
    write_bytes(output, make_pdf(kind, game_set, lang, paper))
