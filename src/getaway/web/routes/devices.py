"""Routes by which a player begins, gains and loses devices, takes their data along, and ends."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from getaway.messages import Message
from getaway.tables.domain import clock
from getaway.tables.domain.players.messages import CodeOwner, Pairing
from getaway.tables.services.players import download, membership
from getaway.tables.storage.players import codes, devices
from getaway.web.callers import AnyCaller
from getaway.web.http import cookies
from getaway.web.http.json_responses import JsonResponse, TypedRoute, to_json
from getaway.web.http.rate_limits import MOVES, Cap, Rate
from getaway.web.requests import Body
from getaway.web.responses import Done

NEW_DEVICES = Rate("new players, devices and codes", 200, 1 / 6)
DOWNLOADS = Cap("downloads at once", 2, 4)

router = APIRouter(prefix="/api/me", tags=["The player"], route_class=TypedRoute)


class Code(Body):
    code: str = Field(max_length=100, description="A pairing or recovery code. Case, spaces and dashes are ignored.")


class DeviceToken(Message):
    token: str
    """Send it as `Authorization: Bearer`, and keep it secret."""


class Recovery(Message):
    code: str
    """It is shown only now, and holds until you make another."""


@router.post("")
async def become_player(caller: AnyCaller) -> JsonResponse[DeviceToken]:
    """Your token, or that of a new player, also as the cookie. Making or joining a table does not need this."""
    token, key = caller.own_or_new_token()
    if caller.identity:
        caller.identity.require_player()
    else:
        caller.spend(NEW_DEVICES)
        await caller.hall.write(devices.add_player, caller.hall.store, key)
    cookies.keep(caller.request, token)
    return JsonResponse({"token": token})


@router.post("/pairing")
async def make_pairing_code(caller: AnyCaller) -> JsonResponse[Pairing]:
    """A code with which another device joins you. It is good once, for ten minutes."""
    caller.spend(NEW_DEVICES)
    return JsonResponse(await caller.hall.write(codes.add_pairing, caller.hall.store, caller.player.device))


@router.post("/recovery")
async def make_recovery_code(caller: AnyCaller) -> JsonResponse[Recovery]:
    """A code with which any device joins you, as often as need be. It replaces your earlier ones."""
    caller.spend(NEW_DEVICES)
    code = await caller.hall.write(codes.replace_recovery, caller.hall.store, caller.player.device)
    return JsonResponse({"code": code})


@router.post("/pair/preview")
async def preview_pairing(caller: AnyCaller, body: Code) -> JsonResponse[CodeOwner]:
    """Whom a code would join you to. The code is not spent, but a wrong one counts."""
    caller.spend(MOVES)
    asking = caller.identity and caller.player
    return JsonResponse(await membership.preview(caller.hall, body.code, caller.household, asking))


@router.post("/pair")
async def pair(caller: AnyCaller, body: Code) -> JsonResponse[DeviceToken]:
    """Become a device of the code's owner. If you are a player already, the two are merged and your token stays."""
    caller.spend(NEW_DEVICES)
    token, key = caller.own_or_new_token()
    device, player = (caller.player.device, caller.key) if caller.identity else (key, None)
    await membership.pair(caller.hall, body.code, caller.household, device, player)
    cookies.keep(caller.request, token)
    return JsonResponse({"token": token})


@router.delete("/devices/{device_id}")
async def remove_device(caller: AnyCaller, device_id: str) -> JsonResponse[Done]:
    """Shut one of your devices out at once, with its sockets, its pairing codes and the private links that it made."""
    caller.spend(MOVES)
    await membership.remove_device(caller.hall, caller.player.device, device_id)
    return JsonResponse({})


async def _take_turn(caller: AnyCaller) -> AsyncIterator[None]:
    with caller.request.app.state.limits.hold(DOWNLOADS, caller.request.state.client):
        yield


@router.get("/download", response_model=download.Download)
async def download_player(caller: AnyCaller, _: Annotated[None, Depends(_take_turn)]) -> Response:
    """All that is stored about you, as one file."""
    belongings = await download.belongings(caller.hall, caller.player)

    async def text() -> AsyncIterator[str]:
        yield to_json(belongings).removesuffix("}") + ',"games":['
        comma = ""
        async for game in download.games(caller.hall, caller.key):
            yield f"{comma}\n{to_json(game)}"
            comma = ","
        yield "]}\n"

    headers = {"Content-Disposition": f'attachment; filename="getaway-{clock.today()}.json"'}
    return StreamingResponse(text(), media_type="application/json", headers=headers)


@router.delete("")
async def delete_player(caller: AnyCaller) -> JsonResponse[Done]:
    """Delete all that is stored about you. Others keep their games, without your name and chat."""
    await membership.delete(caller.hall, caller.player)
    if caller.by_cookie:
        cookies.keep(caller.request, None)
    return JsonResponse({})
