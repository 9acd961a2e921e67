"""Colours, dice, lists and numbers, in English and German."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from getaway.safehouse.rules.dice import COLOUR_NAMES, PURSUER, Die

FARBEN = {"R": "Rot", "G": "Grün", "B": "Blau", "Y": "Gelb", "W": "Weiß"}


class Words(NamedTuple):
    en: str
    de: str


def number_in(colour: str, number: int) -> Words:
    return Words(f"{COLOUR_NAMES[colour]} {number}", f"{FARBEN[colour]} {number}")


def dice_named(dice: Sequence[Die]) -> Words:
    pursuers = sum(die.face == PURSUER for die in dice)
    numbers = [number_in(colour, face) for colour, face in dice if face]
    crosses = [Words(counted(pursuers, "pursuer", "pursuers"), f"{pursuers} Verfolger")] if pursuers else []
    return listed([*crosses, *numbers])


def orders_named(numbers: Sequence[int]) -> Words:
    en, de = listed(Words(str(number), str(number)) for number in numbers)
    return Words(f"order {en}", f"Auftrag {de}") if len(numbers) == 1 else Words(f"orders {en}", f"die Aufträge {de}")


def colours_named(colours: Iterable[str]) -> Words:
    return listed(Words(COLOUR_NAMES[colour], FARBEN[colour]) for colour in colours)


def listed(items: Iterable[Words]) -> Words:
    *rest, last = list(items) or [Words("", "")]
    if not rest:
        return last
    en, de = map(", ".join, zip(*rest, strict=True))
    return Words(f"{en} and {last.en}", f"{de} und {last.de}")


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def per_cent(share: float) -> Words:
    if 0 < share < 0.005:
        return Words("under 1%", "unter 1\u00a0%")
    return Words(f"{share:.0%}", f"{100 * share:.0f}\u00a0%")


def instead(value: Words, rival: Words) -> Words:
    return value if value == rival else Words(f"{value.en} instead of {rival.en}", f"{value.de} statt {rival.de}")
