"""Routes for hints, odds and reviews, for second tries and for uploaded records."""

from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from getaway.tables import hints, origins, tokens
from getaway.web.answers import Access, Answer, Pair
from getaway.web.bodies import Body, RequestId
from getaway.web.errors import answer
from getaway.web.guards import UPLOAD_PATH
from getaway.web.limits import NEW_TABLES
from getaway.web.visits import Calling, Visiting

TABLE = "/api/tables/{table_id}"
FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}

router = APIRouter(tags=["The coach"])


class HintWanted(Body):
    seat: int = Field(description="One of your `acts_for`.")


class Retry(Body):
    at: int = Field(ge=0, description="How many moves to keep.")
    seat: int | None = Field(None, description="The seat that you play. The first that may move if left out.")
    id: RequestId | None = None


class Option(Answer):
    moves: list[str]
    events: list[dict[str, Any]]
    """What everyone would see happen, up to the next throw or deal."""
    value: float
    reason: dict[Literal["en", "de"], str]


class Advice(Answer):
    ready: bool
    """False while the expert is getting ready; then there is nothing else, so ask again."""
    after: int | None = None
    """How many moves had been made."""


class Hint(Advice):
    options: list[Option] | None = None
    """Up to three, best first."""


class Odds(Advice):
    value: float | None = None
    """The chance to win, or the figures expected to be stopped this round."""


class Step(Answer):
    first: int
    last: int
    """The numbers of its first and last move, from 1."""
    seat: int | None
    """Null for a throw or a deal."""
    round: int
    before: float
    """The best decision's value, or the average over what chance could have brought."""
    value: float
    luck: float | None
    cost: float | None
    mistake: bool
    """The cost is more than noise."""
    hinted: bool
    played: Option | None
    better: Option | None
    """Only for a mistake."""


class SeatTotals(Answer):
    seat: int
    luck: float
    """In this seat's favour."""
    error: float
    """The sum of its decisions' costs."""


class Review(Answer):
    """The totals are seat 1's, and null until it is done: `result = start + luck - error`."""

    done: bool
    share: float
    range: Pair
    start: float | None
    luck: float | None
    error: float | None
    result: float | None
    drift: float | None
    """The part of `error` that is no decision's cost, but the coach revising its own estimates."""
    seats: list[SeatTotals]
    steps: list[Step]
    key: list[int]
    """Indices into `steps` of the mistakes that mattered most."""


@router.post(f"{TABLE}/hint", response_model=Hint)
async def get_hint(visit: Visiting, body: HintWanted) -> Response:
    """The best move and two others, from what the seat may see. The record notes that you asked."""
    table = visit.room.table
    hints.require_hint(table, visit.key, body.seat)
    options = await visit.hall.adviser.hint(table, body.seat)
    if options is None:
        return answer({"ready": False})
    await visit.hall.change(visit.room, lambda now: hints.note(now, table, body.seat))
    return answer({"ready": True, "after": len(table.log), "options": options})


@router.get(f"{TABLE}/odds", response_model=Odds)
async def get_odds(visit: Visiting) -> Response:
    """How things stand with best play, from what you may see."""
    table = visit.room.table
    value = await visit.hall.adviser.odds(table, hints.viewer_of_odds(table, visit.key_or_spectator))
    return answer({"ready": False} if value is None else {"ready": True, "after": len(table.log), "value": value})


@router.post(f"{TABLE}/review", response_model=Review)
async def start_review(visit: Visiting) -> Response:
    """Have an ended game reviewed, unless it has been. Answers at once, with what there is."""
    return answer(await visit.hall.reviews.of(visit.room.table))


@router.get(f"{TABLE}/review", response_model=Review)
async def get_review(visit: Visiting) -> Response:
    """The review so far. One that a restart has cut off begins again."""
    return await start_review(visit)


@router.post(f"{TABLE}/retry", response_model=Access)
async def retry_position(visit: Visiting, body: Retry) -> Response:
    """A new table on which you play on from a position of this ended game, with bots and fresh dice and deals."""
    visit.spend(NEW_TABLES)
    token, key = visit.own_or_new_token()
    table_id = tokens.table_id() if body.id is None else tokens.table_id(token, "retry", body.id)
    table = await visit.hall.add_replayed(lambda: origins.retry(visit.room.table, table_id, key, body.at, body.seat))
    return answer({"id": table.id, "token": token})


@router.post(UPLOAD_PATH, response_model=Access, openapi_extra={"requestBody": FILE})
async def upload_record(caller: Calling, request: Request) -> Response:
    """Turn a record file, as it was saved, into an ended table of yours."""
    caller.spend(NEW_TABLES)
    token, key = caller.own_or_new_token()
    content = await request.body()
    table = await caller.hall.add_replayed(lambda: origins.upload(tokens.table_id(), key, content))
    return answer({"id": table.id, "token": token})
