"""Routes about the server itself."""

import asyncio
from importlib.metadata import version

import segno
from fastapi import APIRouter, Request, Response

from getaway.core.errors import GetawayError
from getaway.registry import GAMES
from getaway.web import answers, bodies
from getaway.web.addresses import Binding
from getaway.web.errors import answer

VERSION = version("getaway")

router = APIRouter(tags=["The server"])


@router.get("/healthz", response_model=answers.Health)
async def check_health() -> Response:
    """Answers as long as the server runs."""
    return answer({"status": "ok"})


@router.get("/readyz", response_model=answers.Health)
async def check_readiness(request: Request) -> Response:
    """Answers 503 while the database cannot be read."""
    hall = request.app.state.hall
    await hall.read(hall.store.check)
    return answer({"status": "ok"})


@router.get("/api/server", response_model=answers.Server)
async def describe_server(request: Request) -> Response:
    """What can be played here, and where others can reach it."""
    binding: Binding = request.app.state.binding
    games = {
        name: {
            "players": [kind.players[0], kind.players[-1]],
            "bots": list(kind.bots),
            "difficulties": list(kind.difficulties),
            "real_dice": kind.real_dice,
            "daily": kind.daily is not None,
            "puzzles": kind.puzzles is not None,
        }
        for name, kind in GAMES.items()
    }
    direct = not request.state.client.proxied  # Behind a proxy, the machine's own addresses are nobody's business.
    reach = {"loopback": direct and binding.loopback, "addresses": binding.lan_urls() if direct else []}
    return answer({"id": request.app.state.hall.store.id, "version": VERSION, **reach, "games": games})


@router.post("/api/qr", response_model=answers.QrCode)
async def make_qr_code(body: bodies.QrText) -> Response:
    """A text as a QR code. It is posted, so that a private link reaches no proxy's log."""
    try:
        code = await asyncio.to_thread(segno.make_qr, body.text)
    except ValueError:
        raise GetawayError("this text does not fit into a QR code") from None
    return answer({"rows": ["".join(map(str, row)) for row in code.matrix]})
