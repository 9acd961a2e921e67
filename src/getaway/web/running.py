"""Running the server."""

import asyncio
import logging
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import uvicorn

from getaway.core.errors import GetawayError
from getaway.tables.runtime.bot_runner import BotRunner
from getaway.tables.runtime.hall import Hall
from getaway.tables.storage import places
from getaway.tables.storage.places import Place
from getaway.tables.storage.store import Store
from getaway.web import addresses, garbage_collection, sockets
from getaway.web.addresses import Binding
from getaway.web.app import create_app
from getaway.web.hosting import Hosting
from getaway.web.http import rate_limits
from getaway.web.http.connections import BoundedHttp, BoundedSocket

ADDRESS = "server.address"

logger = logging.getLogger(__name__)


class AlreadyRunning(GetawayError):
    def __init__(self, folder: Path, url: str | None) -> None:
        where = f" at {url}" if url else ""
        super().__init__(f"already running{where} with the games in {folder}; use that one, or stop it first")
        self.url = url


def run(
    place: Place, host: str, port: int | None, hosting: Hosting, on_listening: Callable[[Binding, str], None]
) -> None:
    """Serve until interrupted. By the time of `on_listening`, with the database's name, a request will be answered."""
    _allow_many_sockets()
    logging.getLogger("uvicorn.error").addFilter(_is_the_servers_own)
    with (
        _alone(place) as leave_address,
        addresses.listen(host, port) as listener,
        closing(places.open_database(place)) as database,
    ):
        binding, store = Binding(*listener.getsockname()[:2]), Store(database)
        leave_address(binding.url)
        server = make_server(Hall(store, BotRunner()), binding, hosting)
        on_listening(binding, database.name)
        if database.shared:
            logger.info("This is process %s.", store.process)
        serve(server, listener)


def make_server(hall: Hall, binding: Binding, hosting: Hosting) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(hall, binding, hosting),
        http=BoundedHttp,
        ws=BoundedSocket,
        ws_max_size=sockets.MAX_MESSAGE,
        ws_per_message_deflate=False,  # It would take more memory for each socket than a table does.
        log_config=None,
        access_log=False,
        proxy_headers=False,  # The guards read them.
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)


def serve(server: uvicorn.Server, listener: socket.socket) -> None:
    async def serving() -> None:
        tending = asyncio.create_task(garbage_collection.keep_short(lambda: len(server.server_state.connections)))
        try:
            await server.serve([listener])
        finally:
            tending.cancel()

    if sys.platform == "win32":
        from getaway.web.windows_loop import new_loop

        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(serving())
    else:
        import uvloop

        uvloop.run(serving())


def _is_the_servers_own(record: logging.LogRecord) -> bool:
    """Uvicorn reports each garbled message as a fault, with which anyone could fill the log."""
    return not str(record.msg).startswith(("Invalid UTF-8", "Invalid HTTP request", "Unsupported upgrade"))


def _allow_many_sockets() -> None:
    """The usual allowance of 1,024 open files would end at 500 tables."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * rate_limits.SOCKETS.in_all if most == resource.RLIM_INFINITY else most
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


@contextmanager
def _alone(place: Place) -> Iterator[Callable[[str], None]]:
    """Holds a data folder. Gives a way to leave the server's address there, for whoever tries to start a second."""
    if not isinstance(place, Path):
        yield lambda _: None
        return

    def leave_address(url: str) -> None:
        with suppress(OSError):  # On a full disk, the games can still be looked at.
            (place / ADDRESS).write_text(url, encoding="utf-8")

    def remove_address() -> None:
        with suppress(OSError):
            (place / ADDRESS).unlink()

    with ExitStack() as held:
        try:
            held.enter_context(places.exclusive(place))
        except places.FolderInUse:
            raise AlreadyRunning(place, _running_address(place)) from None
        remove_address()
        held.callback(remove_address)
        yield leave_address


def _running_address(folder: Path) -> str | None:
    """The other server may have started only a moment ago."""
    for _ in range(20):
        with suppress(OSError, ValueError):
            if url := (folder / ADDRESS).read_text(encoding="utf-8"):
                return url
        time.sleep(0.1)
    return None
