"""Routes for sets: the page's editor holds no rules, so it asks here."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from getaway.core.errors import GetawayError, InvalidSet, mistakes_in
from getaway.core.files import decode
from getaway.core.protocol import GameKind, GameSet
from getaway.core.set_reader import SetReader
from getaway.core.syntax import parse_toml
from getaway.messages import Error, Message, SetData, describe
from getaway.registry import find_game
from getaway.tables.domain import given_sets
from getaway.tables.domain.settings import Word
from getaway.web import responses
from getaway.web.http.errors import failure
from getaway.web.http.json_responses import JsonResponse, TypedRoute
from getaway.web.http.leaving import while_waited_for
from getaway.web.requests import Body

TOML = "application/toml"
PDF = "application/pdf"
BUSY = 429
MOST_PRINT_JOBS = 3

router = APIRouter(prefix="/api/sets", tags=["Sets"], route_class=TypedRoute)
# One PDF at a time: ReportLab's fonts cannot be shared between threads, and the tables need the rest of the machine.
_printer = ThreadPoolExecutor(1, "print")
_queue = BoundedSemaphore(MOST_PRINT_JOBS)


class GivenSet(Body):
    set: SetData = Field(description="A set file's content.")


class PrintJob(GivenSet):
    language: Literal["de", "en"] = "en"
    paper: Literal["a4", "letter"] = "a4"
    backs: bool = Field(False, description="Give cards a back: print on both sides, and flip on the long edge.")


class SetChoice(Body):
    set: SetData | None = Field(None, description="A set file's content. The standard set if left out.")
    preset: Word | None = None
    difficulty: Word | None = None


class AllowedRules(Message):
    house_rules: list[responses.HouseRule]


class StandardSet(Message):
    set: SetData
    limits: Mapping[str, tuple[int, int]]
    """The lowest and highest of each kind of number in a set."""


class Findings(Message):
    error: Error | None
    """The set's first mistake; null if it has none."""
    errors: list[Error]
    """All its mistakes."""


class CheckedSet(Findings):
    fitted: SetData | None
    """If the set holds more than fits, such as too many cards for its town: the same set, thinned to fit."""


class ImportedSet(Findings):
    set: SetData | None
    """Null if the file has a mistake."""


@router.get("/standard/{game}")
async def get_standard_set(game: str) -> JsonResponse[StandardSet]:
    """A game's standard set, to start your own from."""
    kind = find_game(game)
    return JsonResponse({"set": kind.standard_set().to_data(), "limits": kind.set_files.LIMITS})


@router.post("/house-rules/{game}")
async def list_house_rules(game: str, body: SetChoice) -> JsonResponse[AllowedRules]:
    """A game's house rules, with the ranges that a set or a preset allows at a difficulty."""
    kind = find_game(game)
    given = None if body.set is None else given_sets.read(kind, body.set).without_house_rules()
    chosen = kind.choose_set(given, body.difficulty, preset=body.preset)
    return JsonResponse({"house_rules": responses.house_rules(kind, chosen)})


@router.post("/check")
async def check_set(body: GivenSet) -> JsonResponse[CheckedSet]:
    """A set's mistakes, if it has any."""
    kind = None
    try:
        kind = _kind_of(body.set)
        kind.read_set(body.set)
    except GetawayError as error:
        return JsonResponse({**_findings(error), "fitted": kind.set_files.fit(body.set) if kind else None})
    return JsonResponse({"error": None, "errors": [], "fitted": None})


@router.post(
    "/import",
    openapi_extra={"requestBody": {"required": True, "content": {TOML: {"schema": {"type": "string"}}}}},
)
async def import_set(request: Request) -> JsonResponse[ImportedSet]:
    """Reads a set file of either game. The body is the file as it was saved, in any encoding."""
    content = await request.body()
    try:
        _, game_set = _read(await asyncio.to_thread(_parse_file, content))
    except GetawayError as error:
        return JsonResponse({"set": None, **_findings(error)})
    return JsonResponse({"set": game_set.to_data(), "error": None, "errors": []})


@router.post("/export", response_class=Response, responses={200: {"content": {TOML: {}}}})
async def export_set(body: GivenSet) -> Response:
    """A set as a commented TOML file."""
    kind, game_set = _read(body.set)
    return Response(kind.set_files.to_toml(game_set), media_type=TOML)


@router.post("/print", response_class=Response, responses={200: {"content": {PDF: {}}}})
async def print_set(request: Request, body: PrintJob) -> Response:
    """A set as a PDF to print and play. Answers 429 `busy` when too many are waiting."""
    kind, game_set = _read(body.set)
    if not _queue.acquire(blocking=False):
        return failure(BUSY, "busy", "the server is making other PDFs; try again in a moment")
    try:
        return Response(await while_waited_for(request, _print(kind, game_set, body)), media_type=PDF)
    finally:
        _queue.release()


def _findings(error: GetawayError) -> Findings:
    return {"error": describe(error), "errors": [describe(mistake) for mistake in mistakes_in(error)]}


def _kind_of(data: SetData) -> GameKind:
    given_sets.require_within_bounds(data)
    return find_game(SetReader(data, "the set", strict=True).word("game"))


def _read(data: SetData) -> tuple[GameKind, GameSet]:
    kind = _kind_of(data)
    return kind, kind.read_set(data)


def _parse_file(content: bytes) -> SetData:
    try:
        text = decode(content)
    except GetawayError as error:
        raise InvalidSet(str(error), "set_syntax", error.facts) from None
    return given_sets.with_short_name(parse_toml(text))


async def _print(kind: GameKind, game_set: GameSet, job: PrintJob) -> bytes:
    return await asyncio.wrap_future(_printer.submit(_make_pdf, kind, game_set, job))


def _make_pdf(kind: GameKind, game_set: GameSet, job: PrintJob) -> bytes:
    from getaway.printing import make_pdf  # ReportLab is slow to load, and most servers never print.

    return make_pdf(kind, game_set, job.language, job.paper, backs=job.backs)
