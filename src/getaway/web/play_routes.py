"""Routes for making a table and playing at it."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response

from getaway.core.errors import GetawayError
from getaway.messages import describe
from getaway.registry import find_game
from getaway.tables import consent, endings, lobby, play, take_backs, talk, tokens, views
from getaway.tables.messages import View
from getaway.tables.model import rewound
from getaway.tables.records import record_of
from getaway.tables.settings import CHANGEABLE, Settings
from getaway.web import answers, bodies
from getaway.web.limits import NEW_TABLES
from getaway.web.typed import Answer, TypedRoute
from getaway.web.visits import Calling, Visiting

router = APIRouter(prefix="/api/tables", tags=["Playing"], route_class=TypedRoute)


@router.post("")
async def create_table(caller: Calling, body: bodies.NewTable) -> Answer[answers.Access]:
    """Make a table. It starts at once unless it has an open seat or `lobby` is set. A known token is reused."""
    caller.spend(NEW_TABLES)
    token, key = caller.own_or_new_token()
    table = lobby.create(
        tokens.table_id() if body.id is None else tokens.table_id(token, body.id),
        key,
        find_game(body.game),
        body.seats,
        names=body.names or (),
        settings=Settings(**body.model_dump(include=set(CHANGEABLE))),
        set_data=body.set,
        lobby=body.lobby,
    )
    await caller.hall.add(table)
    return Answer({"id": table.id, "token": token})


@router.get("")
async def list_tables(caller: Calling) -> Answer[answers.Listings]:
    """Your tables: the 100 that changed last, newest first."""
    return Answer({"tables": await caller.hall.tables_of(caller.key)})


@router.get("/{table_id}")
async def view_table(
    visit: Visiting, at: Annotated[int | None, Query(ge=0, description="Go back to after this many moves.")] = None
) -> Answer[View]:
    """Your view, or a spectator's without a token."""
    if at is None:
        return visit.view()
    key = visit.key_or_spectator
    table = visit.room.table
    earlier = await asyncio.to_thread(rewound, table, at)
    return Answer(views.with_log(views.past(table, earlier, key, visit.room.presence), earlier, visit.log_from))


@router.post("/{table_id}/moves")
async def send_moves(visit: Visiting, body: bodies.Moves) -> Answer[View]:
    """Play one move, or several at once. They are stored, with the dice or deals that follow, before the answer."""
    moves = body.moves or [body.move or ""]
    return await visit.change(lambda table, key: play.submit(table, key, moves, body.id, body.after))


@router.post("/{table_id}/correct")
async def correct_dice(visit: Visiting, body: bodies.Correction) -> Answer[View]:
    """At a table with real dice, take back the last dice and all that followed them."""
    return await visit.change(lambda table, key: take_backs.correct_dice(table, key, body.after, body.id))


@router.post("/{table_id}/take-back")
async def take_back(visit: Visiting, body: bodies.Correction) -> Answer[View]:
    """Undo your last decision, as the view's `take_back` describes, or ask those whom that affects."""
    return await visit.change(lambda table, key: take_backs.take_back(table, key, body.after, body.id))


@router.post("/{table_id}/requests/{request_id}")
async def answer_request(visit: Visiting, request_id: str, body: bodies.Consent) -> Answer[View]:
    """Say yes or no to one of the view's `requests`."""
    return await visit.change(
        lambda table, key: consent.answer(table, key, request_id, body.agree, visit.room.connected)
    )


@router.delete("/{table_id}/requests/{request_id}")
async def withdraw_request(visit: Visiting, request_id: str) -> Answer[View]:
    """Withdraw a request of yours."""
    return await visit.change(lambda table, key: consent.withdraw(table, key, request_id))


@router.post("/{table_id}/resign")
async def resign(visit: Visiting, body: bodies.Resignation) -> Answer[View]:
    """Give the match to the other side."""
    return await visit.change(lambda table, key: endings.resign(table, key, body.seat, body.id))


@router.post("/{table_id}/finish")
async def finish(visit: Visiting, body: bodies.Once) -> Answer[View]:
    """End a match whose winner cannot change any more."""
    return await visit.change(lambda table, key: endings.finish(table, key, body.id))


@router.get("/{table_id}/set")
async def get_set(visit: Visiting) -> Answer[answers.TableSet]:
    """The table's sheets or deck, as a set file holds them."""
    table = visit.room.table
    return Answer({"set": lobby.set_to_play(table).to_data(), "chosen": table.chosen_set.to_data()})


@router.post("/{table_id}/preview")
async def preview_moves(visit: Visiting, body: bodies.Preview) -> Answer[View]:
    """The view as it would be after your moves, with only them in `log`. Nothing is stored, thrown or dealt."""
    return Answer(views.preview(visit.room.table, visit.key, visit.room.presence, body.moves))


@router.post("/{table_id}/check")
async def check_moves(visit: Visiting, body: bodies.Preview) -> Answer[answers.Verdict]:
    """Why your moves would be refused. The answer is a 200 either way, so a browser logs no error for asking."""
    key = visit.key
    try:
        play.preview(visit.room.table, key, body.moves)
    except GetawayError as error:
        return Answer({"error": describe(error)})
    return Answer({"error": None})


@router.get("/{table_id}/record", response_model=answers.Record)
async def download_record(visit: Visiting) -> Response:
    """The game's record, unless it would show you a hidden card of a running game."""
    table = visit.room.table
    record = record_of(table, visit.key_or_spectator)
    disposition = f'attachment; filename="{table.kind.name}-{table.created:%Y-%m-%d}-{table.id}.json"'
    return Response(record.to_json(), media_type="application/json", headers={"Content-Disposition": disposition})


@router.post("/{table_id}/chat")
async def say(visit: Visiting, body: bodies.Chat) -> Answer[View]:
    """Add a line to the chat. Spectators read it but cannot write."""
    return await visit.change(lambda table, key: talk.say(table, key, body.id, body.text, body.phrase))


@router.put("/{table_id}/seats/{seat}/marks")
async def mark_dice(visit: Visiting, seat: int, body: bodies.Marks) -> Answer[View]:
    """Show the dice that you would like. The next throw clears the marks."""
    return await visit.change(lambda table, key: talk.mark(table, key, seat, body.marks))
