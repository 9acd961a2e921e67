"""Safehouse's puzzles, proved again by playing every legal write in every sequence."""

from datetime import timedelta
from hashlib import sha256
from itertools import islice

import pytest

from getaway.core.errors import IllegalMove
from getaway.learning.puzzles import FIRST_DAY, puzzle_of
from getaway.registry import GAMES
from getaway.safehouse.learning.puzzles import mining
from getaway.safehouse.learning.puzzles.collection import Goal, collection
from getaway.safehouse.learning.puzzles.judging import judge
from getaway.safehouse.learning.puzzles.search import obvious
from getaway.safehouse.rules.moves import Write
from getaway.safehouse.rules.orders import EMPTY

PUZZLES = collection()


def every_writing(state, seat):
    """Each sheet that the seat can make of the throw, with writes that lead there."""
    found, waiting = {}, [(state, ())]
    while waiting:
        now, writes = waiting.pop()
        player = now.team[seat - 1]
        if (key := (player.rows, player.written, player.whites, player.chameleons)) not in found:
            found[key] = (now, writes)
            moves = [move for move in now.moves_of(seat) if isinstance(move, Write)]
            waiting += [(now.play_unchecked(move), (*writes, move)) for move in moves]
    return list(found.values())


def gain(puzzle, after, seat):
    """What the puzzle counts, worked out without its own code."""
    before, now = puzzle.state.team[seat - 1], after.team[seat - 1]
    if puzzle.goal is Goal.ESCAPE:
        return int(after.play("1 done").play("1 recall").result != "lost")
    return {
        Goal.ORDERS: sum(EMPTY in row for row in before.rows) - sum(EMPTY in row for row in now.rows),
        Goal.STEPS: now.position - before.position,
        Goal.HOME: int(now.position == 40),
    }[puzzle.goal]


def effort(writes):
    return len(writes) + sum(len(write.whites) + write.chameleon for write in writes)


def play_solution(puzzle, moves=()):
    moves = list(moves)
    while (attempt := judge(puzzle, moves, reveal=True)).solution:
        moves += map(str, attempt.solution)
    return attempt, moves


def test_a_shared_link_keeps_its_puzzle():
    """More may follow, but none of these may change or move."""
    lines = "\n".join(puzzle.to_line() for puzzle in PUZZLES[:45])
    assert sha256(lines.encode()).hexdigest()[:16] == "3b56931c2dc1c8dc"


def test_the_collection_is_what_mining_gives():
    assert tuple(islice(mining.mine(), 1)) == PUZZLES[:1]


@pytest.mark.slow
def test_each_asks_for_the_most_there_is_takes_its_levels_effort_and_is_not_obvious():
    for number, puzzle in enumerate(PUZZLES, 1):
        efforts, plain = [], []
        for seat in puzzle.seats:
            gains = [(gain(puzzle, after, seat), writes) for after, writes in every_writing(puzzle.state, seat)]
            assert max(got for got, _ in gains) == puzzle.count, number
            efforts.append(min(effort(writes) for got, writes in gains if got == puzzle.count))
            plain.append(any(gain(puzzle, after, seat) == puzzle.count for after in obvious(puzzle.state, seat)))
        assert max(efforts) in mining.EFFORTS[puzzle.level], number
        assert not all(plain), number


def test_the_shown_solution_solves_and_writing_nothing_fails():
    for puzzle in PUZZLES:
        attempt, moves = play_solution(puzzle)
        assert attempt.solved
        assert (attempt.line.state.result == "won") == (puzzle.goal is Goal.HOME)
        with pytest.raises(IllegalMove, match="this attempt is over"):
            judge(puzzle, [*moves, "1 done"])
        idle = judge(puzzle, ["1 done", "1 recall"] if puzzle.goal is Goal.ESCAPE else ["1 done"])
        assert (idle.solved, idle.failure["code"], idle.failure["got"]) == (False, puzzle.goal, 0)


@pytest.mark.parametrize("goal", Goal)
def test_any_writing_that_reaches_the_goal_counts_and_no_other(goal):
    alone = (puzzle for puzzle in PUZZLES if puzzle.goal is goal and puzzle.seats == (1,))
    puzzle = min(alone, key=lambda puzzle: len(puzzle.state.legal_moves))
    for after, writes in every_writing(puzzle.state, 1):
        ending = [] if after.over else ["1 done", "1 recall"] if goal is Goal.ESCAPE else ["1 done"]
        attempt = judge(puzzle, [*map(str, writes), *ending])
        assert attempt.solved == (gain(puzzle, after, 1) == puzzle.count) == (attempt.failure is None)


def test_the_levels_take_turns_as_the_puzzle_of_the_day():
    numbers = [puzzle_of(GAMES["safehouse"], FIRST_DAY + timedelta(days)) for days in range(len(PUZZLES))]
    assert sorted(numbers) == list(range(1, len(PUZZLES) + 1))
    assert [PUZZLES[number - 1].level for number in numbers] == ["easy", "medium", "hard"] * 15
