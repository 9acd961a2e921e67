"""Road cards. A face is the text that spells it, such as `14s-26-35`, with its ends and roads in rising order."""

import re
from functools import cache
from typing import NamedTuple

from getaway.core.errors import BadNotation, shorten

ENDS = (1, 2, 3, 4, 5, 6)
_HALF_TURN = str.maketrans("123456", "456123")


class Road(NamedTuple):
    ends: tuple[int, ...]
    stop: bool


def parse_face(text: str) -> str:
    """The face that a person's spelling names: ends and roads may come in any order."""
    spelled = "".join(text.split()).lower()
    if not re.fullmatch(r"[1-6]+s?(-[1-6]+s?)*", spelled):
        raise BadNotation(f"{shorten(text)} is not a card; write its roads like 14s-26-35")
    if sorted(re.findall("[1-6]", spelled)) != list("123456"):
        raise BadNotation(f"{shorten(text)} is not a card: it must use each of the ends 1 to 6 exactly once")
    return "-".join(sorted("".join(sorted(road)) for road in spelled.split("-")))


@cache
def turned(face: str) -> str:
    """The same card after a half turn."""
    return parse_face(face.translate(_HALF_TURN))


@cache
def ways_up(face: str) -> tuple[str, ...]:
    """The one or two faces that a card can show."""
    return tuple(dict.fromkeys((face, turned(face))))


@cache
def roads(face: str) -> tuple[Road, ...]:
    return tuple(Road(tuple(map(int, road.rstrip("s"))), road.endswith("s")) for road in face.split("-"))


@cache
def road_at(face: str, end: int) -> Road:
    return next(road for road in roads(face) if end in road.ends)


def kinds_of_road(face: str) -> tuple[str, ...]:
    """What a card has besides plain roads."""
    kinds = {
        "junction": any(len(road.ends) > 2 for road in roads(face)),
        "dead end": any(len(road.ends) == 1 for road in roads(face)),
        "stop": any(road.stop for road in roads(face)),
    }
    return tuple(kind for kind, present in kinds.items() if present)
