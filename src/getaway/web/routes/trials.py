"""Routes for testing a set."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request
from pydantic import Field

from getaway.core.set_reader import SetReader
from getaway.lab.running.trial import Trial, TrialReport
from getaway.messages import Message
from getaway.registry import find_game
from getaway.tables.domain import given_sets
from getaway.web.callers import services_of
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.requests import Body


class NewTrial(Body):
    set: dict[str, Any] = Field(description="A set file's content.")
    players: int = 2


class TrialStarted(Message):
    id: str


class TrialDropped(Message):
    pass


router = APIRouter(prefix="/api/trials", tags=["Testing a set"], route_class=TypedRoute)


@router.post("")
async def start_trial(request: Request, body: NewTrial) -> JsonResponse[TrialStarted]:
    """Let bots play a set for up to a minute. Answers 429 `busy` when too many trials are waiting."""
    kind = find_game(SetReader(body.set, "the set", strict=True).word("game"))
    game_set = given_sets.read(kind, body.set)
    kind.check_players(body.players)
    return JsonResponse({"id": await services_of(request).trials.start(Trial(kind.name, game_set, body.players))})


@router.get("/{trial_id}")
async def read_trial(request: Request, trial_id: str) -> JsonResponse[TrialReport]:
    """The figures so far."""
    if (report := await services_of(request).trials.report(trial_id)) is None:
        raise HTTPException(404, "there is no such trial; the server keeps only the latest")
    return JsonResponse(report)


@router.delete("/{trial_id}")
async def drop_trial(request: Request, trial_id: str) -> JsonResponse[TrialDropped]:
    """Stop a trial and forget it. Doing so twice is harmless."""
    await services_of(request).trials.drop(trial_id)
    return JsonResponse({})
