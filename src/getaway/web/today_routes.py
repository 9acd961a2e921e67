"""Routes for today's game, and for one's results."""

from datetime import date, datetime
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from getaway.registry import GAMES, find_game
from getaway.tables import daily, results
from getaway.tables.model import Status
from getaway.web.answers import Access, Answer
from getaway.web.bodies import Body, Name, Pace
from getaway.web.errors import answer
from getaway.web.limits import NEW_TABLES
from getaway.web.visits import Calling, Visiting

router = APIRouter(prefix="/api", tags=["Today's game and my results"])


class Try(Body):
    name: Name | None = None
    pace: Pace = 0


class Today(Answer):
    day: date
    ends: datetime
    """When the next day's game begins."""
    table: str | None
    """Your try, once you have begun it."""
    status: Status | None
    streak: int
    """On how many days in a row, up to today or yesterday, you have finished it."""


if TYPE_CHECKING:
    from getaway.core.protocol.learning import Outcome
else:
    Outcome = reduce(or_, [kind.daily.OUTCOME_TYPE for kind in GAMES.values() if kind.daily])


class Comparison(Answer):
    day: date
    yours: Outcome
    expert: Outcome | None
    """Null while the expert is getting ready; ask again."""


class Tally(Answer):
    games: int
    won: int
    drawn: int


class Group(Tally):
    name: str


class Errors(Answer):
    """Of your decisions, without those for which you had a hint."""

    decisions: int
    cost: float
    mistakes: int


class RecentGame(Answer):
    table: str
    ended: datetime
    result: Literal["won", "drawn", "lost"]
    review: Errors | None
    """Null until the game has been reviewed."""


class GameResults(Tally):
    left_out: int
    """Your finished games that do not count."""
    by_difficulty: list[Group] = Field(description='A name is a difficulty, "standard" or "own_set".')
    by_company: list[Group] = Field(description='A name is a bot\'s, "alone" or "people".')
    recent: list[RecentGame]
    """The last 50 in which you held one seat, oldest first."""


class Results(Answer):
    games: dict[str, GameResults]


@router.get("/today/{game}", response_model=Today)
async def describe_today(caller: Calling, game: str) -> Response:
    """The server's day and, with a token, how far you are with its game."""
    return answer(await daily.describe(caller.hall, find_game(game), caller.known_key))


@router.post("/today/{game}", response_model=Access)
async def play_today(caller: Calling, game: str, body: Try) -> Response:
    """Your one table of today, which is made unless you have it. A known token is reused."""
    caller.spend(NEW_TABLES)
    token, key = caller.own_or_new_token()
    return answer({"id": await daily.begin(caller.hall, find_game(game), key, body.name, body.pace), "token": token})


@router.get("/tables/{table_id}/comparison", response_model=Comparison)
async def compare_with_expert(visit: Visiting) -> Response:
    """Once your game of the day has ended: how you did, and how the expert did on the same dice."""
    return answer(await daily.compare(visit.hall, visit.room.table, visit.key))


@router.get("/results", response_model=Results)
async def get_results(caller: Calling) -> Response:
    """Your games and wins, and your errors in the games that have been reviewed."""
    return answer(await caller.hall.read(results.of, caller.hall.store, caller.known_key))
