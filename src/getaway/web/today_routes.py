"""Routes for today's game, and for one's results."""

from fastapi import APIRouter

from getaway.registry import find_game
from getaway.tables import daily, results
from getaway.tables.daily import Comparison, Today
from getaway.tables.results import Results
from getaway.tables.settings import Pace
from getaway.web.answers import Access
from getaway.web.bodies import Body, Name
from getaway.web.limits import NEW_TABLES
from getaway.web.typed import Answer, TypedRoute
from getaway.web.visits import Calling, Visiting

router = APIRouter(prefix="/api", tags=["Today's game and my results"], route_class=TypedRoute)


class Try(Body):
    name: Name | None = None
    pace: Pace = 0


@router.get("/today/{game}")
async def describe_today(caller: Calling, game: str) -> Answer[Today]:
    """The server's day and, with a token, how far you are with its game."""
    return Answer(await daily.describe(caller.hall, find_game(game), caller.known_key))


@router.post("/today/{game}")
async def play_today(caller: Calling, game: str, body: Try) -> Answer[Access]:
    """Your one table of today, which is made unless you have it. A known token is reused."""
    caller.spend(NEW_TABLES)
    token, key = caller.own_or_new_token()
    return Answer({"id": await daily.begin(caller.hall, find_game(game), key, body.name, body.pace), "token": token})


@router.get("/tables/{table_id}/comparison")
async def compare_with_expert(visit: Visiting) -> Answer[Comparison]:
    """Once your game of the day has ended: how you did, and how the expert did on the same dice."""
    return Answer(await daily.compare(visit.hall, visit.room.table, visit.key))


@router.get("/results")
async def get_results(caller: Calling) -> Answer[Results]:
    """Your games and wins, and your errors in the games that have been reviewed."""
    return Answer(await caller.hall.read(results.of, caller.hall.store, caller.known_key))
