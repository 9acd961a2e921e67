import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from getaway.cli.options import AsJson, Seed, SetFile
from getaway.core.errors import GetawayError
from getaway.library import load_set
from getaway.registry import GAMES, find_game

if TYPE_CHECKING:
    from getaway.lab.results import Results


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help=f"{' or '.join(GAMES)}.", show_default=False)],
    players: Annotated[
        int | None, typer.Option(metavar="N", help="The number of seats.", show_default="one for each bot, or 2")
    ] = None,
    bots: Annotated[
        str,
        typer.Option(
            metavar="NAME[,NAME...]",
            help="One bot for all seats, or one a seat: random, easy, normal, expert, or module:Class for your own.",
        ),
    ] = "normal",
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many games to play.")] = 100,
    seed: Seed = 0,
    difficulty: Annotated[
        str | None, typer.Option(metavar="D", help="For Safehouse: relaxed, standard, hard or master.")
    ] = None,
    set_file: SetFile = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write one record a game into this folder.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="How many processes play.", show_default="one a core")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play many games, and give the results with 95% intervals."""
    from getaway.cli.terminal import progress_bar, show
    from getaway.lab.experiment import Experiment
    from getaway.lab.simulation import simulate

    kind = find_game(game)
    names = tuple(name.strip() if ":" in name else name.strip().lower() for name in bots.split(","))
    if players is None:
        players = max(len(names), 2)
    kind.check_players(players)
    if len(names) not in (1, players):
        raise GetawayError(f"--bots names {len(names)} bots for {players} players; give one for all, or one a seat")
    game_set = kind.choose_set(load_set(set_file) if set_file else None, difficulty)
    experiment = Experiment(kind.name, game_set, names * (players // len(names)), seed)
    with progress_bar(kind.name) as report:
        results = simulate(
            experiment,
            games,
            workers=workers,
            records=records,
            progress=lambda played: report(played / games, f"{played:,} of {games:,} games"),
        )
    if as_json:
        print(json.dumps(results.to_data()))
    else:
        show(*_describe(results))


def _describe(results: "Results") -> list[str]:
    experiment = results.experiment
    kind, bots = experiment.kind, experiment.bots
    lines = [
        f"{kind.name.capitalize()}, set {experiment.set.name}, seed {experiment.seed}: {', '.join(bots)}",
        *([f"Expert: {kind.expert().method(experiment.set)}"] if "expert" in bots else []),
        "",
    ]
    if kind.cooperative:
        lines.append(f"Won {results.wins():,} of {results.games:,} games: {results.win_rate().text('.1%')}")
        return [*lines, "In brackets: the 95% interval."]
    rows = [["seat", "bot", "score", "difference", "wins", "ties"]]
    for seat, bot in enumerate(bots, 1):
        scores = [results.score(seat).text(".2f"), results.difference(seat).text("+.2f")]
        rows.append([str(seat), bot, *scores, results.win_rate(seat).text(".1%"), results.tie_rate(seat).text(".1%")])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    note = "Difference: the score less the opponents' mean. In brackets: 95% intervals."
    return [*lines, "", f"Games: {results.games:,}. {note}"]
