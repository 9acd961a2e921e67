"""Routes for a club's evenings."""

from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import Field

from getaway.messages import SetData
from getaway.tables.domain import tokens
from getaway.tables.domain.evenings import messages
from getaway.tables.domain.evenings.messages import EveningBoard, EveningList, EveningRound
from getaway.tables.domain.evenings.model import MAX_ROUNDS, Plan
from getaway.tables.domain.settings import MoveTime, Pace, Word
from getaway.tables.storage import evenings as stored
from getaway.web.callers import AsOrganiser, InClub
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.http.rate_limits import MOVES, Rate
from getaway.web.requests import Body, RequestId, Token

ROUNDS = Rate("new evenings and their rounds", 40, 1 / 60)

Number = Annotated[int, Path(ge=1, lt=2**31)]

router = APIRouter(prefix="/api/clubs/{club_id}/evenings", tags=["Evenings"], route_class=TypedRoute)


class NewEvening(Body):
    game: Word
    rounds: int = Field(ge=1, le=MAX_ROUNDS, description="In each, everyone plays one whole game or match.")
    players: int = Field(2, ge=1, le=16, description="At each table.")
    difficulty: Word | None = None
    preset: Word | None = None
    set: SetData | None = Field(None, description="A set file's content. The standard set if left out.")
    move_time: MoveTime = 120
    pace: Pace = 1
    playing: bool = Field(False, description="You play too.")
    id: RequestId | None = None


class EveningChange(Body):
    rounds: int = Field(ge=0, le=MAX_ROUNDS, description="At least as many as have begun.")


class Attending(Body):
    playing: bool
    member: Token | None = Field(None, description="For an organiser: another member's id.")


@router.post("")
async def open_evening(caller: AsOrganiser, body: NewEvening) -> JsonResponse[EveningBoard]:
    """For an organiser, unless the club has one that is not over. It waits for its first round."""
    caller.spend(ROUNDS)
    evenings, club = caller.services.evenings, caller.club
    plan = Plan(body.game, body.players, body.difficulty, body.set, body.pace, body.move_time, body.preset)
    request = body.id and tokens.digest(caller.member.id, body.id)
    number = await evenings.open(club, plan, body.rounds, caller.member if body.playing else None, request)
    return JsonResponse(await evenings.board(club, number))


@router.get("")
async def list_evenings(caller: InClub) -> JsonResponse[EveningList]:
    """The club's last 100."""
    found = await caller.hall.read(stored.of_club, caller.hall.store, caller.club.id)
    return JsonResponse({"evenings": [messages.summary(evening) for evening in found]})


@router.get("/{evening}")
async def view_evening(caller: InClub, evening: Number) -> JsonResponse[EveningBoard]:
    """Its ranking, and who sits where."""
    return JsonResponse(await caller.services.evenings.board(caller.club, evening))


@router.patch("/{evening}")
async def change_evening(caller: AsOrganiser, evening: Number, body: EveningChange) -> JsonResponse[EveningBoard]:
    """For an organiser: more rounds, or fewer. With as many as have begun, no further one follows."""
    caller.spend(MOVES)
    await caller.services.evenings.set_length(caller.club, evening, body.rounds)
    return await view_evening(caller, evening)


@router.put("/{evening}/attendance")
async def attend_evening(caller: InClub, evening: Number, body: Attending) -> JsonResponse[EveningBoard]:
    """Join in from the next round on, or leave. A bot finishes the game of someone who leaves."""
    caller.spend(MOVES)
    member = caller.member
    if body.member not in (None, member.id):
        caller.club.require_organiser(caller.key)
        member = caller.club.find(body.member or "")
    await caller.services.evenings.attend(caller.club, evening, member, body.playing)
    return await view_evening(caller, evening)


@router.get("/{evening}/rounds/{round_number}")
async def view_round(caller: InClub, evening: Number, round_number: Number) -> JsonResponse[EveningRound]:
    """The tables of a round that has begun."""
    return JsonResponse(await caller.services.evenings.round(caller.club, evening, round_number))


@router.post("/{evening}/rounds/{round_number}/start")
async def start_round(caller: AsOrganiser, evening: Number, round_number: Number) -> JsonResponse[EveningBoard]:
    """For an organiser: seat those who are coming, and deal. A round that has begun is left as it is."""
    caller.spend(ROUNDS)
    await caller.services.evenings.start_round(caller.club, evening, round_number)
    return await view_evening(caller, evening)


@router.post("/{evening}/rounds/{round_number}/end")
async def end_round(caller: AsOrganiser, evening: Number, round_number: Number) -> JsonResponse[EveningBoard]:
    """For an organiser: bots finish the games that still run, which takes them a few seconds."""
    caller.spend(MOVES)
    await caller.services.evenings.call_time(caller.club, evening, round_number)
    return await view_evening(caller, evening)
