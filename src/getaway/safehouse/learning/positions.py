"""Sheets that are filled in without being played: for the lesson and the puzzles."""

from collections.abc import Mapping
from dataclasses import replace

from getaway.safehouse.rules.orders import EMPTY, Row
from getaway.safehouse.rules.player import Player


def with_rows(player: Player, rows: Mapping[int, Row]) -> Player:
    """A new player with these rows, by their orders' numbers, who has run the steps of the full ones."""
    filled = tuple(rows.get(number, row) for number, row in enumerate(player.rows, 1))
    steps = sum(order.steps for order, row in zip(player.sheet, filled, strict=True) if EMPTY not in row)
    return replace(player, rows=filled, position=player.position + steps)
