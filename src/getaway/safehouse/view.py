"""What a seat sees of Safehouse: everything."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.text import Text

from getaway.core.picture import as_ascii
from getaway.safehouse import text
from getaway.safehouse.moves import SafehouseMove

if TYPE_CHECKING:
    from getaway.safehouse.rules import SafehouseState


@dataclass(frozen=True, slots=True)
class SafehouseView:
    seat: int | None
    state: "SafehouseState"

    @property
    def legal_moves(self) -> list[SafehouseMove]:
        return self.state.moves_of(self.seat)

    def picture(self, names: Sequence[str] = ()) -> Text:
        return text.picture(self.state, names)

    def value_text(self, value: float) -> str:
        return f"{value:6.1%} chance to win"

    def __str__(self) -> str:
        return as_ascii(self.picture())

    def _repr_svg_(self) -> str:
        from getaway.safehouse.drawing import position

        return position(self)
