"""One player's sheet, and the rules of writing on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

from getaway.core.errors import IllegalMove
from getaway.core.notation import illegal
from getaway.safehouse.rules.dice import COLOUR_NAMES, first_missing, selections, sort_colours, without
from getaway.safehouse.rules.moves import Write
from getaway.safehouse.rules.orders import EMPTY, Order, Row, Rule, filled
from getaway.safehouse.rules.sets import Sheet


@dataclass(frozen=True, slots=True)
class Player:
    seat: int
    sheet: Sheet
    rows: tuple[Row, ...]
    position: int
    chameleons: int
    written: str = ""
    """The colours whose sum the player has written this turn."""
    whites: tuple[int, ...] = ()
    """The white dice that the player may still add this turn."""
    done: bool = False

    @property
    def open_orders(self) -> int:
        return sum(order.is_open(row) for order, row in zip(self.sheet, self.rows, strict=True))

    def empty_fields(self) -> Iterator[tuple[int, int, str, int, int]]:
        """Order number, field number, colour, and the lowest and highest number allowed."""
        for number, (order, row) in enumerate(zip(self.sheet, self.rows, strict=True), 1):
            for field in order.empty_fields(row):
                yield number, *field

    def legal_writes(self, sums: Mapping[str, int]) -> list[Write]:
        fields = list(self.empty_fields())
        numbers = [
            (colour, whites, total + sum(whites))
            for whites in selections(self.whites)
            for colour, total in sums.items()
            if colour not in self.written
        ]
        return [
            Write(self.seat, colour, whites, order, field, colour != field_colour)
            for colour, whites, number in numbers
            for order, field, field_colour, low, high in fields
            if low <= number <= high and (colour == field_colour or self.chameleons)
        ]

    def write(self, move: Write, sums: Mapping[str, int], goal: int) -> Self:
        number = self._number(move, sums)
        self._check_field(move)
        order, row = self.sheet[move.order - 1], self.rows[move.order - 1]
        low, high = order.bounds(row, move.field - 1)
        if not low <= number <= high:
            raise _breaks_rule(order, move, number, low, high)
        self._check_colour(move, order.fields[move.field - 1])
        row = filled(row, move.field - 1, number)
        return replace(
            self,
            rows=(*self.rows[: move.order - 1], row, *self.rows[move.order :]),
            position=self.position if EMPTY in row else min(goal, self.position + order.steps),
            chameleons=self.chameleons - move.chameleon,
            written=sort_colours(self.written + move.colour),
            whites=without(self.whites, move.whites),
        )

    def _number(self, move: Write, sums: Mapping[str, int]) -> int:
        name = COLOUR_NAMES.get(move.colour, move.colour)
        if move.colour not in sums:
            raise illegal("no_sum", f"no {name} die shows a number", colour=move.colour)
        if move.colour in self.written:
            raise illegal("sum_used", f"each sum is written once, and the {name} one has been", colour=move.colour)
        missing = first_missing(move.whites, self.whites)
        if missing is not None:
            message = f"no unused white die shows {missing}: each may be added once a player and throw"
            raise illegal("white_used", message, face=missing)
        return sums[move.colour] + sum(move.whites)

    def _check_field(self, move: Write) -> None:
        if not (1 <= move.order <= len(self.rows) and 1 <= move.field <= len(self.rows[move.order - 1])):
            raise illegal("no_such_field", f"the sheet has no field {move.order}.{move.field}")
        if self.rows[move.order - 1][move.field - 1] != EMPTY:
            raise illegal("field_filled", f"field {move.order}.{move.field} already holds a number")

    def _check_colour(self, move: Write, field_colour: str) -> None:
        if field_colour == move.colour:
            if move.chameleon:
                raise illegal("needless_chameleon", "a chameleon is only for a field of another colour")
            return
        mismatch = (
            f"a {COLOUR_NAMES[move.colour]} sum needs a chameleon to go into a {COLOUR_NAMES[field_colour]} field"
        )
        if not self.chameleons:
            raise illegal("no_chameleon", f"{mismatch}, and none is left", colour=move.colour, needs=field_colour)
        if not move.chameleon:
            raise illegal("needs_chameleon", mismatch, colour=move.colour, needs=field_colour)


def _breaks_rule(order: Order, move: Write, number: int, low: int, high: int) -> IllegalMove:
    if order.rule is Rule.EQUAL:
        code, bound, problem = "must_equal", low, f"must be all the same: field {move.field} needs {low}"
    else:
        code, bound, limit = ("too_low", low, "at least") if number < low else ("too_high", high, "at most")
        rise = "must rise" if order.rule is Rule.STRICT else "must never fall"
        problem = f"{rise}: field {move.field} needs {limit} {bound}"
    facts = {"order": move.order, "field": move.field, "rule": order.rule.value, "value": number, "bound": bound}
    return illegal(code, f"order {move.order} {problem}, not {number}", **facts)
