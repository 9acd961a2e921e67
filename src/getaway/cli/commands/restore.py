"""`getaway restore`."""

from pathlib import Path
from typing import Annotated

import typer

from getaway.cli import storage


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from getaway backup.", show_default=False)],
    data: storage.Data = None,
    database: storage.DatabaseUrl = None,
    replace: Annotated[bool, typer.Option("--replace", help="Delete the games that are there.")] = False,
) -> None:
    """Put a backup into a data folder or into PostgreSQL. Stop its servers first."""
    from getaway.tables.storage.backup import restore

    count = restore(file.expanduser(), storage.place(data, database), replace)
    print(f"Restored {count:,} {'table' if count == 1 else 'tables'} from {file}")
