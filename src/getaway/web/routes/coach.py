"""Routes for hints, odds and reviews, for second tries and for uploaded records."""

from typing import Annotated, NotRequired

from fastapi import APIRouter, Query, Request
from pydantic import Field

from getaway.coach.messages import Suggestion
from getaway.messages import Message
from getaway.tables.domain import origins, tokens
from getaway.tables.domain.playing import hints
from getaway.tables.services import practice
from getaway.tables.services.practice import Practice
from getaway.tables.services.reviews import Review
from getaway.web.callers import AnyCaller, AtTable
from getaway.web.http.guards import UPLOAD_PATH
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.http.leaving import while_waited_for
from getaway.web.http.rate_limits import NEW_TABLES
from getaway.web.requests import MAX_BATCH, Body, Notation, RequestId
from getaway.web.responses import Access

TABLE = "/api/tables/{table_id}"
FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}

StepsFrom = Annotated[int, Query(ge=0, description="Leave this many out of `steps`, as long as it is not `done`.")]

router = APIRouter(tags=["The coach"], route_class=TypedRoute)


class HintWanted(Body):
    seat: int = Field(description="One of your `acts_for`.")


class Retry(Body):
    at: int = Field(ge=0, description="How many moves to keep.")
    seat: int | None = Field(None, description="The seat that you play. The first that may move if left out.")
    id: RequestId | None = None


class PracticeMoves(Body):
    at: int = Field(ge=0, description="How many moves came before the decision.")
    seat: int = Field(description="The seat that decides, also for a bot roller.")
    moves: list[Notation] = Field([], max_length=MAX_BATCH, description="Those of your try so far.")
    judge: bool = Field(False, description="The try is complete, and the coach is to judge it.")


class Advice(Message):
    ready: bool
    """False while the expert is getting ready; then there is nothing else, so ask again."""
    compiling: NotRequired[bool]
    """While it is not ready: whether it is being compiled, which takes a while and happens only once."""
    after: NotRequired[int]
    """How many moves had been made."""


class Hint(Advice):
    options: NotRequired[list[Suggestion]]
    """Up to three, best first."""


class Odds(Advice):
    value: NotRequired[float]
    """The chance to win, or the figures expected to be stopped this round."""


@router.post(f"{TABLE}/hint")
async def get_hint(caller: AtTable, request: Request, body: HintWanted) -> JsonResponse[Hint]:
    """The best move and two others, from what the seat may see. The record notes that you asked."""
    table = caller.room.table
    hints.require_hint(table, caller.key, body.seat)
    options = await while_waited_for(request, caller.services.coach.hint(table, body.seat))
    if options is None:
        return JsonResponse({"ready": False, "compiling": caller.services.coach.is_compiling(table.kind.name)})
    await caller.hall.change(caller.room, lambda now: hints.note(now, table, body.seat))
    return JsonResponse({"ready": True, "after": len(table.log), "options": options})


@router.get(f"{TABLE}/odds")
async def get_odds(caller: AtTable, request: Request) -> JsonResponse[Odds]:
    """How things stand with best play, from what you may see."""
    table = caller.room.table
    viewer = hints.viewer_of_odds(table, caller.key_or_spectator)
    value = await while_waited_for(request, caller.services.coach.odds(table, viewer))
    if value is None:
        return JsonResponse({"ready": False, "compiling": caller.services.coach.is_compiling(table.kind.name)})
    return JsonResponse({"ready": True, "after": len(table.log), "value": value})


@router.post(f"{TABLE}/review")
async def start_review(caller: AtTable, steps_from: StepsFrom = 0) -> JsonResponse[Review]:
    """Have an ended game reviewed, unless it has been. Answers at once, with what there is."""
    return JsonResponse(await caller.services.reviews.of(caller.room.table, steps_from))


@router.get(f"{TABLE}/review")
async def get_review(caller: AtTable, steps_from: StepsFrom = 0) -> JsonResponse[Review]:
    """The review so far. One that a restart has cut off, or that nobody has asked for in two minutes, goes on."""
    return await start_review(caller, steps_from)


@router.post(f"{TABLE}/retry")
async def retry_position(caller: AtTable, body: Retry) -> JsonResponse[Access]:
    """A new table on which you play on from a position of this ended game, with bots and fresh dice and deals."""
    caller.spend(NEW_TABLES)
    token, key = caller.own_or_new_token()
    table_id = tokens.table_id() if body.id is None else tokens.table_id(token, "retry", body.id)
    table = await caller.hall.add_replayed(lambda: origins.retry(caller.room.table, table_id, key, body.at, body.seat))
    return JsonResponse({"id": table.id, "token": token})


@router.post(f"{TABLE}/practice")
async def practise_decision(caller: AtTable, request: Request, body: PracticeMoves) -> JsonResponse[Practice]:
    """Try one decision of this ended game again, and have the coach judge it. Stores nothing."""
    coach, table = caller.services.coach, caller.room.table
    trying = practice.try_again(
        caller.hall, coach, table, body.at, body.seat, body.moves, judge=body.judge, lean=caller.lean
    )
    return JsonResponse(await while_waited_for(request, trying))


@router.post(UPLOAD_PATH, openapi_extra={"requestBody": FILE})
async def upload_record(caller: AnyCaller, request: Request) -> JsonResponse[Access]:
    """Turn a record file, as it was saved, into an ended table of yours."""
    caller.spend(NEW_TABLES)
    token, key = caller.own_or_new_token()
    table = await caller.services.uploads.add(key, await request.body())
    return JsonResponse({"id": table.id, "token": token})
