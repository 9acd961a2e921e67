"""Routes for lessons and puzzles. They store nothing: a request brings all the moves made so far."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date

from fastapi import APIRouter, FastAPI, HTTPException, Request
from pydantic import Field

from getaway.core.errors import GetawayError
from getaway.core.protocol import GameKind
from getaway.learning import lessons, puzzles
from getaway.messages import Error, Message, describe
from getaway.registry import find_game
from getaway.tables import days, exercises
from getaway.tables.errors import Reason, Refusal
from getaway.tables.exercises import LessonStep, PuzzleAnswer
from getaway.web.bodies import MAX_BATCH, Body, Notation
from getaway.web.limits import Cap
from getaway.web.typed import Answer, TypedRoute
from getaway.workers.pool import WorkerPool
from getaway.workers.process import WorkerError

SEARCH_SECONDS = 20
SEARCHES = Cap("puzzle moves waiting to be judged", 16, 32)

log = logging.getLogger(__name__)


class MovesSoFar(Body):
    moves: list[Notation] = Field([], max_length=MAX_BATCH, description="Yours alone, from the start.")


class PuzzleMoves(MovesSoFar):
    reveal: bool = Field(False, description="Also give a next move that solves the puzzle.")


class LessonAnswer(Message):
    error: Error | None
    """Why a move is refused. `not_the_lesson` is a legal one that the step does not want."""
    step: LessonStep | None


class Puzzles(Message):
    count: int
    """They count from 1, and keep their numbers."""
    day: date
    today: int
    """The puzzle of the day."""


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.judges = judges = WorkerPool(1, time_limit=SEARCH_SECONDS)
    try:
        yield
    finally:
        await judges.close()


router = APIRouter(prefix="/api", tags=["Lessons and puzzles"], lifespan=_lifespan, route_class=TypedRoute)


@router.post("/lessons/{game}/{step}")
async def take_lesson_step(game: str, step: int, body: MovesSoFar) -> Answer[LessonAnswer]:
    """How a step of the lesson stands after your moves in it. Steps count from 1."""
    kind = find_game(game)
    _check_number(step, len(lessons.steps_of(kind)), "the lesson has the steps")
    try:
        return Answer({"error": None, "step": exercises.lesson_step(kind, step, body.moves)})
    except GetawayError as error:
        return Answer({"error": describe(error), "step": None})


@router.get("/puzzles/{game}")
async def list_puzzles(game: str) -> Answer[Puzzles]:
    """How many puzzles there are, and which is today's."""
    kind, day = _with_puzzles(game), days.today()
    return Answer({"count": puzzles.count(kind), "day": day, "today": puzzles.puzzle_of(kind, day)})


@router.post("/puzzles/{game}/{number}")
async def try_puzzle(request: Request, game: str, number: int, body: PuzzleMoves) -> Answer[PuzzleAnswer]:
    """How a puzzle stands after your moves, and the other side's best answers to them."""
    kind = _with_puzzles(game)
    _check_number(number, puzzles.count(kind), "the puzzles have the numbers")
    if not body.moves and not body.reveal:
        return Answer(exercises.try_puzzle(kind.name, number, (), False))
    with request.app.state.limits.hold(SEARCHES, request.state.client):
        try:
            judges: WorkerPool = request.app.state.judges
            return Answer(await judges.run(exercises.try_puzzle, kind.name, number, body.moves, body.reveal))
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
