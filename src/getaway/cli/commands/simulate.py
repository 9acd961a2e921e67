import json
from contextlib import ExitStack, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from getaway.cli.options import AsJson, Difficulty, GameName, Preset, Rules, Seed, SetFile, chosen_set
from getaway.cli.outputs import check_outputs
from getaway.core.errors import GetawayError
from getaway.core.files import check_writable, write_text
from getaway.core.rule_words import title
from getaway.registry import find_game

if TYPE_CHECKING:
    from getaway.lab.running.results import Results
    from getaway.lab.running.study import Study

LAB = "The balance lab"


def command(
    game: GameName,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="The number of seats, or several: 2,4 or 1..4.", show_default="one for each bot, or 2"
        ),
    ] = None,
    bots: Annotated[
        str,
        typer.Option(
            metavar="NAME[,NAME...]",
            help="One bot for all seats, or one a seat: a level such as easy, normal or expert, or module:Class for "
            "your own. A slash separates several line-ups: easy/normal.",
        ),
    ] = "normal",
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many games to play.")] = 100,
    seed: Seed = 0,
    difficulty: Difficulty = None,
    set_file: SetFile = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write one record a game into this folder.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="How many processes play.", show_default="one a core")
    ] = None,
    as_json: AsJson = False,
    compare: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Play this set too, on the same seeds, and give the change.", rich_help_panel=LAB
        ),
    ] = None,
    sweep: Annotated[
        str | None,
        typer.Option(
            metavar="KEY=VALUES",
            help="Play at each value of one setting or house rule: start=14..20.",
            rich_help_panel=LAB,
        ),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a report with plots.", rich_help_panel=LAB)
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Write the report's figures as CSV.", rich_help_panel=LAB)
    ] = None,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.", rich_help_panel=LAB),
    ] = None,
    decimal_comma: Annotated[
        bool,
        typer.Option(
            "--decimal-comma",
            help="Write the CSV with semicolons and 0,5, for a German spreadsheet.",
            rich_help_panel=LAB,
        ),
    ] = False,
    preset: Preset = None,
    rules: Rules = None,
) -> None:
    """Let bots play many games, and give the results with 95% intervals."""
    from getaway.cli.terminal import progress_bar
    from getaway.lab.extras import require
    from getaway.lab.running import study as studies
    from getaway.lab.running.cluster import connect
    from getaway.lab.running.simulation import simulate_all

    kind = find_game(game)
    lineups = studies.lineups(kind, bots, players)
    game_set = chosen_set(kind, set_file, difficulty, rules, preset)
    setting, variants = "", [studies.Variant(title(game_set), game_set)]
    if compare and sweep is not None:
        raise GetawayError("give --compare or --sweep, not both")
    if compare:
        variants = studies.compared(game_set, chosen_set(kind, compare, difficulty, rules, None))
    if sweep is not None:
        setting, variants = studies.swept(kind, game_set, sweep)
    study = studies.Study(kind, lineups, variants, seed, setting)
    if decimal_comma and not csv:
        raise GetawayError("--decimal-comma is for the file that --csv names; give that too")
    if records:
        check_writable(records / f"{kind.name}.json", make_folder=True, advice="choose another folder for --records")
    check_outputs([report, csv], [set_file, compare])
    if report:
        require("matplotlib", "plots")
    experiments = [experiment for row in study.rows for experiment in row]
    total = games * len(experiments)
    place = nullcontext((None, workers)) if cluster is None else connect(cluster, experiments, workers)
    with place as (executor, workers), progress_bar(kind.name) as tell:
        rows = simulate_all(
            study.rows,
            games,
            measure=bool(report or csv or len(experiments) > 1),
            workers=workers,
            executor=executor,
            records=records,
            progress=lambda played: tell(played / total, f"{played:,} of {total:,} games"),
        )
    with ExitStack() as outputs:  # Last to first, and one that fails does not cost the others.
        outputs.callback(_print, study, rows, as_json)
        if report:
            outputs.callback(_write_report, report, study, rows)
        if csv:
            outputs.callback(_write_csv, csv, study, rows, decimal_comma)


def _write_csv(path: Path, study: "Study", rows: "list[list[Results]]", decimal_comma: bool) -> None:
    from getaway.lab.reporting.findings import findings, to_csv

    write_text(path, to_csv(study, list(findings(study, rows)), decimal_comma=decimal_comma))


def _write_report(path: Path, study: "Study", rows: "list[list[Results]]") -> None:
    from getaway.lab.reporting.findings import findings
    from getaway.lab.reporting.report import to_html

    write_text(path, to_html(study, list(findings(study, rows)), rows[0][0].games))


def _print(study: "Study", rows: "list[list[Results]]", as_json: bool) -> None:
    from getaway.cli.terminal import show
    from getaway.lab.reporting.summary import describe, describe_study

    if as_json:
        for row in rows:
            for results in row:
                print(json.dumps(results.to_data() | results.change_data(row[0])))
    else:
        show(*(describe(rows[0][0]) if len(rows) == len(rows[0]) == 1 else describe_study(study, rows)))
