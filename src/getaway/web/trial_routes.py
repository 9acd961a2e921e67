"""Routes for testing a set."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import APIRouter, FastAPI, HTTPException, Request
from pydantic import Field

from getaway.core.set_reader import SetReader
from getaway.lab.running.trial import Trial, TrialReport
from getaway.messages import Message
from getaway.registry import find_game
from getaway.tables.trials import Trials
from getaway.web.bodies import Body
from getaway.web.typed import Answer, TypedRoute


class NewTrial(Body):
    set: dict[str, Any] = Field(description="A set file's content.")
    players: int = 2


class TrialStarted(Message):
    id: str


class TrialDropped(Message):
    pass


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.trials = trials = Trials(app.state.hall)
    try:
        yield
    finally:
        await trials.close()


router = APIRouter(prefix="/api/trials", tags=["Testing a set"], lifespan=_lifespan, route_class=TypedRoute)


@router.post("")
async def start_trial(request: Request, body: NewTrial) -> Answer[TrialStarted]:
    """Let bots play a set for up to a minute. Answers 429 `busy` when too many trials are waiting."""
    kind = find_game(SetReader(body.set, "the set", strict=True).word("game"))
    game_set = kind.read_set(body.set)
    kind.check_players(body.players)
    return Answer({"id": await request.app.state.trials.start(Trial(kind.name, game_set, body.players))})


@router.get("/{trial_id}")
async def read_trial(request: Request, trial_id: str) -> Answer[TrialReport]:
    """The figures so far."""
    if (report := await request.app.state.trials.report(trial_id)) is None:
        raise HTTPException(404, "there is no such trial; the server keeps only the latest")
    return Answer(report)


@router.delete("/{trial_id}")
async def drop_trial(request: Request, trial_id: str) -> Answer[TrialDropped]:
    """Stop a trial and forget it. Doing so twice is harmless."""
    await request.app.state.trials.drop(trial_id)
    return Answer({})
