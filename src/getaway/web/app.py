"""The web application, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI

from getaway.tables.hall import Hall
from getaway.web import (
    answers,
    coach_routes,
    learn_routes,
    play_routes,
    reference,
    seat_routes,
    server_routes,
    set_routes,
    sockets,
    today_routes,
    trial_routes,
)
from getaway.web.addresses import Binding
from getaway.web.clients import Networks
from getaway.web.errors import handle_errors
from getaway.web.guards import Guards
from getaway.web.limits import Limits
from getaway.web.pages import serve_page

DESCRIPTION = (
    "Send JSON, with your token as `Authorization: Bearer`. Every failure is a `Failure`. "
    "To follow a table, open a WebSocket to `/api/tables/{table_id}/socket` and send "
    '`{"token": ..., "log_from": 0}`; you then get `{"type": "view", "view": ...}` at once and on every change.'
)
FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": answers.Failure, "description": "Refused; nothing has changed."},
    503: {"model": answers.Failure, "description": "The database is full, locked or away; try again."},
}
API = (
    play_routes.router,
    seat_routes.waiting_room,
    seat_routes.presence,
    coach_routes.router,
    learn_routes.router,
    today_routes.router,
    set_routes.router,
    trial_routes.router,
    server_routes.router,
)


def create_app(hall: Hall, binding: Binding, proxies: Networks = (), exempt: Networks = ()) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with hall:
            yield

    app = FastAPI(
        title="Getaway API",
        version=server_routes.VERSION,
        description=DESCRIPTION,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        servers=[{"url": "."}],  # Relative, so that it holds under any sub-path.
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.hall, app.state.binding, app.state.limits = hall, binding, Limits(exempt)
    for router in API:
        app.include_router(router, responses=FAILURES)
    app.include_router(sockets.router)
    app.include_router(reference.router)
    serve_page(app)
    handle_errors(app)
    app.add_middleware(Guards, loopback=binding.loopback, limits=app.state.limits, proxies=proxies)
    return app
