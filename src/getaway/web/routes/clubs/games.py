"""Routes for a club's games: challenges, today's game and the standings."""

from typing import Annotated, Literal

from fastapi import APIRouter, BackgroundTasks, Query, Response
from pydantic import Field

from getaway.registry import find_game
from getaway.tables.domain import tokens
from getaway.tables.domain.clubs import challenges
from getaway.tables.domain.clubs.standings import Standings
from getaway.tables.domain.errors import no_table
from getaway.tables.domain.people import lobby
from getaway.tables.domain.settings import Pace, Settings, Word
from getaway.tables.services.clubs import spreadsheet, tables
from getaway.tables.services.clubs.rankings import DayRanking
from getaway.web.callers import InClub
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.http.rate_limits import MOVES, NEW_TABLES
from getaway.web.requests import Body, RequestId
from getaway.web.responses import Access, Done

Month = Annotated[str | None, Query(pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])$", description="YYYY-MM. Left out: all time.")]
CSV = {"responses": {"200": {"content": {"text/csv": {"schema": {"type": "string"}}}}}}

router = APIRouter(prefix="/api/clubs/{club_id}", tags=["Clubs"], route_class=TypedRoute)


class NewChallenge(Body):
    member: Word = Field(description="The id of the member whom you challenge.")
    game: Word
    difficulty: Word | None = None
    pace: Pace = 0
    id: RequestId | None = None


@router.post("/challenges")
async def challenge_member(caller: InClub, body: NewChallenge, later: BackgroundTasks) -> JsonResponse[Access]:
    """Open a table for two with a seat kept for a member, who is notified. It starts when they join."""
    caller.spend(NEW_TABLES)
    (token, key), opponent = caller.own_or_new_token(), caller.club.find(body.member)
    table_id = tokens.table_id() if body.id is None else tokens.table_id(token, "challenge", body.id)
    settings = Settings(body.difficulty, pace=body.pace)
    table = lobby.create(table_id, key, find_game(body.game), ["human", "open"], settings=settings)
    table_id, is_new = await tables.challenge(caller.hall, caller.club, table, caller.member, opponent)
    if is_new:
        later.add_task(tables.announce, caller.hall, caller.services.push, caller.club, table, caller.member, opponent)
    return JsonResponse({"id": table_id, "token": token})


@router.delete("/challenges/{table_id}")
async def call_challenge_off(caller: InClub, table_id: str) -> JsonResponse[Done]:
    """Decline a challenge, or withdraw yours."""
    caller.spend(MOVES)
    room = await caller.hall.room(table_id)
    if room.table.club != caller.club.id:
        raise no_table()
    await caller.hall.change(room, lambda table: challenges.call_off(table, caller.member.id))
    return JsonResponse({})


@router.get("/today/{game}")
async def rank_today(caller: InClub, game: str) -> JsonResponse[DayRanking]:
    """Who has played today's game and, once your own try has ended, how well."""
    return JsonResponse(await caller.services.rankings.today(caller.club, caller.member, find_game(game)))


@router.get("/standings")
async def get_standings(caller: InClub, month: Month = None) -> JsonResponse[Standings]:
    """For each game, the members' ratings or their wins by difficulty."""
    return JsonResponse(await caller.services.rankings.standings(caller.club, month))


@router.get("/standings.csv", response_class=Response, openapi_extra=CSV)
async def export_standings(caller: InClub, month: Month = None, language: Literal["en", "de"] = "en") -> Response:
    """The same for a spreadsheet, with the headings and the delimiter of that language."""
    content = spreadsheet.to_csv(await caller.services.rankings.standings(caller.club, month), language)
    disposition = f'attachment; filename="standings-{month or "all-time"}.csv"'
    return Response(content, media_type="text/csv", headers={"Content-Disposition": disposition})
