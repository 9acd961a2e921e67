"""Routes about the server itself."""

import asyncio
from importlib.metadata import version

import segno
from fastapi import APIRouter, Request

from getaway.core.errors import GetawayError
from getaway.learning import puzzles
from getaway.registry import GAMES
from getaway.web import requests, responses
from getaway.web.addresses import Binding
from getaway.web.callers import AnyCaller, services_of
from getaway.web.hosting import Hosting
from getaway.web.http.json_responses import JsonResponse, TypedRoute

VERSION = version("getaway")

router = APIRouter(tags=["The server"], route_class=TypedRoute)


@router.get("/healthz")
async def check_health() -> JsonResponse[responses.Health]:
    """Answers as long as the server runs."""
    return JsonResponse({"status": "ok"})


@router.get("/readyz")
async def check_readiness(request: Request) -> JsonResponse[responses.Health]:
    """Answers 503 while the database cannot be read."""
    hall = services_of(request).hall
    await hall.read(hall.store.check)
    return JsonResponse({"status": "ok"})


@router.get("/api/server")
async def describe_server(request: Request, caller: AnyCaller) -> JsonResponse[responses.Server]:
    """What can be played here, and where others can reach it."""
    binding: Binding = request.app.state.binding
    games: dict[str, responses.Game] = {
        name: {
            "players": (kind.players[0], kind.players[-1]),
            "tables": {
                str(players): {"roles": list(kind.roles(players)), "rounds": list(kind.match_lengths(players))}
                for players in kind.players
            },
            "bots": list(kind.bots),
            "difficulties": list(kind.difficulties),
            "house_rules": responses.house_rules(kind, kind.standard_set()),
            "presets": {
                name: {"house_rules": preset.house_rules, "own_set": preset.set is not None}
                for name, preset in kind.presets.items()
            },
            "hidden_hands": kind.hidden_hands,
            "real_dice": kind.real_dice,
            "daily": kind.daily is not None,
            "puzzles": kind.puzzles is not None,
            "puzzle_count": puzzles.count(kind),
            "ladder": [
                {
                    "key": rung.key,
                    "seats": ["human", *rung.bots],
                    "difficulty": rung.difficulty,
                    "preset": rung.preset,
                    "house_rules": rung.house_rules,
                    "margins": rung.margins,
                }
                for rung in kind.ladder
            ],
        }
        for name, kind in GAMES.items()
    }
    hosting: Hosting = request.app.state.hosting
    # Behind a proxy, the machine's own addresses are nobody's business.
    direct = not (request.state.client.proxied or hosting.public_url)
    return JsonResponse(
        {
            "id": services_of(request).hall.store.id,
            "version": VERSION,
            "build": request.app.state.build,
            "loopback": direct and binding.loopback,
            "addresses": binding.lan_urls() if direct else [],
            "public_url": hosting.public_url,
            "push_key": services_of(request).push.public_key,
            "games": games,
            "knows_you": caller.identity is not None,
        }
    )


@router.post("/api/qr")
async def make_qr_code(body: requests.QrText) -> JsonResponse[responses.QrCode]:
    """A text as a QR code. It is posted, so that a private link reaches no proxy's log."""
    try:
        code = await asyncio.to_thread(segno.make_qr, body.text)
    except ValueError:
        raise GetawayError("this text does not fit into a QR code") from None
    return JsonResponse({"rows": ["".join(map(str, row)) for row in code.matrix]})
