"""Lessons and puzzles, shown as tables that nobody stores, so that the page draws them with the board of real play."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from getaway.core.errors import GetawayError
from getaway.core.protocol import GameKind
from getaway.core.protocol.learning import Line
from getaway.learning import lessons
from getaway.messages import Error, Message, describe
from getaway.registry import find_game
from getaway.tables.domain import views
from getaway.tables.domain.messages import View
from getaway.tables.domain.model import FIRST_MEMBER, Grant, Made, Seat, Status, Table, log_entry
from getaway.tables.domain.playing import play
from getaway.tables.domain.settings import Settings
from getaway.tables.domain.tokens import Key

LEARNER = Key("learner")
NEVER = datetime.fromtimestamp(0, UTC)


class Exercise(Message):
    views: list[View]
    """The position after your last move, and after each answer to it. The last is the present one."""
    solution: list[str]


class LessonStep(Exercise):
    steps: list[str]
    """The names of all the lesson's steps."""
    done: bool
    goes_on: bool
    """The next step begins in the position in which this one ends."""


class Puzzle(Exercise):
    task: dict[str, Any]
    """Particular to the game."""
    solved: bool
    failure: dict[str, Any] | None
    """Once it can no longer be solved: a `code` for why, with its facts."""


class PuzzleAnswer(Message):
    error: Error | None
    """Why a move is refused."""
    puzzle: Puzzle | None


def lesson_step(kind: GameKind, number: int, moves: Sequence[str]) -> LessonStep:
    """How a step of the lesson, counted from 1, stands after the learner's moves in it."""
    steps = kind.lesson().STEPS
    line, made, missing = lessons.take_step(kind, number, moves)
    shown = _views(kind, "lesson", [lessons.LEARNER], line, made, finished=not missing)
    if missing and missing[0].seat != lessons.LEARNER:
        shown[-1]["proposal"] = str(missing[0])
    return {
        "steps": [step.key for step in steps],
        "done": not missing,
        "goes_on": number < len(steps) and steps[number].start is None,
        "solution": [str(move) for move in missing],
        "views": shown,
    }


def try_puzzle(game: str, number: int, moves: Sequence[str], reveal: bool) -> PuzzleAnswer:
    """Judge a solver's moves. That may be a search in a worker process, so a refusal is returned and not raised."""
    kind = find_game(game)
    assert kind.puzzles
    try:
        attempt = kind.puzzles().attempt(number, moves, reveal)
    except GetawayError as error:
        return {"error": describe(error), "puzzle": None}
    own = [made for made, (move, _) in enumerate(attempt.line.played, 1) if move.seat in attempt.seats]
    finished = attempt.solved or attempt.failure is not None
    puzzle: Puzzle = {
        "task": attempt.task,
        "solved": attempt.solved,
        "failure": attempt.failure,
        "solution": [str(move) for move in attempt.solution],
        "views": _views(kind, "puzzle", attempt.seats, attempt.line, max(own, default=0), finished, attempt.previews),
    }
    return {"error": None, "puzzle": puzzle}


def _views(
    kind: GameKind, name: str, seats: Sequence[int], line: Line, first: int, finished: bool, previews: bool = True
) -> list[View]:
    """From the position after `first` moves: one before each move of another seat, and then the last."""
    table = Table(
        id=f"{name}-{kind.name}",
        kind=kind,
        status=Status.PLAYING,
        seats=tuple(Seat(FIRST_MEMBER) if n in seats else Seat(bot="normal") for n in range(1, line.start.players + 1)),
        settings=Settings(hints=False),
        chosen_set=line.start.set,
        set_name=line.start.set.name,
        grants=frozenset({Grant(LEARNER, FIRST_MEMBER)}),
        created=NEVER,
        updated=NEVER,
        state=line.start,
    )
    # A puzzle's opponent lays any unseen card, so the line's own positions count and not a replay of its moves.
    moves, states = [move for move, _ in line.played], [line.start, *(after for _, after in line.played)]
    log = tuple(log_entry(kind, states[at], Made(move), states[at + 1]) for at, move in enumerate(moves))
    pauses = [at for at in range(first, len(moves)) if moves[at].seat not in (None, *seats)]
    shown = []
    for at in (*pauses, len(moves)):
        status = Status.OVER if states[at].over else Status.PLAYING
        table = replace(table, state=states[at], log=log[:at], version=at, status=status)
        acts_for = play.acts_for(table, LEARNER) if at == len(moves) and not finished else ()
        view = views.position(table, LEARNER, views.Presence(connected=[FIRST_MEMBER]), acts_for, seats)
        if not previews and kind.picking:
            view["scene"] = kind.picking.lean_scene(table.position, seats)
        if not acts_for:
            view["waiting_for"] = [other for other in table.position.to_move if other not in seats]
        shown.append(views.with_history(view, table, seats))
    return shown
