"""An order: a row of coloured fields, and which numbers its rule lets in."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from getaway.safehouse.rules.dice import HIGHEST_SUM

PRINTED_SIX = "6"
EMPTY = 0

Row = tuple[int, ...]
"""The numbers in an order's fields, printed sixes included; EMPTY where there is none."""


class Rule(StrEnum):
    EQUAL = "equal"
    STRICT = "strict"
    RISING = "rising"


@dataclass(frozen=True, slots=True)
class Order:
    rule: Rule
    fields: str
    """One letter a field: its colour, or PRINTED_SIX."""
    steps: int

    @property
    def blank_row(self) -> Row:
        return tuple(6 if field == PRINTED_SIX else EMPTY for field in self.fields)

    def is_open(self, row: Row) -> bool:
        """Whether the order is written in, and not full."""
        return 0 < row.count(EMPTY) < len(row) - self.fields.count(PRINTED_SIX)

    def bounds(self, row: Row, index: int) -> tuple[int, int]:
        """The lowest and highest number that the rule allows in a field, counted from 0."""
        low, high = 1, HIGHEST_SUM
        gap = int(self.rule is Rule.STRICT)
        equal = self.rule is Rule.EQUAL
        for other, number in enumerate(row):
            if number == EMPTY or other == index:
                continue
            if equal or other < index:
                low = max(low, number + gap)
            if equal or other > index:
                high = min(high, number - gap)
        return low, high

    @lru_cache(maxsize=4096)  # noqa: B019 (orders are few and small)
    def empty_fields(self, row: Row) -> tuple[tuple[int, str, int, int], ...]:
        """Each empty field's number, from 1, with its colour and its bounds."""
        empty = [index for index, number in enumerate(row) if number == EMPTY]
        return tuple((index + 1, self.fields[index], *self.bounds(row, index)) for index in empty)

    def can_be_finished(self, row: Row) -> bool:
        """Whether numbers are left for all empty fields. Only a strict order can run out of them."""
        if self.rule is not Rule.STRICT:
            return True
        previous = 0
        for number in row:
            if EMPTY < number <= previous:
                return False
            previous = number or previous + 1
        return previous <= HIGHEST_SUM


def filled(row: Row, index: int, number: int) -> Row:
    return (*row[:index], number, *row[index + 1 :])
