"""Running the server on a data folder."""

import asyncio
import gc
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout

from getaway.core.errors import GetawayError
from getaway.tables.database import Database
from getaway.tables.hall import Hall
from getaway.tables.store import Store
from getaway.tables.thinking import Thinker
from getaway.web import addresses, sockets
from getaway.web.addresses import Binding
from getaway.web.app import create_app

DATABASE = "getaway.db"
LOCK = "server.lock"
ADDRESS = "server.address"


class AlreadyRunning(GetawayError):
    def __init__(self, folder: Path, url: str | None) -> None:
        where = f" at {url}" if url else ""
        super().__init__(f"already running{where} with the games in {folder}; use that one, or stop it first")
        self.url = url


def run(folder: Path, host: str, port: int | None, on_listening: Callable[[Binding], None]) -> None:
    """Serve until interrupted. By the time of `on_listening`, a request will be answered."""
    with _exclusive(folder), addresses.listen(host, port) as listener, closing(Database(folder / DATABASE)) as database:
        binding = Binding(*listener.getsockname()[:2])
        with suppress(OSError):  # On a full disk, the games can still be looked at.
            (folder / ADDRESS).write_text(binding.url, encoding="utf-8")
        server = make_server(Hall(Store(database), Thinker()), binding)
        on_listening(binding)
        gc.freeze()  # The libraries' objects stay for good, and scanning them would pause every table.
        serve(server, listener)


def make_server(hall: Hall, binding: Binding) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(hall, binding),
        ws="websockets-sansio",
        ws_max_size=sockets.MAX_MESSAGE,
        ws_per_message_deflate=False,  # It would take more memory for each socket than a table does.
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)


def serve(server: uvicorn.Server, listener: socket.socket) -> None:
    # asyncio's own choice of loop, since the one that Uvicorn may pick on Windows cannot start the bots' processes.
    asyncio.run(server.serve([listener]))


@contextmanager
def _exclusive(folder: Path) -> Iterator[None]:
    """The system lifts the lock when the process ends, however it ends."""
    lock = FileLock(folder / LOCK)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=0)
        (folder / ADDRESS).unlink(missing_ok=True)
    except Timeout:
        raise AlreadyRunning(folder, _running_address(folder)) from None
    except OSError as error:
        reason = "it is a file" if folder.is_file() else error.strerror
        raise GetawayError(f"cannot keep games in {folder}: {reason}; choose another folder with --data") from None
    try:
        yield
    finally:
        with suppress(OSError):
            (folder / ADDRESS).unlink()
        lock.release()


def _running_address(folder: Path) -> str | None:
    """The other server may have started only a moment ago."""
    for _ in range(20):
        with suppress(OSError, ValueError):
            if url := (folder / ADDRESS).read_text(encoding="utf-8"):
                return url
        time.sleep(0.1)
    return None
