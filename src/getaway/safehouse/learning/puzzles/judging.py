"""Plays a solver's moves, and says how the attempt stands. The solver writes on every sheet."""

from collections.abc import Sequence

from getaway.core.notation import illegal
from getaway.core.protocol import Json
from getaway.core.protocol.learning import Attempt, Line, Played
from getaway.safehouse.learning.puzzles.collection import Goal, Puzzle
from getaway.safehouse.learning.puzzles.search import simplest_solution
from getaway.safehouse.rules.moves import Done, Recall, SafehouseMove, parse_move
from getaway.safehouse.rules.state import Phase, SafehouseState


def judge(puzzle: Puzzle, moves: Sequence[str], reveal: bool = False) -> Attempt:
    """How an attempt stands after the solver's moves. Raises BadNotation or IllegalMove."""
    state, line = puzzle.state, Line(puzzle.state)
    for move in map(parse_move, moves):
        if _is_over(puzzle, state):
            raise illegal("game_over", "this attempt is over")
        state = state.play(move)
        line.played.append(Played(move, state))
    over = _is_over(puzzle, state)
    failure = _failure(puzzle, state) if over else None
    task = {
        "goal": puzzle.goal.value,
        "count": puzzle.count,
        "players": state.players,
        "answered": state.phase is Phase.WRITE and any(player.done for player in state.team),
    }
    solution = _solution(puzzle, state) if reveal and not over else ()
    return Attempt(task, puzzle.seats, line, over and not failure, failure, solution)


def _is_over(puzzle: Puzzle, state: SafehouseState) -> bool:
    if state.phase is Phase.WRITE:
        return any(player.done and not puzzle.reached(state, player.seat) for player in state.team)
    return not (puzzle.goal is Goal.ESCAPE and state.phase is Phase.RECALL)


def _failure(puzzle: Puzzle, state: SafehouseState) -> Json | None:
    finished = [seat for seat in puzzle.seats if seat not in state.to_move or state.phase is not Phase.WRITE]
    seat = next((seat for seat in finished if not puzzle.reached(state, seat)), None)
    if seat is None:
        return None
    left = state.set.goal - state.team[seat - 1].position
    return {"code": puzzle.goal.value, "got": puzzle.got(state, seat), "seat": seat, "left": left}


def _solution(puzzle: Puzzle, state: SafehouseState) -> tuple[SafehouseMove, ...]:
    """The rest of the next seat's turn; nothing, if what has been written leads nowhere."""
    seat = state.to_move[0]
    if state.phase is Phase.RECALL:
        return (Recall(seat),) if puzzle.reached(state, seat) else ()
    found = simplest_solution(puzzle, state, seat)
    if not found:
        return ()
    return found.writes if found.after.over else (*found.writes, Done(seat))
