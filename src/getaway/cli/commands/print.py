from pathlib import Path
from typing import Annotated

import typer

from getaway.cli.options import Difficulty, GameName, Preset, Rules, SetFile, chosen_set
from getaway.cli.outputs import check_outputs
from getaway.core.files import write_bytes
from getaway.registry import find_game


def command(
    game: GameName,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="Where to write the PDF.", show_default=False)
    ],
    set_file: SetFile = None,
    lang: Annotated[str, typer.Option(metavar="de|en", help="The language.")] = "en",
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The size of the paper.")] = "a4",
    backs: Annotated[
        bool, typer.Option("--backs", help="Give cards a back. Print on both sides, and flip on the long edge.")
    ] = False,
    difficulty: Difficulty = None,
    preset: Preset = None,
    rules: Rules = None,
) -> None:
    """Make a PDF to print and play: the sheets or the deck, and one page of rules."""
    from getaway.printing import make_pdf

    kind = find_game(game)
    game_set = chosen_set(kind, set_file, difficulty, rules, preset)
    check_outputs([output], [set_file])
    write_bytes(output, make_pdf(kind, game_set, lang, paper, backs=backs))
