"""Routes for lessons and puzzles. They store nothing: a request brings all the moves made so far."""

import logging
from datetime import date

from fastapi import APIRouter, HTTPException, Request
from pydantic import Field

from getaway.core.errors import GetawayError
from getaway.core.protocol import GameKind
from getaway.learning import lessons, puzzles
from getaway.messages import Error, Message, describe
from getaway.registry import find_game
from getaway.tables.domain import clock
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.services import exercises
from getaway.tables.services.exercises import LessonStep, PuzzleAnswer
from getaway.web.callers import services_of
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.http.leaving import while_waited_for
from getaway.web.http.rate_limits import Cap
from getaway.web.requests import MAX_BATCH, Body, Notation
from getaway.workers.process import WorkerError

SEARCHES = Cap("puzzle moves waiting to be judged", 16, 32)

log = logging.getLogger(__name__)


class MovesSoFar(Body):
    moves: list[Notation] = Field([], max_length=MAX_BATCH, description="Yours alone, from the start.")


class PuzzleMoves(MovesSoFar):
    reveal: bool = Field(False, description="Also give the next moves that solve the puzzle.")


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
    groups: dict[str, list[int]]
    """Their numbers by kind or difficulty, the easier first."""


router = APIRouter(prefix="/api", tags=["Lessons and puzzles"], route_class=TypedRoute)


@router.post("/lessons/{game}/{step}")
async def take_lesson_step(game: str, step: int, body: MovesSoFar) -> JsonResponse[LessonAnswer]:
    """How a step of the lesson stands after your moves in it. Steps count from 1."""
    kind = find_game(game)
    _check_number(step, len(lessons.steps_of(kind)), "the lesson has the steps")
    try:
        return JsonResponse({"error": None, "step": exercises.lesson_step(kind, step, body.moves)})
    except GetawayError as error:
        return JsonResponse({"error": describe(error), "step": None})


@router.get("/puzzles/{game}")
async def list_puzzles(game: str) -> JsonResponse[Puzzles]:
    """Which puzzles there are, and which is today's."""
    kind, day = _with_puzzles(game), clock.today()
    today = puzzles.puzzle_of(kind, day)
    return JsonResponse({"count": puzzles.count(kind), "day": day, "today": today, "groups": puzzles.by_group(kind)})


@router.post("/puzzles/{game}/{number}")
async def try_puzzle(request: Request, game: str, number: int, body: PuzzleMoves) -> JsonResponse[PuzzleAnswer]:
    """How a puzzle stands after your moves, and the other side's best answers to them."""
    kind = _with_puzzles(game)
    _check_number(number, puzzles.count(kind), "the puzzles have the numbers")
    assert kind.puzzles
    if not (kind.puzzles().SLOW and (body.moves or body.reveal)):
        return JsonResponse(exercises.try_puzzle(kind.name, number, body.moves, body.reveal))
    with request.app.state.limits.hold(SEARCHES, request.state.client):
        try:
            workers, asker = services_of(request).puzzle_workers, request.state.client.household
            judging = workers.run(asker, exercises.try_puzzle, kind.name, number, body.moves, body.reveal)
            return JsonResponse(await while_waited_for(request, judging))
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
