"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from getaway.core.protocol import GameKind, GameSet
from getaway.core.rule_words import parse_rules
from getaway.library import load_set
from getaway.registry import GAMES

RULES = "The set and its rules"

GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"{' or '.join(GAMES)}.", show_default=False)]
_LEVELS = [
    f"For {name.capitalize()}: {', '.join(kind.difficulties)}." for name, kind in GAMES.items() if kind.difficulties
]
Difficulty = Annotated[str | None, typer.Option(metavar="D", help=" ".join(_LEVELS), rich_help_panel=RULES)]
_PRESETS = [f"For {name.capitalize()}: {', '.join(kind.presets)}." for name, kind in GAMES.items() if kind.presets]
Preset = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"A way to play. {' '.join(_PRESETS)}", rich_help_panel=RULES)
]
Rules = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="KEY=VALUE",
        help="A house rule; give it once for each. See: getaway sets rules",
        rich_help_panel=RULES,
    ),
]
Records = Annotated[list[Path], typer.Argument(metavar="FILE", help="One or more game records.", show_default=False)]
SetFile = Annotated[
    Path | None,
    typer.Option(
        "--set", metavar="FILE", help="A set file to use in place of the standard set.", rich_help_panel=RULES
    ),
]
Seed = Annotated[int, typer.Option(metavar="S", help="The same seed gives the same result.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


def chosen_set(
    kind: GameKind, set_file: Path | None, difficulty: str | None, rules: list[str] | None, preset: str | None
) -> GameSet:
    """The set that these options ask for."""
    own = load_set(set_file) if set_file else None
    return kind.choose_set(own, difficulty, parse_rules(kind, *rules) if rules else None, preset)
