"""Routes for testing a set."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from pydantic import Field

from getaway.core.set_reader import SetReader
from getaway.lab.running.trial import Trial
from getaway.registry import find_game
from getaway.tables.trials import Trials
from getaway.web.answers import Answer
from getaway.web.bodies import Body
from getaway.web.errors import answer


class NewTrial(Body):
    set: dict[str, Any] = Field(description="A set file's content.")
    players: int = 2


class TrialStarted(Answer):
    id: str


class TrialDropped(Answer):
    pass


class Figure(Answer):
    key: str
    bot: str | None
    """The bot that played every seat."""
    value: float
    low: float
    high: float
    """The 95% interval."""
    unit: Literal["share", "number"]


class TrialReport(Answer):
    done: bool
    share: float
    """The progress, from 0 to 1. It stays 0 while other trials come first."""
    games: int
    figures: list[Figure]
    """So far. One that too few games had a say in is left out."""
    texts: dict[str, dict[str, str]]
    """By language, the label for each key."""


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.trials = trials = Trials(app.state.hall)
    try:
        yield
    finally:
        await trials.close()


router = APIRouter(prefix="/api/trials", tags=["Testing a set"], lifespan=_lifespan)


@router.post("", response_model=TrialStarted)
async def start_trial(request: Request, body: NewTrial) -> Response:
    """Let bots play a set for up to a minute. Answers 429 `busy` when too many trials are waiting."""
    kind = find_game(SetReader(body.set, "the set", strict=True).word("game"))
    game_set = kind.read_set(body.set)
    kind.check_players(body.players)
    return answer({"id": await request.app.state.trials.start(Trial(kind.name, game_set, body.players))})


@router.get("/{trial_id}", response_model=TrialReport)
async def read_trial(request: Request, trial_id: str) -> Response:
    """The figures so far."""
    if (report := await request.app.state.trials.report(trial_id)) is None:
        raise HTTPException(404, "there is no such trial; the server keeps only the latest")
    return answer(report)


@router.delete("/{trial_id}", response_model=TrialDropped)
async def drop_trial(request: Request, trial_id: str) -> Response:
    """Stop a trial and forget it. Doing so twice is harmless."""
    await request.app.state.trials.drop(trial_id)
    return answer({})
