"""Keeps luck that others have yet to meet to those who are meeting it.

An evening's table is sealed until its round has ended at every table. Nobody else may look at it, and its own players
see only what they saw in play: nothing that would carry its dice or cards elsewhere is given out.
"""

from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import Heading
from getaway.tables.domain.tokens import Key


def sealed() -> Refusal:
    return Refusal(Reason.SEALED, "all tables have the same luck, so this must wait until the round has ended at all")


def require_seat(table: Heading, key: Key | None) -> None:
    """Before anything at all is told of a table."""
    if table.sealed and not table.members(key):
        raise sealed()


def require_lifted(table: Heading) -> None:
    """Before a table's seats or its game are passed on, be it to another token, another table or the coach."""
    if table.sealed:
        raise sealed()
