"""Draws a position as plain text."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from getaway.safehouse.rules import SafehouseState


def draw(state: "SafehouseState") -> str:
    return repr(state)
