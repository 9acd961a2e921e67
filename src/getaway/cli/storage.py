"""The options that say where a server keeps its games."""

import os
from pathlib import Path
from typing import Annotated

import typer

from getaway.core.errors import GetawayError
from getaway.core.folders import data_folder

VARIABLE = "GETAWAY_DATABASE"

Data = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The folder that keeps the games.", show_default="your data folder")
]
DatabaseUrl = Annotated[
    str | None, typer.Option(metavar="URL", help=f"A PostgreSQL database in place of the folder. Or set {VARIABLE}.")
]


def place(data: Path | None, database: str | None) -> Path | str:
    """An option goes before the environment."""
    if data is not None and database is not None:
        raise GetawayError("the games are in a folder or in PostgreSQL; give either --data or --database")
    if database is not None:
        return database.strip()
    if data is None and (url := os.environ.get(VARIABLE, "").strip()):
        return url
    return (data or data_folder()).expanduser().absolute()
