"""The coach's words for colours, dice and orders."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from getaway.safehouse import presentation
from getaway.safehouse.rules.dice import PURSUER, Die
from getaway.safehouse.rules.sets import SHEET_NAMES
from getaway.safehouse.rules.state import SafehouseState
from getaway.texts import Catalogue, Phrase, listed

TEXTS = presentation.TEXTS + Catalogue(Path(__file__).parent)


def say(key: str, /, **values: object) -> Phrase:
    return TEXTS.phrase(f"safehouse.advice.{key}", **values)


def colours_named(colours: Iterable[str]) -> Phrase:
    return listed(TEXTS.phrase(f"fact.{colour}") for colour in dict.fromkeys(colours))


def number_in(colour: str, number: int) -> Phrase:
    return say("number", colour=colours_named(colour), number=number)


def dice_named(colours: str) -> Phrase:
    """As in "both red and one white"."""
    return listed(say(f"dice.{colour}", count=colours.count(colour)) for colour in dict.fromkeys(colours))


def faces_named(dice: Sequence[Die]) -> Phrase:
    pursuers = sum(die.face == PURSUER for die in dice)
    crosses = [say("pursuers", count=pursuers)] if pursuers else []
    return listed([*crosses, *(number_in(colour, face) for colour, face in dice if face != PURSUER)])


def orders_named(numbers: Sequence[int]) -> Phrase:
    return say("orders", count=len(numbers), numbers=listed(numbers))


def order_in_team(state: SafehouseState, seat: int, number: int) -> Phrase:
    """An order, with its sheet where there are several."""
    order = orders_named([number])
    return say("on_sheet", order=order, sheet=SHEET_NAMES[seat - 1]) if state.players > 1 else order
