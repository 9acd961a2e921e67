"""Routes for testing a set. Trials take turns in one process of the lowest priority, and live only in memory."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from pydantic import Field

from getaway.core.settings import Settings
from getaway.lab.trial import Trial, play_slice
from getaway.registry import find_game
from getaway.tables.workers import WorkerError, Workers
from getaway.web.answers import Answer
from getaway.web.bodies import Body
from getaway.web.errors import answer, failure

MOST_UNFINISHED = 3
MOST_KEPT = 32
NICENESS = 19
SLICE_LIMIT = 45
"""Seconds after which a game that does not end is given up, and its trial with it."""

log = logging.getLogger(__name__)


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


class Trials:
    def __init__(self) -> None:
        self._workers = Workers(1, NICENESS, SLICE_LIMIT)
        self._turn = asyncio.Lock()
        self._trials: dict[str, Trial] = {}
        self._unfinished: dict[str, asyncio.Task[None]] = {}

    @property
    def busy(self) -> bool:
        return len(self._unfinished) >= MOST_UNFINISHED

    def start(self, trial: Trial) -> str:
        if len(self._trials) >= MOST_KEPT:
            del self._trials[next(old for old in self._trials if old not in self._unfinished)]
        trial_id = secrets.token_urlsafe(12)
        self._trials[trial_id] = trial
        self._unfinished[trial_id] = asyncio.create_task(self._play(trial_id))
        return trial_id

    def report(self, trial_id: str) -> dict[str, Any]:
        if trial_id not in self._trials:
            raise HTTPException(404, "there is no such trial; the server keeps only the latest, until it stops")
        trial, done = self._trials[trial_id], trial_id not in self._unfinished
        return {"done": done, "share": 1.0 if done else trial.share, **trial.to_data()}

    def drop(self, trial_id: str) -> None:
        self._trials.pop(trial_id, None)
        if task := self._unfinished.pop(trial_id, None):
            task.cancel()

    async def close(self) -> None:
        for trial_id in list(self._unfinished):
            self.drop(trial_id)
        await self._workers.close()

    async def _play(self, trial_id: str) -> None:
        try:
            async with self._turn:
                while self._trials[trial_id].share < 1:
                    self._trials[trial_id] = await self._workers.run(play_slice, self._trials[trial_id])
        except WorkerError as error:
            log.warning("The test of a set was cut short: %s", error)
        finally:
            self._unfinished.pop(trial_id, None)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.trials = trials = Trials()
    try:
        yield
    finally:
        await trials.close()


router = APIRouter(prefix="/api/trials", tags=["Testing a set"], lifespan=_lifespan)


@router.post("", response_model=TrialStarted)
async def start_trial(request: Request, body: NewTrial) -> Response:
    """Let bots play a set for up to a minute. Answers 429 `busy` when too many trials are waiting."""
    kind = find_game(Settings(body.set, "the set", strict=True).word("game"))
    game_set = kind.read_set(body.set)
    kind.check_players(body.players)
    trials: Trials = request.app.state.trials
    if trials.busy:
        return failure(429, "busy", "the server is testing other sets; try again in a minute")
    return answer({"id": trials.start(Trial(kind.name, game_set, body.players))})


@router.get("/{trial_id}", response_model=TrialReport)
async def read_trial(request: Request, trial_id: str) -> Response:
    """The figures so far."""
    return answer(request.app.state.trials.report(trial_id))


@router.delete("/{trial_id}", response_model=TrialDropped)
async def drop_trial(request: Request, trial_id: str) -> Response:
    """Stop a trial and forget it. Doing so twice is harmless."""
    request.app.state.trials.drop(trial_id)
    return answer({})
