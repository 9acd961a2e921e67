"""`getaway serve`."""

import logging
import signal
import sys
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from getaway.core.errors import GetawayError
from getaway.core.folders import data_folder

if TYPE_CHECKING:
    from getaway.web.addresses import Binding


def command(
    host: Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The port.", show_default="8642, or else a free one")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="The folder that keeps the games.", show_default="your data folder")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let other devices on your network join.")] = False,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Start the game and open it in your browser."""
    from getaway.web import running

    if lan and host is not None:
        raise GetawayError("--lan listens on every address; give either it or --host")
    folder = (data or data_folder()).expanduser().absolute()

    def welcome(binding: "Binding") -> None:
        _print_addresses(binding, folder)
        if browser:
            # A browser in the terminal would block until it is closed.
            threading.Thread(target=webbrowser.open, args=(binding.url,), daemon=True).start()

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%H:%M:%S")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        running.run(folder, host or ("0.0.0.0" if lan else "127.0.0.1"), port, welcome)
    except running.AlreadyRunning as error:
        if browser and error.url:
            webbrowser.open(error.url)
        raise
    except KeyboardInterrupt:
        print("\nStopped. Your games are saved.")


def _print_addresses(binding: "Binding", folder: Path) -> None:
    print(f"Getaway is running at {binding.url}")
    if binding.loopback:
        print("To let friends on your network join, start it with --lan.")
    elif urls := binding.lan_urls():
        print(f"Friends on your network open {urls[0]}" + "".join(f"\n  or {url}" for url in urls[1:]))
        _print_qr_code(urls[0])
    else:
        print("This machine is on no network just now, so nobody else can join.")
    place = str(folder).encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)
    print(f"Games are saved in {place}\nPress Ctrl-C to stop.", flush=True)


def _print_qr_code(url: str) -> None:
    import io

    import segno
    from rich.console import Console

    console, drawing = Console(), io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    if console.encoding.startswith("utf"):
        # The blocks are the light modules, so the colours must not follow the terminal's theme.
        console.print(drawing.getvalue().rstrip("\n"), style="bright_white on black", highlight=False)
