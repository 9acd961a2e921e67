"""What sets a table's game apart from a plain one, so that results can mark it and ratings can leave it out."""

from getaway.tables.domain.model import Heading, Status, Variation
from getaway.tables.domain.playing import hints


def of(table: Heading) -> tuple[Variation, ...]:
    """Before the start, what the settings allow. From then on, what has happened."""
    present = {
        Variation.HINTS: _has_hints(table),
        Variation.LOOKS: table.looks > 0,
        Variation.OPEN_HANDS: table.settings.open_hands,
        Variation.REAL_DICE: table.settings.real_dice,
        Variation.HOUSE_RULES: bool(table.house_rules),
    }
    return tuple(variation for variation in Variation if present[variation])


def _has_hints(table: Heading) -> bool:
    """Odds leave no trace, so between opposing people, in a club, or for one seat, having them on is enough."""
    if len(table.hints) > table.looks or any(seat.hints for seat in table.seats):
        return True
    return hints.are_on(table) and (table.status is Status.WAITING or bool(table.club) or hints.people_oppose(table))
