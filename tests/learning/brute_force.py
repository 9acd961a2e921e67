"""Settles a puzzle by the public rules alone: every legal move, played on a whole state, with nothing left out.

`python -m tests.learning.brute_force` proves the whole collection, which takes too long for the test suite.
"""

from dataclasses import replace

from getaway.jailbreak.learning.puzzles.collection import collection
from getaway.jailbreak.rules.moves import Lay
from getaway.jailbreak.rules.town import Fate


def target_of(puzzle):
    fate = Fate.STOPPED if puzzle.police else Fate.ESCAPED
    return fate, puzzle.state.town.figures.count(fate) + puzzle.count


def wins(state, seat, target, cards):
    """Whether the seat can force the target with so many more cards of its own."""
    fate, total = target
    if state.town.figures.count(fate) >= total:
        return True
    if state.over or not (cards or state.town.waiting):
        return False
    if state.to_move == (seat,):
        return any(wins(state.play(move), seat, target, cards - isinstance(move, Lay)) for move in likely_first(state))
    worlds = [state] if state.town.waiting else with_each_unseen_card(state, seat)
    return all(wins(world.play(move), seat, target, cards) for world in worlds for move in likely_first(world))


def likely_first(state):
    faced = {spot.cell for spot in state.town.on_table.values()}
    return sorted(state.legal_moves, key=lambda move: isinstance(move, Lay) and move.cell not in faced)


def with_each_unseen_card(state, seat):
    for card in sorted(set(state.view(seat).unseen)):
        hands = (state.hands[0], (card,)) if seat == 1 else ((card,), state.hands[1])
        yield replace(state, hands=hands)


def solutions(puzzle):
    state, target = puzzle.state, target_of(puzzle)
    return {move for move in state.legal_moves if wins(state.play(move), puzzle.seat, target, puzzle.cards - 1)}


def searched(puzzle):
    """The solutions according to the search that is being checked."""
    return {Lay(puzzle.seat, *lay) for lay in puzzle.search().winning_lays(puzzle.position)}


if __name__ == "__main__":
    for number, puzzle in enumerate(collection(), 1):
        claimed, target = searched(puzzle), target_of(puzzle)
        assert claimed, number
        assert all(wins(puzzle.state.play(lay), puzzle.seat, target, puzzle.cards - 1) for lay in claimed), number
        assert not wins(puzzle.state, puzzle.seat, target, puzzle.cards - 1), number
    print(f"All {number} puzzles hold.")
