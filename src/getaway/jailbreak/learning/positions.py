"""Positions for two on the standard set, made from the lays and runs alone: for the lesson and the puzzles."""

from collections.abc import Sequence
from dataclasses import replace

from getaway.jailbreak.rules.cards import ways_up
from getaway.jailbreak.rules.moves import Lay, Run, parse_move
from getaway.jailbreak.rules.sets import standard_set
from getaway.jailbreak.rules.state import JailbreakState


def set_up(
    moves: Sequence[str], hand: Sequence[str], theirs: Sequence[str] = (), earlier: tuple[int, ...] = ()
) -> JailbreakState:
    """The position after the moves, in which the seat that lays next holds `hand`.

    The other seat holds `theirs`, or else as many cards as it would after a deal, taken from the rest.
    """
    state = JailbreakState.new_round(standard_set(), 2, 2, earlier)
    town = state.town
    for move in map(parse_move, moves):
        if isinstance(move, Lay):
            town, _ = town.lay(move.face, move.cell)
        elif isinstance(move, Run):
            town = town.run(town.route_to(move.figure, move.to))
    stock = list(state.stock)
    for face in (*town.faces.values(), *hand, *theirs):
        stock.remove(next(card for card in stock if face in ways_up(card)))
    seat = state.seating.seat_at(len(town.cards))
    if not theirs:
        count = len(hand) - (seat in state.seating.police)
        theirs, stock = stock[:count], stock[count:]
    hands = (tuple(hand), tuple(theirs))
    return replace(state, town=town, hands=hands if seat == 1 else hands[::-1], stock=tuple(stock), deals_due=())
