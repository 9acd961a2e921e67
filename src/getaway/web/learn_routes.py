"""Routes for lessons and puzzles. They store nothing: a request brings all the moves made so far."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from typing import Any

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from pydantic import Field

from getaway.core.errors import GetawayError
from getaway.core.protocol import GameKind
from getaway.learning import lessons, puzzles
from getaway.registry import find_game
from getaway.tables import days
from getaway.tables.errors import Reason, Refusal
from getaway.web.answers import Answer, Error, View
from getaway.web.bodies import MAX_BATCH, Body, Notation
from getaway.web.errors import answer, describe
from getaway.web.limits import Cap
from getaway.workers.pool import WorkerPool
from getaway.workers.process import WorkerError

SEARCH_SECONDS = 20
SEARCHES = Cap("puzzle moves waiting to be judged", 16, 32)

log = logging.getLogger(__name__)


class MovesSoFar(Body):
    moves: list[Notation] = Field([], max_length=MAX_BATCH, description="Yours alone, from the start.")


class PuzzleMoves(MovesSoFar):
    reveal: bool = Field(False, description="Also give a next move that solves the puzzle.")


class Exercise(Answer):
    views: list[View]
    """The position after your last move, and after each answer to it. The last is the present one."""
    solution: list[str]


class LessonStep(Exercise):
    steps: list[str]
    """The names of all the lesson's steps."""
    done: bool
    goes_on: bool
    """The next step begins in the position in which this one ends."""


class LessonAnswer(Answer):
    error: Error | None
    """Why a move is refused. `not_the_lesson` is a legal one that the step does not want."""
    step: LessonStep | None


class Puzzles(Answer):
    count: int
    """They count from 1, and keep their numbers."""
    day: date
    today: int
    """The puzzle of the day."""


class Puzzle(Exercise):
    task: dict[str, Any]
    """Particular to the game."""
    solved: bool
    failure: dict[str, Any] | None
    """Once it can no longer be solved: a `code` for why, with its facts."""


class PuzzleAnswer(Answer):
    error: Error | None
    """Why a move is refused."""
    puzzle: Puzzle | None


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.judges = judges = WorkerPool(1, time_limit=SEARCH_SECONDS)
    try:
        yield
    finally:
        await judges.close()


router = APIRouter(prefix="/api", tags=["Lessons and puzzles"], lifespan=_lifespan)


@router.post("/lessons/{game}/{step}", response_model=LessonAnswer)
async def take_lesson_step(game: str, step: int, body: MovesSoFar) -> Response:
    """How a step of the lesson stands after your moves in it. Steps count from 1."""
    kind = find_game(game)
    _check_number(step, len(lessons.steps_of(kind)), "the lesson has the steps")
    try:
        return answer({"error": None, "step": lessons.take_step(kind, step, body.moves)})
    except GetawayError as error:
        return answer({"error": describe(error), "step": None})


@router.get("/puzzles/{game}", response_model=Puzzles)
async def list_puzzles(game: str) -> Response:
    """How many puzzles there are, and which is today's."""
    kind, day = _with_puzzles(game), days.today()
    return answer({"count": puzzles.count(kind), "day": day, "today": puzzles.puzzle_of(kind, day)})


@router.post("/puzzles/{game}/{number}", response_model=PuzzleAnswer)
async def try_puzzle(request: Request, game: str, number: int, body: PuzzleMoves) -> Response:
    """How a puzzle stands after your moves, and the other side's best answers to them."""
    kind = _with_puzzles(game)
    _check_number(number, puzzles.count(kind), "the puzzles have the numbers")
    if not body.moves and not body.reveal:
        return answer(puzzles.try_puzzle(kind.name, number, (), False))
    with request.app.state.limits.hold(SEARCHES, request.state.client):
        try:
            judges: WorkerPool = request.app.state.judges
            return answer(await judges.run(puzzles.try_puzzle, kind.name, number, body.moves, body.reveal))
        except WorkerError as error:
            log.warning("Puzzle %d of %s was not judged: %s", number, kind.name, error)
            raise Refusal(Reason.BUSY, "the move could not be judged in time; try again") from None


def _with_puzzles(game: str) -> GameKind:
    kind = find_game(game)
    if not puzzles.count(kind):
        raise HTTPException(404, f"{kind.name} has no puzzles")
    return kind


def _check_number(number: int, highest: int, what: str) -> None:
    if not 1 <= number <= highest:
        raise HTTPException(404, f"{what} 1 to {highest}")
