"""Routes for what a player keeps: a name, preferences, people, puzzles and sets."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query
from pydantic import Field

from getaway.core.errors import GetawayError
from getaway.core.set_reader import SetReader
from getaway.learning import puzzles
from getaway.messages import Message, SetData
from getaway.registry import find_game
from getaway.tables.domain import clock, given_sets
from getaway.tables.domain.errors import Reason, Refusal, StorageError
from getaway.tables.domain.players import profile
from getaway.tables.domain.players.messages import OwnSet, Player
from getaway.tables.domain.players.profile import Profile
from getaway.tables.storage.players import devices, own_sets, profiles
from getaway.web.callers import AnyCaller, Caller
from getaway.web.http import cookies
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.http.rate_limits import MOVES
from getaway.web.http.user_agents import device_name
from getaway.web.requests import Body, Name
from getaway.web.responses import Done

SetId = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]{1,64}$", description="Yours to choose.")]

router = APIRouter(prefix="/api/me", tags=["The player"], route_class=TypedRoute)


class PlayerChange(Body):
    name: Name | None = None
    preferences: dict[str, Any] = Field({}, description="Only these keys change. Null removes one.")


class NewPerson(Body):
    name: Name


class PuzzlesDone(Body):
    solved: list[int] = Field([])
    seen: list[int] = Field([], description="Those whose solution was looked at.")


class SetChange(Body):
    set: SetData = Field(description="A set file's content. It must name its game, and may have other mistakes.")
    version: str | None = Field(None, description="The one that you have changed. Null for a new set.")


class OwnSets(Message):
    sets: list[OwnSet]


@router.get("")
async def describe_player(caller: AnyCaller) -> JsonResponse[Player]:
    """Your name, preferences, people, puzzles and devices. Asking renews the cookie."""
    hall, device = caller.hall, caller.player.device
    player = await hall.read(profiles.describe, hall.store, device)
    this = next(each for each in player["devices"] if each["current"])
    if this["seen"] != clock.today():
        this.update({"name": device_name(caller.request.headers.get("user-agent", "")), "seen": clock.today()})
        with suppress(StorageError):
            await hall.write(devices.note_visit, hall.store, device, this["name"], this["seen"])
    if caller.by_cookie:
        cookies.keep(caller.request, caller.token)
    return JsonResponse(player)


@router.patch("")
async def change_player(caller: AnyCaller, body: PlayerChange) -> JsonResponse[Player]:
    """Change your name, or some of your preferences. The names at your tables stay."""

    def change(old: Profile) -> Profile:
        return profile.prefer(old if body.name is None else profile.rename(old, body.name), body.preferences)

    return await _change(caller, change)


@router.post("/people")
async def remember_person(caller: AnyCaller, body: NewPerson) -> JsonResponse[Player]:
    """Remember someone who plays on your devices. Your seats with this name then count for them."""
    return await _change(caller, lambda old: profile.remember_person(old, body.name))


@router.delete("/people/{person_id}")
async def forget_person(caller: AnyCaller, person_id: str) -> JsonResponse[Player]:
    """Forget someone. The games stay."""
    return await _change(caller, lambda old: profile.forget_person(old, person_id))


@router.post("/puzzles/{game}")
async def note_puzzles(caller: AnyCaller, game: str, body: PuzzlesDone) -> JsonResponse[Player]:
    """Add to the puzzles that you have solved, or whose solution you have seen."""
    kind = find_game(game)
    count = puzzles.count(kind)
    if not all(1 <= number <= count for number in (*body.solved, *body.seen)):
        raise Refusal(Reason.INVALID, f"{kind.name} has {count} puzzles", max=count)
    return await _change(caller, lambda old: profile.note_puzzles(old, kind.name, body.solved, body.seen))


@router.get("/sets")
async def list_own_sets(caller: AnyCaller) -> JsonResponse[OwnSets]:
    """Your own sets, oldest first."""
    return JsonResponse({"sets": await caller.hall.read(own_sets.of, caller.hall.store, caller.player.key)})


@router.put("/sets/{set_id}")
async def save_own_set(caller: AnyCaller, set_id: SetId, body: SetChange) -> JsonResponse[OwnSet]:
    """Store a set. It is `stale` if another device has changed it since `version`; then save yours under a new id."""
    hall, device, valid = caller.hall, caller.player.device, False
    caller.spend(MOVES)
    given_sets.require_small(body.set)
    kind = find_game(SetReader(body.set, "the set", strict=True).word("game"))
    with suppress(GetawayError):
        given_sets.read(kind, body.set)
        valid = True
    return JsonResponse(await hall.write(own_sets.save, hall.store, device, set_id, body.set, valid, body.version))


@router.delete("/sets/{set_id}")
async def delete_own_set(
    caller: AnyCaller, set_id: SetId, version: Annotated[str | None, Query(description="Only if it is this.")] = None
) -> JsonResponse[Done]:
    """Delete a set. Tables that play it keep their copy."""
    caller.spend(MOVES)
    await caller.hall.write(own_sets.remove, caller.hall.store, caller.player.device, set_id, version)
    return JsonResponse({})


async def _change(caller: Caller, change: Callable[[Profile], Profile]) -> JsonResponse[Player]:
    hall, device = caller.hall, caller.player.device
    caller.spend(MOVES)
    await hall.write(profiles.change, hall.store, device, change)
    return JsonResponse(await hall.read(profiles.describe, hall.store, device))
