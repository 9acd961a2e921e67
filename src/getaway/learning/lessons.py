"""Takes a learner through one step of a game's lesson."""

from collections.abc import Sequence
from typing import NamedTuple

from getaway.core.notation import illegal
from getaway.core.protocol import GameKind, Move
from getaway.core.protocol.learning import Line, Step

LEARNER = 1


class Progress(NamedTuple):
    line: Line
    made: int
    """How many of the line's moves come before the script's reply."""
    missing: list[Move]
    """The learner's moves that the step still wants."""


def steps_of(kind: GameKind) -> Sequence[Step]:
    return kind.lesson().STEPS


def take_step(kind: GameKind, number: int, moves: Sequence[str]) -> Progress:
    """How a step, counted from 1, stands after the learner's moves in it.

    Raises BadNotation, or IllegalMove; for a legal move that the step does not want, its code is `not_the_lesson`.
    """
    steps = steps_of(kind)
    step, line = steps[number - 1], _line_up_to(kind, number)
    missing = [kind.parse_move(move) for move in step.solution]
    for move in map(kind.parse_move, moves):
        if not missing:
            raise illegal("game_over", "this step takes no more moves")
        missing = _play(kind, step, line, move, missing)
    made = len(line.played)
    if not missing:
        for reply in step.reply:
            line.play(kind.parse_move(reply))
    return Progress(line, made, missing)


def _line_up_to(kind: GameKind, number: int) -> Line:
    """The script, from the last new position to where the step begins."""
    steps = steps_of(kind)[:number]
    first, start = [(index, step.start) for index, step in enumerate(steps) if step.start][-1]
    line = Line(start)
    for step in steps[first:-1]:
        for move in (*step.solution, *step.reply):
            line.play(kind.parse_move(move))
    return line


def _play(kind: GameKind, step: Step, line: Line, move: Move, missing: list[Move]) -> list[Move]:
    """Plays a move that the step wants, and gives those still missing."""
    before = line.state
    line.play(move)
    if step.goal:
        if step.goal(before, line.state):
            return []
    elif move in (missing[:-1] or missing):
        return [other for other in missing if other != move]
    why = kind.lesson().mistake(before, move, line.state)
    raise illegal("not_the_lesson", f"the step '{step.key}' asks for another move", step=step.key, why=why)
