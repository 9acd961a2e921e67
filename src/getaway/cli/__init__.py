"""The `getaway` command."""

import io
import os
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated, NoReturn

import typer

from getaway.cli import commands
from getaway.cli.help import make_plain
from getaway.core.errors import GetawayError
from getaway.core.picture import printable

BAD_INPUT = 2
INTERRUPTED = 130
_OWN_OPTIONS = ("-h", "--help", "--version")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"getaway {version('getaway')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Safehouse and Jailbreak, two tabletop chase games.\n\n"
        "Without a command, it starts the game in your browser. Add --lan to let phones on your network join.",
        epilog="Each command explains its options, as in: getaway play --help",
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for module in iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{module.name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=module.name)
        else:
            app.command(module.name)(command)
    make_plain(app)
    return app


def main() -> None:
    # Given no arguments, Typer reads them itself, and on Windows expands patterns such as *.json.
    if len(sys.argv) == 1 or (sys.argv[1].startswith("-") and sys.argv[1] not in _OWN_OPTIONS):
        sys.argv.insert(1, "serve")
    _open_missing_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        try:
            build_app()(prog_name="getaway")
        finally:
            _flush()
    except GetawayError as error:
        _fail(str(error))
    except BrokenPipeError:
        sys.exit(1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _open_missing_streams() -> None:
    """Under pythonw, or after `>&-`, a standard stream is None."""
    # In this order each gets its own number back, which a socket or the database would otherwise take.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            stream = open(os.devnull, mode, encoding="utf-8", errors="replace")  # noqa: SIM115, PTH123
            os.set_inheritable(stream.fileno(), True)  # Worker processes need them too.
            setattr(sys, name, stream)


def _flush() -> None:
    try:
        print(end="", flush=True)
    except OSError:
        # Python would try again to write the rest when it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        raise


def _fail(message: str) -> NoReturn:
    print(f"getaway: {printable(message)}", file=sys.stderr)
    sys.exit(BAD_INPUT)
