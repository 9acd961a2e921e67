"""Routes for hints, odds and reviews, for second tries and for uploaded records."""

from typing import NotRequired

from fastapi import APIRouter, Request
from pydantic import Field

from getaway.coach.messages import Option
from getaway.messages import Message
from getaway.tables import hints, origins, tokens
from getaway.tables.reviews import Review
from getaway.web.answers import Access
from getaway.web.bodies import Body, RequestId
from getaway.web.guards import UPLOAD_PATH
from getaway.web.limits import NEW_TABLES
from getaway.web.typed import Answer, TypedRoute
from getaway.web.visits import Calling, Visiting

TABLE = "/api/tables/{table_id}"
FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}

router = APIRouter(tags=["The coach"], route_class=TypedRoute)


class HintWanted(Body):
    seat: int = Field(description="One of your `acts_for`.")


class Retry(Body):
    at: int = Field(ge=0, description="How many moves to keep.")
    seat: int | None = Field(None, description="The seat that you play. The first that may move if left out.")
    id: RequestId | None = None


class Advice(Message):
    ready: bool
    """False while the expert is getting ready; then there is nothing else, so ask again."""
    after: NotRequired[int]
    """How many moves had been made."""


class Hint(Advice):
    options: NotRequired[list[Option]]
    """Up to three, best first."""


class Odds(Advice):
    value: NotRequired[float]
    """The chance to win, or the figures expected to be stopped this round."""


@router.post(f"{TABLE}/hint")
async def get_hint(visit: Visiting, body: HintWanted) -> Answer[Hint]:
    """The best move and two others, from what the seat may see. The record notes that you asked."""
    table = visit.room.table
    hints.require_hint(table, visit.key, body.seat)
    options = await visit.hall.adviser.hint(table, body.seat)
    if options is None:
        return Answer({"ready": False})
    await visit.hall.change(visit.room, lambda now: hints.note(now, table, body.seat))
    return Answer({"ready": True, "after": len(table.log), "options": options})


@router.get(f"{TABLE}/odds")
async def get_odds(visit: Visiting) -> Answer[Odds]:
    """How things stand with best play, from what you may see."""
    table = visit.room.table
    value = await visit.hall.adviser.odds(table, hints.viewer_of_odds(table, visit.key_or_spectator))
    return Answer({"ready": False} if value is None else {"ready": True, "after": len(table.log), "value": value})


@router.post(f"{TABLE}/review")
async def start_review(visit: Visiting) -> Answer[Review]:
    """Have an ended game reviewed, unless it has been. Answers at once, with what there is."""
    return Answer(await visit.hall.reviews.of(visit.room.table))


@router.get(f"{TABLE}/review")
async def get_review(visit: Visiting) -> Answer[Review]:
    """The review so far. One that a restart has cut off begins again."""
    return await start_review(visit)


@router.post(f"{TABLE}/retry")
async def retry_position(visit: Visiting, body: Retry) -> Answer[Access]:
    """A new table on which you play on from a position of this ended game, with bots and fresh dice and deals."""
    visit.spend(NEW_TABLES)
    token, key = visit.own_or_new_token()
    table_id = tokens.table_id() if body.id is None else tokens.table_id(token, "retry", body.id)
    table = await visit.hall.add_replayed(lambda: origins.retry(visit.room.table, table_id, key, body.at, body.seat))
    return Answer({"id": table.id, "token": token})


@router.post(UPLOAD_PATH, openapi_extra={"requestBody": FILE})
async def upload_record(caller: Calling, request: Request) -> Answer[Access]:
    """Turn a record file, as it was saved, into an ended table of yours."""
    caller.spend(NEW_TABLES)
    token, key = caller.own_or_new_token()
    content = await request.body()
    table = await caller.hall.add_replayed(lambda: origins.upload(tokens.table_id(), key, content))
    return Answer({"id": table.id, "token": token})
