"""Routes by which a device asks for notifications."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from getaway.messages import Message
from getaway.tables.storage.subscriptions import Subscription
from getaway.web.callers import AnyCaller
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.http.rate_limits import MOVES
from getaway.web.requests import Body

router = APIRouter(prefix="/api/me/subscription", tags=["Notifications"], route_class=TypedRoute)


class PushKeys(Body):
    p256dh: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")]
    auth: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")]


class PushSubscription(Body):
    """What a browser's `PushSubscription.toJSON()` gives, and a language."""

    endpoint: str = Field(max_length=2048)
    keys: PushKeys
    expiration_time: float | None = Field(None, alias="expirationTime", description="Ignored.")
    language: Literal["de", "en"] = "en"


class Subscribed(Message):
    subscribed: bool


@router.put("")
async def subscribe(caller: AnyCaller, body: PushSubscription) -> JsonResponse[Subscribed]:
    """Have this device told of your turns, and of your games' starts and ends. It replaces its last subscription."""
    subscription = Subscription(caller.player.device, body.endpoint, body.keys.p256dh, body.keys.auth, body.language)
    caller.spend(MOVES)
    await caller.services.push.subscribe(subscription)
    return JsonResponse({"subscribed": True})


@router.delete("")
async def unsubscribe(caller: AnyCaller) -> JsonResponse[Subscribed]:
    """Stop this device's notifications."""
    device = caller.player.device
    caller.spend(MOVES)
    await caller.services.push.unsubscribe(device)
    return JsonResponse({"subscribed": False})
