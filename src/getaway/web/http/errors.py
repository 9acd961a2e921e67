"""Every failure is answered as {"error": {"code", "message", "facts"}}."""

from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from getaway.core.errors import GetawayError, shorten
from getaway.messages import describe
from getaway.tables.domain.errors import Reason, Refusal
from getaway.web.http.json_responses import JsonResponse

INVALID = 422
CONFLICT = 409
STATUSES = {
    Reason.BAD_TOKEN: 401,
    Reason.PRIVATE_LINK: 403,
    Reason.BAD_CODE: 403,
    Reason.NOT_YOUR_SEAT: 403,
    Reason.NOT_HOST: 403,
    Reason.HIDDEN_CARDS: 403,
    Reason.HINTS_OFF: 403,
    Reason.NOT_MEMBER: 403,
    Reason.NOT_ORGANISER: 403,
    Reason.BAD_INVITATION: 403,
    Reason.NO_MEMBER: 404,
    Reason.SEALED: 403,
    Reason.NO_EVENING: 404,
    Reason.NO_TABLE: 404,
    Reason.BAD_NAME: INVALID,
    Reason.HOUSE_RULE: INVALID,
    Reason.INVALID: INVALID,
    Reason.INVALID_RECORD: INVALID,
    Reason.BUSY: 429,
    Reason.TOO_FAST: 429,
    Reason.TOO_MANY: 429,
    Reason.WRONG_CODES: 429,
    Reason.COACH_FAILED: 503,
    Reason.STORAGE: 503,
}
HTTP_CODES = {404: "not_found", 405: "bad_method", 408: "too_slow", 413: "too_large"}


def failure(status: int, code: str, message: str, **facts: Any) -> Response:
    return JsonResponse({"error": describe(GetawayError(message, code, facts))}, status)


def refusal(error: GetawayError) -> Response:
    status = STATUSES.get(error.reason, CONFLICT) if isinstance(error, Refusal) else INVALID
    response = JsonResponse({"error": describe(error)}, status)
    if status == STATUSES[Reason.BAD_TOKEN]:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status == STATUSES[Reason.TOO_FAST]:
        response.headers["Retry-After"] = str(error.facts.get("seconds", 1))
    return response


def invalid_field(field: str, problem: str) -> Refusal:
    """The value is left out of the message: it may be a token."""
    message = problem.removeprefix("Value error, ")
    return Refusal(Reason.INVALID, f"{shorten(field)}: {message}" if field else message, field=field[:100])


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(GetawayError)
    async def refused(_: Request, error: GetawayError) -> Response:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        problem = error.errors()[0]
        field = ".".join(map(str, problem["loc"][1:]))
        if problem["type"] == "json_invalid" or (not field and problem["type"] != "value_error"):
            return failure(INVALID, "invalid", "the body must be a JSON object, sent as application/json")
        return refusal(invalid_field(field, problem["msg"]))

    @app.exception_handler(HTTPException)
    async def unserved(_: Request, error: HTTPException) -> Response:
        response = failure(error.status_code, HTTP_CODES.get(error.status_code, "invalid"), error.detail)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(ClientDisconnect)
    async def cut_off(_: Request, __: ClientDisconnect) -> Response:
        return failure(400, "invalid", "the connection was closed before the body had arrived")

    @app.exception_handler(Exception)
    async def crashed(_: Request, __: Exception) -> Response:
        return failure(500, "internal", "the server made a mistake; its log says more")
