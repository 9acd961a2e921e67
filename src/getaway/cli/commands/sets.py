import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from getaway.cli.options import Difficulty, GameName, Preset, Rules, chosen_set
from getaway.core.errors import InvalidSet
from getaway.core.files import check_writable, write_text
from getaway.core.picture import printable
from getaway.core.protocol import GameKind
from getaway.core.protocol.house_rules import HouseRule
from getaway.core.rule_words import spelled
from getaway.library import load_set
from getaway.registry import GAMES, find_game

command = typer.Typer(help="Export and check set files: your own sheets and decks.", no_args_is_help=True)


@command.command()
def export(
    game: GameName,
    difficulty: Difficulty = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Where to write it.", show_default="standard output"),
    ] = None,
    preset: Preset = None,
    rules: Rules = None,
) -> None:
    """Write the standard set as a commented TOML file, to start your own from."""
    kind = find_game(game)
    text = kind.set_files.to_toml(chosen_set(kind, None, difficulty, rules, preset))
    if output is None or str(output) == "-":
        print(text, end="")
    else:
        check_writable(output)
        write_text(output, text)


@command.command()
def check(files: Annotated[list[Path], typer.Argument(metavar="FILE", help="One or more set files.")]) -> None:
    """Say for each file that it can be played, or name its mistakes."""
    from getaway.cli import BAD_INPUT

    status = 0
    for path in files:
        try:
            game_set = load_set(path)
        except InvalidSet as error:
            for mistake in error.mistakes:
                print(f"getaway: {printable(str(mistake))}", file=sys.stderr)
            status = BAD_INPUT
            continue
        kind = find_game(game_set.to_data()["game"])
        contents = ", ".join([kind.set_files.describe(game_set), *spelled(game_set.house_rules)])
        print(printable(f'{path}: valid {kind.name.capitalize()} set "{game_set.name}", {contents}'), flush=True)
    raise typer.Exit(status)


@command.command("rules")
def list_rules() -> None:
    """List the house rules for --rule, and the presets for --preset."""
    print("\n\n".join("\n".join(_rules_of(kind)) for kind in GAMES.values()))


def _rules_of(kind: GameKind) -> Iterator[str]:
    yield f"{kind.name.capitalize()}, house rules at their defaults:"
    for rule in kind.house_rules(kind.standard_set()):
        yield f"  {spelled({rule.key: rule.default})[0]:24}{rule.note}{_range_of(rule)}"
    yield "Presets:"
    for name in kind.presets:
        yield f"  {name:24}{kind.texts.text('en', f'{kind.name}.preset.{name}.text')}"


def _range_of(rule: HouseRule) -> str:
    return "" if rule.type == "switch" else f", {rule.low} to {rule.high}"
