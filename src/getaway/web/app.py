"""The web application, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial

from fastapi import FastAPI

from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.tasks import cancel_all
from getaway.tables.services.precompiling import precompile
from getaway.tables.services.startup import run_services
from getaway.web.addresses import Binding
from getaway.web.hosting import Hosting
from getaway.web.http.errors import handle_errors
from getaway.web.http.guards import Guards
from getaway.web.http.rate_limits import Limits
from getaway.web.openapi import FAILURES, describe_api
from getaway.web.routes import (
    coach,
    devices,
    learning,
    me,
    play,
    push,
    reference,
    seats,
    server,
    sets,
    sockets,
    today,
    trials,
)
from getaway.web.routes.clubs import evenings
from getaway.web.routes.clubs import games as club_games
from getaway.web.routes.clubs import members as club_members
from getaway.web.routes.clubs import socket as club_socket
from getaway.web.routes.pages import serve_page

DESCRIPTION = (
    "Send JSON, with your token as `Authorization: Bearer`. Every failure is a `Failure`. "
    "To follow a table, open a WebSocket to `/api/tables/{table_id}/socket` and send "
    '`{"token": ..., "log_from": 0}`; you then get `{"type": "view", "view": ...}` at once and on every change. '
    'With `"patches": true` you get only what has changed, and may send moves there too.'
)
API = (
    play.router,
    seats.waiting_room,
    seats.presence,
    coach.router,
    learning.router,
    today.router,
    me.router,
    devices.router,
    club_members.router,
    evenings.router,
    club_games.router,
    sets.router,
    trials.router,
    push.router,
    server.router,
)


def create_app(hall: Hall, binding: Binding, hosting: Hosting) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with run_services(hall, hosting.keep, hosting.public_url, hosting.push_services) as app.state.services:
            compiling = asyncio.create_task(precompile())
            try:
                yield
            finally:
                await cancel_all(lambda: [compiling])

    app = FastAPI(
        title="Getaway API",
        version=server.VERSION,
        description=DESCRIPTION,
        lifespan=lifespan,
        openapi_url=None,  # The reference's routes serve it.
        servers=[{"url": "."}],  # Relative, so that it holds under any sub-path.
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.binding, app.state.hosting, app.state.limits = binding, hosting, Limits(hosting.exempt)
    app.state.describe_api = cache(partial(describe_api, app, API))
    serve_page(app)  # First, since routes are tried in order and most requests are for its files.
    app.include_router(sockets.router)
    for router in API:
        app.include_router(router, responses=FAILURES)
    app.include_router(club_socket.router)
    app.include_router(reference.router)
    handle_errors(app)
    app.add_middleware(
        Guards,
        loopback=binding.loopback,
        limits=app.state.limits,
        proxies=hosting.proxies,
        public=hosting.public_origin,
    )
    return app
