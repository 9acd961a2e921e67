"""Routes for making a table and playing at it."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from getaway.core.errors import GetawayError
from getaway.messages import describe
from getaway.registry import find_game
from getaway.tables.domain import house_rules, tokens, views
from getaway.tables.domain.messages import View
from getaway.tables.domain.model import rewound
from getaway.tables.domain.people import consent, lobby, talk
from getaway.tables.domain.playing import endings, play, take_backs
from getaway.tables.domain.records import record_of
from getaway.tables.domain.settings import CHANGEABLE, Settings
from getaway.tables.services.clubs import tables as club_tables
from getaway.web import requests, responses
from getaway.web.callers import AnyCaller, AtTable
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.http.rate_limits import NEW_TABLES

router = APIRouter(prefix="/api/tables", tags=["Playing"], route_class=TypedRoute)


@router.post("")
async def create_table(caller: AnyCaller, body: requests.NewTable) -> JsonResponse[responses.Access]:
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
        head_starts=body.head_starts,
        hints_for=body.hints_for,
    )
    if body.club is not None:
        table = await club_tables.opened_in(caller.hall, body.club, table, key)
    await caller.hall.add(table)
    return JsonResponse({"id": table.id, "token": token})


@router.get("")
async def list_tables(caller: AnyCaller) -> JsonResponse[responses.Listings]:
    """Your tables: the 100 that changed last, newest first."""
    return JsonResponse({"tables": await caller.hall.tables_of(caller.key)})


@router.get("/{table_id}")
async def view_table(
    caller: AtTable, at: Annotated[int | None, Query(ge=0, description="Go back to after this many moves.")] = None
) -> JsonResponse[View]:
    """Your view, or a spectator's without a token."""
    if at is None:
        return caller.view()
    key = caller.key_or_spectator
    table = caller.room.table
    presence = caller.room.presence

    def look_back() -> JsonResponse[View]:
        earlier = rewound(table, at)
        view = views.past(table, earlier, key, presence, caller.lean)
        return JsonResponse(views.with_history(view, earlier, table.visible_seats(key), caller.log_from))

    return await caller.hall.replay(look_back)


@router.post("/{table_id}/moves")
async def send_moves(caller: AtTable, body: requests.Moves) -> JsonResponse[View]:
    """Play one move, or several at once. They are stored, with the dice or deals that follow, before the answer."""
    return await caller.change(lambda table, key: play.submit(table, key, body.batch, body.id, body.after))


@router.post("/{table_id}/correct")
async def correct_dice(caller: AtTable, body: requests.Correction) -> JsonResponse[View]:
    """At a table with real dice, take back the last dice and all that followed them."""
    return await caller.change(lambda table, key: take_backs.correct_dice(table, key, body.after, body.id))


@router.post("/{table_id}/take-back")
async def take_back(caller: AtTable, body: requests.Correction) -> JsonResponse[View]:
    """Undo your last decision, as the view's `take_back` describes, or ask those whom that affects."""
    return await caller.change(lambda table, key: take_backs.take_back(table, key, body.after, body.id))


@router.post("/{table_id}/requests/{request_id}")
async def answer_request(caller: AtTable, request_id: str, body: requests.Consent) -> JsonResponse[View]:
    """Say yes or no to one of the view's `requests`."""
    return await caller.change(
        lambda table, key: consent.answer(table, key, request_id, body.agree, caller.room.connected)
    )


@router.delete("/{table_id}/requests/{request_id}")
async def withdraw_request(caller: AtTable, request_id: str) -> JsonResponse[View]:
    """Withdraw a request of yours."""
    return await caller.change(lambda table, key: consent.withdraw(table, key, request_id))


@router.post("/{table_id}/resign")
async def resign(caller: AtTable, body: requests.Resignation) -> JsonResponse[View]:
    """Give the match to the other side."""
    return await caller.change(lambda table, key: endings.resign(table, key, body.seat, body.id))


@router.post("/{table_id}/finish")
async def finish(caller: AtTable, body: requests.Once) -> JsonResponse[View]:
    """End a match whose winner cannot change any more."""
    return await caller.change(lambda table, key: endings.finish(table, key, body.id))


@router.get("/{table_id}/set")
async def get_set(caller: AtTable) -> JsonResponse[responses.TableSet]:
    """The table's sheets or deck, as a set file holds them."""
    table = caller.room.table
    return JsonResponse({"set": house_rules.set_to_play(table).to_data(), "chosen": table.chosen_set.to_data()})


@router.post("/{table_id}/preview")
async def preview_moves(caller: AtTable, body: requests.Preview) -> JsonResponse[View]:
    """The view as it would be after your moves, with only them in `log`. Nothing is stored, thrown or dealt."""
    return JsonResponse(views.preview(caller.room.table, caller.key, caller.room.presence, body.moves, caller.lean))


@router.post("/{table_id}/pick")
async def pick_piece(caller: AtTable, body: requests.Pick) -> JsonResponse[responses.Picked]:
    """What a piece would do wherever it can be played, which a lean view leaves out."""
    table, _ = caller.room.table, caller.key_or_spectator

    def preview() -> JsonResponse[responses.Picked]:
        return JsonResponse(
            {"previews": views.picked(table if body.at is None else rewound(table, body.at), body.piece)}
        )

    return await caller.hall.replay(preview)


@router.post("/{table_id}/check")
async def check_moves(caller: AtTable, body: requests.Preview) -> JsonResponse[responses.Verdict]:
    """Why your moves would be refused. The answer is a 200 either way, so a browser logs no error for asking."""
    key = caller.key
    try:
        play.preview(caller.room.table, key, body.moves)
    except GetawayError as error:
        return JsonResponse({"error": describe(error)})
    return JsonResponse({"error": None})


@router.get("/{table_id}/record", response_model=responses.Record)
async def download_record(caller: AtTable) -> Response:
    """The game's record, unless it would show you a hidden card of a running game."""
    table = caller.room.table
    record = record_of(table, caller.key_or_spectator)
    disposition = f'attachment; filename="{table.kind.name}-{table.created:%Y-%m-%d}-{table.id}.json"'
    return Response(record.to_json(), media_type="application/json", headers={"Content-Disposition": disposition})


@router.post("/{table_id}/chat")
async def say(caller: AtTable, body: requests.Chat) -> JsonResponse[View]:
    """Add a line to the chat. Spectators read it but cannot write."""
    return await caller.change(lambda table, key: talk.say(table, key, body.id, body.text, body.phrase))


@router.put("/{table_id}/seats/{seat}/marks")
async def mark_dice(caller: AtTable, seat: int, body: requests.Marks) -> JsonResponse[View]:
    """Show the dice that you would like. The next throw clears the marks."""
    return await caller.change(lambda table, key: talk.mark(table, key, seat, body.marks))
