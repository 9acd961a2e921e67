import math
from pathlib import Path
from typing import Annotated

import typer

from getaway.cli.options import Preset, Rules, Seed, SetFile, chosen_set
from getaway.cli.outputs import check_outputs
from getaway.core.errors import GetawayError
from getaway.core.files import check_writable
from getaway.core.folders import data_folder
from getaway.core.rule_words import title
from getaway.library import load_set
from getaway.registry import GAMES, find_game


def command(
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", help=f"{' or '.join(GAMES)}.", show_default="the set's game, or all games"),
    ] = None,
    set_file: SetFile = None,
    seed: Seed = 0,
    effort: Annotated[float, typer.Option(metavar="X", help="The length of training, as a share of the usual.")] = 1.0,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to write the weights.", show_default="where the expert finds them"),
    ] = None,
    preset: Preset = None,
    rules: Rules = None,
) -> None:
    """Train the expert by self-play, on the standard set or on your own."""
    from getaway.cli.terminal import progress_bar, show

    if not (math.isfinite(effort) and effort > 0):
        raise GetawayError(f"--effort must be a number above 0, not {effort}")
    if game is None and set_file:
        game = load_set(set_file).to_data()["game"]
    kinds = list(GAMES.values()) if game is None else [find_game(game)]
    if output and len(kinds) > 1:
        raise GetawayError("--output takes the weights of one game; name the game")
    if rules and len(kinds) > 1:
        raise GetawayError("--rule is for one game; name the game")
    jobs = [(kind, chosen_set(kind, set_file, None, rules, preset)) for kind in kinds]
    check_outputs([output], [set_file], make_folder=True)
    if output is None:
        advice = "name a file with --output, or another data folder with GETAWAY_DATA"
        check_writable(data_folder() / "weights.npz", make_folder=True, advice=advice)
    for kind, game_set in jobs:
        if kind.trainer is None:
            show(f"{kind.name.capitalize()}: its expert needs no training")
            continue
        with progress_bar(kind.name, log=True) as report:
            path = kind.trainer().train(game_set, seed=seed, effort=effort, output=output, progress=report)
        show(f"{kind.name.capitalize()}, set {title(game_set)}: the weights are in {path}")
