"""What a seat sees of Safehouse: everything."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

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

    def __str__(self) -> str:
        return str(self.state)
