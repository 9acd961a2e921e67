"""What a seat sees of Jailbreak: the town, its own hand, and only the sizes of the others."""

from dataclasses import dataclass
from itertools import chain, repeat, starmap

from getaway.core.notation import LegalMoves
from getaway.core.picture import Drawable
from getaway.jailbreak.rules.cards import turned, ways_up
from getaway.jailbreak.rules.moves import Lay, Run, parse_move
from getaway.jailbreak.rules.seating import Seating
from getaway.jailbreak.rules.sets import JailbreakSet
from getaway.jailbreak.rules.town import Town


@dataclass(frozen=True, slots=True)
class JailbreakView(Drawable):
    game = "jailbreak"
    seat: int | None
    set: JailbreakSet
    seating: Seating
    rounds: int
    town: Town
    hand: tuple[str, ...]
    hand_sizes: tuple[int, ...]
    stopped: tuple[int, ...]
    """Figures stopped in each round that has begun."""
    to_move: tuple[int, ...]
    over: bool

    @property
    def is_police(self) -> bool:
        return self.seat in self.seating.police

    @property
    def unseen(self) -> tuple[str, ...]:
        """The cards in the stock and in other hands together, as the set spells them."""
        left = dict(self.set.cards)
        for face in (*self.hand, *self.town.faces.values()):
            left[face if face in left else turned(face)] -= 1
        return tuple(chain.from_iterable(starmap(repeat, left.items())))

    @property
    def stock_size(self) -> int:
        return len(self.set.deck) - len(self.town.cards) - sum(self.hand_sizes)

    @property
    def legal_moves(self) -> list[Lay | Run]:
        return LegalMoves(self._moves(), parse_move)

    def _moves(self) -> list[Lay | Run]:
        seat, town = self.seat, self.town
        if seat is None or seat not in self.to_move:
            return []
        if town.waiting:
            return [Run(seat, figure, route.path[-1]) for figure in town.waiting for route in town.routes(figure)]
        faces = [face for card in dict.fromkeys(self.hand) for face in ways_up(card)]
        return [Lay(seat, face, cell) for face in faces for cell in town.free_cells]

    def value_text(self, value: float) -> str:
        return f"{value:.2f} figures expected to be stopped this round"
