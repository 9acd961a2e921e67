"""Finds puzzles in games between bots.

`python -m getaway.safehouse.learning.puzzles.mining` prints the collection.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from random import Random

from getaway.safehouse.bots.simple import Easy, Normal
from getaway.safehouse.learning.puzzles.collection import Goal, Level, Puzzle
from getaway.safehouse.learning.puzzles.search import obvious, simplest_solution, writings
from getaway.safehouse.rules.dice import WHITE
from getaway.safehouse.rules.moves import Throw
from getaway.safehouse.rules.sets import standard_set
from getaway.safehouse.rules.state import Phase, SafehouseState, start

_SIMPLE = ((Goal.HOME, 1), (Goal.STEPS, 1), (Goal.ESCAPE, 1))
_ALL = ((Goal.ORDERS, 1), *_SIMPLE, (Goal.HOME, 2))
KINDS = {Level.EASY: _SIMPLE * 5, Level.MEDIUM: _ALL * 3, Level.HARD: _ALL * 3}
"""Each level's goals, with the number of players. Two orders that take little effort are obvious."""
EFFORTS = {Level.EASY: range(2, 4), Level.MEDIUM: range(4, 6), Level.HARD: range(6, 99)}
"""Of the simplest solution, on the sheet where it is greatest."""
FEWEST = {Goal.ORDERS: 2, Goal.STEPS: 5}
FEWEST_COLOURS = 3
FIRST_TURN = 5
MOST_WRITES = 60
"""Legal at the start, on each sheet. With more, a puzzle is a chore."""
FARTHEST_HOME = 11
CLOSE_LEADS = range(1, 5)
THROWS = 6


def mine() -> Iterator[Puzzle]:
    """Find the puzzles: always the same ones in the same order, each from a game of its own."""
    seeds = count()
    for level in Level:
        for goal, players in KINDS[level]:
            candidates = (puzzle for seed in seeds for puzzle in _candidates(Random(seed), level, goal, players))
            yield next(filter(is_good, candidates))


def _before_throws(rng: Random, players: int) -> Iterator[SafehouseState]:
    """Each turn of a game between beginners, who leave many orders open, or between sensible players."""
    state, bot = start(standard_set(), players), rng.choice((Easy, Normal))()
    while not state.over:
        if state.phase is Phase.THROW:
            yield state
        state = state.play(bot.choose(state.view(state.to_move[0]), rng) if state.to_move else state.draw(rng))


def _candidates(rng: Random, level: Level, goal: Goal, players: int) -> Iterator[Puzzle]:
    """Sheets from play, each with some ways in which the dice outside the lid might have fallen."""
    for state in _before_throws(rng, players):
        ways_left = [state.set.goal - position for position in state.positions]
        if state.turn < FIRST_TURN or len(set(state.pool) - {WHITE}) < FEWEST_COLOURS or not all(ways_left):
            continue
        if goal is Goal.HOME and max(ways_left) > FARTHEST_HOME:
            continue
        for _ in range(THROWS):
            # An escape needs the recall that an empty tray forces. Elsewhere some dice stay behind, as they do in play.
            colours = "".join(die for die in state.pool if goal is Goal.ESCAPE or rng.random() < 0.8)
            if len(set(colours) - {WHITE}) < FEWEST_COLOURS:
                continue
            thrown = state.play(Throw(state.roller, colours))
            puzzle = Puzzle(
                level,
                goal,
                1,
                state.turn,
                state.pursuer,
                state.ignores,
                state.rerolls,
                thrown.pool,
                str(thrown.draw(rng)),
                tuple(player.chameleons for player in state.team),
                tuple(player.rows for player in state.team),
            )
            if not puzzle.state.over and all(len(puzzle.state.moves_of(n)) <= MOST_WRITES for n in puzzle.seats):
                yield _tightened(puzzle)


def _tightened(puzzle: Puzzle) -> Puzzle:
    """The puzzle that asks for the most that can be had, or whose pursuer is as close as he can be."""
    if puzzle.goal in FEWEST:
        return replace(puzzle, count=max(puzzle.got(after, 1) for _, after in writings(puzzle.state, 1)))
    if puzzle.goal is Goal.ESCAPE:
        closer = (
            replace(puzzle, pursuer=puzzle.pursuer + puzzle.state.lead - lead)
            for lead in CLOSE_LEADS
            if lead <= puzzle.state.lead
        )
        return next((each for each in closer if simplest_solution(each, each.state, 1)), puzzle)
    return puzzle


def is_good(puzzle: Puzzle) -> bool:
    """Whether its solution takes its level's effort and is not obvious, and its goal is the sensible one."""
    state = puzzle.state
    if puzzle.count < FEWEST.get(puzzle.goal, 1):
        return False
    efforts = []
    for seat in puzzle.seats:
        if not (solution := simplest_solution(puzzle, state, seat)):
            return False
        efforts.append(solution.effort)
    if max(efforts) not in EFFORTS[puzzle.level]:
        return False
    if puzzle.goal is not Goal.HOME and any(after.over for _, after in writings(state, 1)):
        return False
    if puzzle.goal in FEWEST and state.lead <= state.recall_cost + 1:
        return False
    return not all(any(puzzle.reached(after, seat) for after in obvious(state, seat)) for seat in puzzle.seats)


if __name__ == "__main__":
    for found in mine():
        print(found.to_line(), flush=True)
