"""Routes for making a table and playing at it."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError

from getaway.core.errors import GetawayError
from getaway.registry import find_game
from getaway.tables import consent, endings, lobby, play, take_backs, talk, tokens, views
from getaway.tables.model import Settings, rewound
from getaway.web import answers, bodies
from getaway.web.errors import answer, describe
from getaway.web.limits import NEW_TABLES
from getaway.web.visits import Calling, Visiting, begin_visit, read_bearer

_PLAIN_QUERY = re.compile(rb"(?:log_from=(\d{1,9}))?")

router = APIRouter(prefix="/api/tables", tags=["Playing"])


@router.post("", response_model=answers.Access)
async def create_table(caller: Calling, body: bodies.NewTable) -> Response:
    """Make a table. It starts at once unless it has an open seat or `lobby` is set. A known token is reused."""
    caller.spend(NEW_TABLES)
    token, key = caller.own_or_new_token()
    table = lobby.create(
        tokens.table_id() if body.id is None else tokens.table_id(token, body.id),
        key,
        find_game(body.game),
        body.seats,
        names=body.names or (),
        settings=Settings(body.difficulty, body.rounds, body.pace, body.hints, body.real_dice),
        set_data=body.set,
        lobby=body.lobby,
    )
    await caller.hall.add(table)
    return answer({"id": table.id, "token": token})


@router.get("", response_model=answers.Listings)
async def list_tables(caller: Calling) -> Response:
    """Your tables: the 100 that changed last, newest first."""
    return answer({"tables": await caller.hall.tables_of(caller.key)})


@router.get("/{table_id}", response_model=answers.View)
async def view_table(
    visit: Visiting, at: Annotated[int | None, Query(ge=0, description="Go back to after this many moves.")] = None
) -> Response:
    """Your view, or a spectator's without a token."""
    if at is None:
        return visit.view()
    key = visit.key_or_spectator
    table = await asyncio.to_thread(rewound, visit.room.table, at)
    return answer(views.past(visit.room, table, key, visit.log_from))


async def send_moves(visit: Visiting, body: bodies.Moves) -> Response:
    """Play one move, or several at once. They are stored, with the dice or deals that follow, before the answer."""
    moves = body.moves or [body.move or ""]
    return await visit.change(lambda table, key: play.submit(table, key, moves, body.id, body.after))


class _MoveRoute(APIRoute):
    """Reads a well-formed move by itself, in half the time. FastAPI gets any other, and words the refusal."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        in_general = super().get_route_handler()

        async def handle(request: Request) -> Response:
            query = _PLAIN_QUERY.fullmatch(request.scope["query_string"])
            if query is None or request.headers.get("content-type") != "application/json":
                return await in_general(request)
            try:
                body = bodies.Moves.model_validate_json(await request.body())
            except ValidationError:
                return await in_general(request)
            table_id, log_from = request.path_params["table_id"], int(query[1] or 0)
            return await send_moves(await begin_visit(request, await read_bearer(request), table_id, log_from), body)

        return handle


router.add_api_route(
    "/{table_id}/moves", send_moves, methods=["POST"], response_model=answers.View, route_class_override=_MoveRoute
)


@router.post("/{table_id}/correct", response_model=answers.View)
async def correct_dice(visit: Visiting, body: bodies.Correction) -> Response:
    """At a table with real dice, take back the last dice and all that followed them."""
    return await visit.change(lambda table, key: take_backs.correct_dice(table, key, body.after, body.id))


@router.post("/{table_id}/take-back", response_model=answers.View)
async def take_back(visit: Visiting, body: bodies.Correction) -> Response:
    """Undo your last decision, as the view's `take_back` describes, or ask those whom that affects."""
    return await visit.change(lambda table, key: take_backs.take_back(table, key, body.after, body.id))


@router.post("/{table_id}/requests/{request_id}", response_model=answers.View)
async def answer_request(visit: Visiting, request_id: str, body: bodies.Consent) -> Response:
    """Say yes or no to one of the view's `requests`."""
    return await visit.change(
        lambda table, key: consent.answer(table, key, request_id, body.agree, visit.room.connected)
    )


@router.delete("/{table_id}/requests/{request_id}", response_model=answers.View)
async def withdraw_request(visit: Visiting, request_id: str) -> Response:
    """Withdraw a request of yours."""
    return await visit.change(lambda table, key: consent.withdraw(table, key, request_id))


@router.post("/{table_id}/resign", response_model=answers.View)
async def resign(visit: Visiting, body: bodies.Resignation) -> Response:
    """Give the match to the other side."""
    return await visit.change(lambda table, key: endings.resign(table, key, body.seat, body.id))


@router.post("/{table_id}/finish", response_model=answers.View)
async def finish(visit: Visiting, body: bodies.Once) -> Response:
    """End a match whose winner cannot change any more."""
    return await visit.change(lambda table, key: endings.finish(table, key, body.id))


@router.get("/{table_id}/set", response_model=answers.TableSet)
async def get_set(visit: Visiting) -> Response:
    """The table's sheets or deck, as a set file holds them."""
    table = visit.room.table
    return answer({"set": lobby.set_to_play(table).to_data(), "chosen": table.chosen_set.to_data()})


@router.post("/{table_id}/preview", response_model=answers.View)
async def preview_moves(visit: Visiting, body: bodies.Preview) -> Response:
    """The view as it would be after your moves, with only them in `log`. Nothing is stored, thrown or dealt."""
    return answer(views.preview(visit.room, visit.key, body.moves))


@router.post("/{table_id}/check", response_model=answers.Verdict)
async def check_moves(visit: Visiting, body: bodies.Preview) -> Response:
    """Why your moves would be refused. The answer is a 200 either way, so a browser logs no error for asking."""
    key = visit.key
    try:
        play.preview(visit.room.table, key, body.moves)
    except GetawayError as error:
        return answer({"error": describe(error)})
    return answer({"error": None})


@router.get("/{table_id}/record", response_model=answers.Record)
async def download_record(visit: Visiting) -> Response:
    """The game's record, unless it would show you a hidden card of a running game."""
    table = visit.room.table
    record = views.record(table, visit.key_or_spectator)
    disposition = f'attachment; filename="{table.kind.name}-{table.created:%Y-%m-%d}-{table.id}.json"'
    return Response(record.to_json(), media_type="application/json", headers={"Content-Disposition": disposition})


@router.post("/{table_id}/chat", response_model=answers.View)
async def say(visit: Visiting, body: bodies.Chat) -> Response:
    """Add a line to the chat. Spectators read it but cannot write."""
    return await visit.change(lambda table, key: talk.say(table, key, body.id, body.text, body.phrase))


@router.put("/{table_id}/seats/{seat}/marks", response_model=answers.View)
async def mark_dice(visit: Visiting, seat: int, body: bodies.Marks) -> Response:
    """Show the dice that you would like. The next throw clears the marks."""
    return await visit.change(lambda table, key: talk.mark(table, key, seat, body.marks))
