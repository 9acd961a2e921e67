from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from hashlib import sha256
from itertools import islice

import pytest

from getaway.core.errors import IllegalMove
from getaway.jailbreak import KIND
from getaway.jailbreak.learning.puzzles import mining
from getaway.jailbreak.learning.puzzles.collection import collection
from getaway.jailbreak.learning.puzzles.judging import judge
from getaway.jailbreak.rules.moves import Lay, Run
from getaway.learning import puzzles
from tests.learning import brute_force
from tests.learning.brute_force import searched

PUZZLES = collection()
ONE_CARD = [puzzle for puzzle in PUZZLES if puzzle.cards == 1]


@cache
def smallest(police, cards):
    """Brute force is quickest on the smallest town."""
    kind = [puzzle for puzzle in PUZZLES if (puzzle.police, puzzle.cards) == (police, cards)]
    return min(kind, key=lambda puzzle: len(puzzle.state.legal_moves) * len(puzzle.state.town.free_cells))


def play_solution(puzzle, moves=()):
    moves = list(moves)
    while (attempt := judge(puzzle, moves, reveal=True)).solution:
        moves += map(str, attempt.solution)
    return attempt, moves


def endings(puzzle, moves=()):
    """Every way to play a puzzle to its end."""
    attempt = judge(puzzle, moves)
    if attempt.solved or attempt.failure:
        yield attempt, moves
        return
    for move in attempt.line.state.legal_moves:
        yield from endings(puzzle, (*moves, str(move)))


def test_a_shared_link_keeps_its_puzzle():
    """More may follow, but none of these may change or move."""
    lines = "\n".join(puzzle.to_line() for puzzle in PUZZLES[:364])
    assert sha256(lines.encode()).hexdigest()[:16] == "b3577a3d75346386"
    assert len({puzzle.moves for puzzle in PUZZLES}) == len(PUZZLES)


def test_the_collection_is_what_mining_gives():
    assert tuple(islice(mining.mine(), 2)) == PUZZLES[:2]


def test_brute_force_finds_the_same_solutions_of_every_one_card_puzzle():
    for puzzle in ONE_CARD:
        found = brute_force.solutions(puzzle)
        assert 1 <= len(found) <= mining.MOST_SOLUTIONS
        assert found == searched(puzzle)


@pytest.mark.parametrize("police", [True, False])
def test_brute_force_finds_the_same_solutions_against_every_card_of_the_other_side(police):
    puzzle = smallest(police, 2)
    assert brute_force.solutions(puzzle) == searched(puzzle) != set()
    assert not brute_force.solutions(replace(puzzle, cards=1))


def test_the_shown_solution_solves():
    for puzzle in (*PUZZLES[:2], smallest(True, 2), smallest(False, 2)):
        attempt, moves = play_solution(puzzle)
        fate, total = brute_force.target_of(puzzle)
        assert attempt.solved
        assert attempt.line.state.town.figures.count(fate) >= total
        assert sum(" lay " in move for move in moves) <= puzzle.cards


def test_every_solution_is_accepted_and_every_other_try_fails_with_its_reason():
    reasons = Counter()
    several = next(puzzle for puzzle in ONE_CARD if len(searched(puzzle)) > 1)
    forked = next(
        puzzle
        for puzzle in ONE_CARD
        if not puzzle.police and any(puzzle.state.play(lay).town.waiting for lay in searched(puzzle))
    )
    for puzzle in (several, forked, *ONE_CARD[:2]):
        ended = list(endings(puzzle))
        right = set(map(str, brute_force.solutions(puzzle)))
        assert {moves[0] for attempt, moves in ended if attempt.solved} == right
        for attempt, moves in ended:
            if attempt.failure:
                reasons[attempt.failure["code"]] += 1
                assert attempt.failure["got"] < puzzle.count
                assert (attempt.failure["code"] == "wrong_way") == (moves[0] in right)
    assert reasons.keys() >= {"short", "wrong_way"}


def test_the_convicts_dodge_a_stop_that_is_not_forced():
    tries = ((puzzle, lay) for puzzle in ONE_CARD if puzzle.police for lay in puzzle.state.legal_moves)
    at_junctions = (judge(puzzle, [str(lay)]) for puzzle, lay in tries if puzzle.state.play(lay).town.waiting)
    attempt = next(attempt for attempt in at_junctions if attempt.failure and attempt.failure["code"] == "dodged")
    assert isinstance(attempt.line.played[-1].move, Run)


@pytest.mark.parametrize("police", [True, False])
def test_a_wrong_first_card_gets_an_answer_that_refutes_it(police):
    puzzle = smallest(police, 2)
    right, refuted = searched(puzzle), 0
    for lay in [lay for lay in brute_force.likely_first(puzzle.state) if lay not in right][:6]:
        for attempt, _ in islice(endings(puzzle, (str(lay),)), 2):
            assert not attempt.solved
            if attempt.failure["code"] == "refuted":
                refuted += 1
                answers = [move for move, _ in attempt.line.played if isinstance(move, Lay)][1:]
                assert [move.seat for move in answers] == [3 - puzzle.seat]
                assert not brute_force.wins(attempt.line.state, puzzle.seat, brute_force.target_of(puzzle), 1)
    assert refuted


def test_moves_out_of_place_are_refused():
    puzzle = PUZZLES[0]
    _, moves = play_solution(puzzle)
    theirs = f"{3 - puzzle.seat}{moves[0][1:]}"
    for wrong, code in (
        ([*moves, moves[0]], "game_over"),
        ([theirs], "not_your_turn"),
        (["deal 1 123456"], "not_chance"),
    ):
        with pytest.raises(IllegalMove) as refusal:
            judge(puzzle, wrong)
        assert refusal.value.code == code


def test_each_day_has_the_next_puzzle_until_all_have_had_their_day():
    days = [date(2020, 2, 27) + timedelta(days=ahead) for ahead in range(len(PUZZLES))]
    assert sorted(puzzles.puzzle_of(KIND, day) for day in days) == list(range(1, len(PUZZLES) + 1))
    assert [puzzles.puzzle_of(KIND, date(2026, 12, day)) for day in (20, 21, 22)] == [len(PUZZLES), 1, 2]
