"""Finds puzzles in games between bots.

`python -m getaway.jailbreak.learning.puzzles.mining COUNT` prints the collection.
"""

import sys
from collections.abc import Iterator
from itertools import count, cycle, islice, takewhile
from random import Random

from getaway.jailbreak.bots.simple import Easy
from getaway.jailbreak.learning.puzzles.collection import Puzzle
from getaway.jailbreak.learning.puzzles.search import Position, Search
from getaway.jailbreak.rules.grid import Cell
from getaway.jailbreak.rules.sets import standard_set
from getaway.jailbreak.rules.state import start
from getaway.jailbreak.rules.town import Fate, Town
from getaway.jailbreak.rules.view import JailbreakView

TOWN_SIZES = range(6, 25)
"""In cards: enough to hide a solution, and few enough to be read on a phone."""
FEWEST_FIGURES = 3
MOST_SOLUTIONS = 2
OTHER_HANDS = 2
KINDS = ((True, 1), (False, 1), (False, 2), (True, 1), (False, 1), (False, 2), (True, 2))
"""Whether the solver is the police, and with how many cards. The collection takes them in turn."""


def mine() -> Iterator[Puzzle]:
    """Find puzzles: always the same ones in the same order, each from a game of its own."""
    seeds = count()
    for police, cards in cycle(KINDS):
        yield next(puzzle for seed in seeds for puzzle in _candidates(Random(seed), police, cards) if is_good(puzzle))


def _turns(rng: Random) -> Iterator[tuple[JailbreakView, tuple[str, ...]]]:
    """Each turn of a round between beginners, who build tangled towns, with the moves before it."""
    state, moves = start(standard_set(), 2), list[str]()
    while not state.earlier and len(state.town.cards) <= TOWN_SIZES[-1]:
        if not state.to_move:
            state = state.play(state.draw(rng))
            continue
        view = state.view(state.to_move[0])
        if not view.town.waiting:
            yield view, tuple(moves)
        move = Easy().choose(view, rng)
        moves.append(str(move))
        state = state.play(move)


def _candidates(rng: Random, police: bool, cards: int) -> Iterator[Puzzle]:
    """Towns from play, each with the hand that was held and with some that might have been."""
    for view, moves in _turns(rng):
        town, size = view.town, len(view.hand)
        if view.is_police != police or size < 2:
            continue
        if len(town.cards) not in TOWN_SIZES or len(town.on_table) < FEWEST_FIGURES:
            continue
        if cards > 1:
            others = [tuple(sorted(rng.sample(view.unseen, size))) for _ in range(OTHER_HANDS)]
            yield from (Puzzle(1, cards, hand, moves) for hand in (view.hand, *others))
            continue
        swaps = list(dict.fromkeys(rng.sample(view.unseen, len(view.unseen))))
        for hand in (view.hand, *(tuple(sorted((card, *view.hand[1:]))) for card in swaps)):
            yield from (Puzzle(figures, cards, hand, moves) for figures in _most_with_one_card(view, hand))


def _most_with_one_card(view: JailbreakView, hand: tuple[str, ...]) -> list[int]:
    """The task to set, if there is one: a single figure is too easy."""
    fate, position = Fate.STOPPED if view.is_police else Fate.ESCAPED, Position(view.town, hand, 1)
    had = view.town.figures.count(fate)
    return list(takewhile(lambda figures: Search(fate, had + figures, ()).wins(position), count(2)))[-1:]


def is_good(puzzle: Puzzle) -> bool:
    """Whether it has a solution, hardly a second, none with fewer cards, and none that is plain at a glance."""
    search, position = puzzle.search(), puzzle.position
    if puzzle.cards > 1 and search.wins(position._replace(lays_left=1)):
        return False
    solutions = list(islice(search.winning_lays(position), MOST_SOLUTIONS + 1))
    if not 1 <= len(solutions) <= MOST_SOLUTIONS:
        return False
    return puzzle.cards > 1 or not any(_is_plain(position.town, *lay) for lay in solutions)


def _is_plain(town: Town, face: str, cell: Cell) -> bool:
    """Whether a lay does no more than settle figures that stand side by side, on the new card or right behind it."""
    after, runs = town.lay(face, cell)
    moved = [town.on_table[figure] for run in runs for figure in (run.figure, run.met) if figure]
    side_by_side = len({(spot.cell, spot.reverse.cell) for spot in moved}) == 1
    return side_by_side and not after.waiting and all(len(run.path) <= 2 for run in runs)


if __name__ == "__main__":
    for found in islice(mine(), int(sys.argv[1])):
        print(found.to_line(), flush=True)
