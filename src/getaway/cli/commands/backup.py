"""`getaway backup`."""

from pathlib import Path
from typing import Annotated

import typer

from getaway.cli import storage


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The backup to write.", show_default=False)],
    data: storage.Data = None,
    database: storage.DatabaseUrl = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite FILE if it is there.")] = False,
) -> None:
    """Copy all of a server's games into one file. The server can keep running."""
    from getaway.tables.storage.backup import back_up

    count = back_up(storage.place(data, database), file.expanduser(), replace)
    print(f"Backed up {count:,} {'table' if count == 1 else 'tables'} to {file}")
