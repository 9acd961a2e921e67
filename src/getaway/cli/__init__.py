"""The `getaway` command."""

import sys
from importlib import import_module
from pkgutil import iter_modules

import typer

from getaway.cli import commands
from getaway.core.errors import GetawayError

BAD_INPUT = 2


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Safehouse and Jailbreak. Without a command, starts the game in your browser.",
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(lambda: None)
    for module in iter_modules(commands.__path__):
        app.command(module.name)(import_module(f"{commands.__name__}.{module.name}").command)
    return app


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    try:
        build_app()(arguments, prog_name="getaway")
    except GetawayError as error:
        print(f"getaway: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
