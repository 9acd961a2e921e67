"""One player's sheet, and the rules of writing on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from getaway.core.errors import IllegalMove
from getaway.core.notation import illegal
from getaway.safehouse.rules.dice import COLOUR_NAMES, first_missing, selections, sort_colours
from getaway.safehouse.rules.moves import Write
from getaway.safehouse.rules.orders import EMPTY, Order, Row, Rule, filled
from getaway.safehouse.rules.sets import SafehouseSet, Sheet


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
        return sum(map(Order.is_open, self.sheet, self.rows))

    def empty_fields(self) -> Iterator[tuple[int, int, str, int, int]]:
        """For each empty field: its order's number, its own, its colour, and the lowest and highest number allowed."""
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

    def row_after(self, move: Write, sums: Mapping[str, int]) -> Row:
        """The row of the order that a legal write goes into, with its number."""
        return filled(self.rows[move.order - 1], move.field - 1, move.number(sums))

    def write(self, move: Write, sums: Mapping[str, int], game_set: SafehouseSet) -> Self:
        """The player after a legal write."""
        index, row = move.order - 1, self.row_after(move, sums)
        return type(self)(
            self.seat,
            self.sheet,
            (*self.rows[:index], row, *self.rows[index + 1 :]),
            self.position if EMPTY in row else min(game_set.goal, self.position + self.sheet[index].steps),
            self.chameleons - move.chameleon,
            sort_colours(self.written + move.colour),
            game_set.whites_left(self.whites, move.whites),
        )

    def with_turn(self, written: str = "", whites: tuple[int, ...] = (), done: bool = False) -> Self:
        """The same sheet and position, at another point of a turn."""
        return type(self)(self.seat, self.sheet, self.rows, self.position, self.chameleons, written, whites, done)

    def check_write(self, move: Write, sums: Mapping[str, int], game_set: SafehouseSet) -> None:
        """Raises IllegalMove with the first rule that the write breaks."""
        self._check_dice(move, sums, game_set.reuse_whites)
        self._check_field(move)
        order, number = self.sheet[move.order - 1], move.number(sums)
        low, high = order.bounds(self.rows[move.order - 1], move.field - 1)
        if not low <= number <= high:
            raise _breaks_rule(order, move, number, low, high)
        self._check_colour(move, order.fields[move.field - 1])

    def _check_dice(self, move: Write, sums: Mapping[str, int], reuse_whites: bool) -> None:
        name = COLOUR_NAMES.get(move.colour, move.colour)
        if move.colour not in sums:
            raise illegal("no_sum", f"no {name} die shows a number", colour=move.colour)
        if move.colour in self.written:
            raise illegal("sum_used", f"each sum is written once, and the {name} one has been", colour=move.colour)
        missing = first_missing(move.whites, self.whites)
        if missing is not None:
            limit = "to each sum" if reuse_whites else "a player and throw"
            message = f"no unused white die shows {missing}: each may be added once {limit}"
            raise illegal("white_used", message, face=missing)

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
