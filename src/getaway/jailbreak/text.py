"""Draws a position as plain text."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from getaway.jailbreak.view import JailbreakView


def draw(view: "JailbreakView") -> str:
    return repr(view)
