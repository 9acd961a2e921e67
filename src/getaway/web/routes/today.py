"""Routes for today's game, and for one's results and ladders."""

from typing import Annotated

from fastapi import APIRouter, Query

from getaway.registry import find_game
from getaway.tables.domain.settings import Pace
from getaway.tables.services import daily, ladders, results
from getaway.tables.services.daily import Comparison, Today
from getaway.tables.services.ladders import Ladders
from getaway.tables.services.results import Results
from getaway.web.callers import AnyCaller, AtTable
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.http.rate_limits import NEW_TABLES
from getaway.web.requests import Body, Name
from getaway.web.responses import Access

router = APIRouter(prefix="/api", tags=["Today's game and my results"], route_class=TypedRoute)


class Try(Body):
    name: Name | None = None
    pace: Pace = 0


@router.get("/today/{game}")
async def describe_today(caller: AnyCaller, game: str) -> JsonResponse[Today]:
    """The server's day and, with a token, how far you are with its game."""
    return JsonResponse(await daily.describe(caller.hall, find_game(game), caller.known_key))


@router.post("/today/{game}")
async def play_today(caller: AnyCaller, game: str, body: Try) -> JsonResponse[Access]:
    """Your one table of today, which is made unless you have it. A known token is reused."""
    caller.spend(NEW_TABLES)
    token, key = caller.own_or_new_token()
    return JsonResponse(
        {
            "id": await daily.begin(caller.hall, caller.services.coach, find_game(game), key, body.name, body.pace),
            "token": token,
        }
    )


@router.get("/tables/{table_id}/comparison")
async def compare_with_expert(caller: AtTable) -> JsonResponse[Comparison]:
    """Once your game of the day has ended: how you did, and how the expert did on the same dice."""
    return JsonResponse(await daily.compare(caller.hall, caller.services.coach, caller.room.table, caller.key))


@router.get("/results")
async def get_results(
    caller: AnyCaller, person: Annotated[str | None, Query(description="The id of one of your people.")] = None
) -> JsonResponse[Results]:
    """Your games and wins, and your errors in the games that have been reviewed."""
    return JsonResponse(await caller.hall.read(results.of, caller.hall.store, caller.known_key, person))


@router.get("/ladders")
async def get_ladders(caller: AnyCaller) -> JsonResponse[Ladders]:
    """Your stars on each game's ladder, and the rung to play next."""
    return JsonResponse(await caller.hall.read(ladders.of, caller.hall.store, caller.known_key))
