"""Every way in which a seat can finish orders with a throw, and the ways that a player would try first."""

from collections.abc import Iterator
from typing import NamedTuple

from getaway.safehouse.learning.puzzles.collection import Puzzle
from getaway.safehouse.rules.moves import Write
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.state import SafehouseState


class Writing(NamedTuple):
    writes: tuple[Write, ...]
    after: SafehouseState

    @property
    def effort(self) -> int:
        """The numbers, white dice and chameleons that have to be thought of."""
        return sum(1 + len(write.whites) + write.chameleon for write in self.writes)


def writings(state: SafehouseState, seat: int, made: tuple[Write, ...] = ()) -> Iterator[Writing]:
    """Each writing that finishes all the orders that it writes in. No goal is helped by any other number.

    Numbers that fit together do so in any sequence, so the colours are taken in one.
    """
    rows = state.team[seat - 1].rows
    begun = {write.order for write in made}
    if not any(EMPTY in rows[order - 1] for order in begun):
        yield Writing(made, state)
    for write in _writes(state, seat):
        if made and write.colour < made[-1].colour:
            continue
        empty = sum(rows[order - 1].count(EMPTY) for order in begun | {write.order})
        if empty <= sum(colour >= write.colour for colour in state.sums):
            yield from writings(state.play_unchecked(write), seat, (*made, write))


def simplest_solution(puzzle: Puzzle, state: SafehouseState, seat: int) -> Writing | None:
    solutions = (writing for writing in writings(state, seat) if puzzle.reached(writing.after, seat))
    return min(solutions, key=lambda writing: writing.effort, default=None)


def obvious(state: SafehouseState, seat: int) -> Iterator[SafehouseState]:
    """Wherever a player gets who looks one number ahead, however ties are broken.

    That player finishes an order if one number can, the longest run first and as cheaply as possible. Otherwise a sum
    goes as it is into its own colour, in the order that lacks least.
    """
    yield state
    player, ranks = state.team[seat - 1], {}
    for write in _writes(state, seat):
        order, row = player.sheet[write.order - 1], player.row_after(write, state.sums)
        if EMPTY not in row:
            ranks[write] = (0, -order.steps, write.chameleon, len(write.whites))
        elif not write.whites and not write.chameleon and order.can_be_finished(row):
            ranks[write] = (row.count(EMPTY), 0, False, 0)
    for write, rank in ranks.items():
        if rank == min(ranks.values()):
            yield from obvious(state.play_unchecked(write), seat)


def _writes(state: SafehouseState, seat: int) -> list[Write]:
    return [move for move in state.moves_of(seat) if isinstance(move, Write)]
