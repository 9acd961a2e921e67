"""The event loop for Windows, which has no uvloop.

The standard one stops listening for good when a client breaks off while it is being accepted (CPython issue 93821), as
phones do. The other standard loop cannot watch more than 512 sockets.
"""

import asyncio
import signal
import socket
import sys
import threading
from typing import Any

assert sys.platform == "win32"

BROKEN_OFF = (59, 64)
"""ERROR_UNEXP_NET_ERR and ERROR_NETNAME_DELETED, of which Python makes no `ConnectionError`."""


def new_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.ProactorEventLoop(_Proactor())
    loop.set_exception_handler(_report)
    if threading.current_thread() is threading.main_thread():
        # Ctrl-C would wake the loop through a socket, from a thread of its own, and print a traceback if the loop had
        # closed by then. The server wakes ten times a second anyway.
        signal.set_wakeup_fd(-1)
    return loop


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._accept_next(listener))

    async def _accept_next(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                if not _client_left(error):
                    await asyncio.sleep(1)  # Such as a lack of memory, which may pass.


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The standard loop would log a traceback for each client that breaks off."""
    if not _client_left(context.get("exception")):
        loop.default_exception_handler(context)


def _client_left(error: object) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) in BROKEN_OFF
