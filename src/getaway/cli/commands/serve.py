"""`getaway serve`."""

import logging
import signal
import sys
import threading
import webbrowser
from datetime import timedelta
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from getaway.cli import storage
from getaway.core.errors import GetawayError

if TYPE_CHECKING:
    from getaway.web.addresses import Binding
    from getaway.web.hosting import Hosting

HOSTING = "Hosting"


class LogLevel(StrEnum):
    DEBUG = auto()
    INFO = auto()
    WARNING = auto()


def _addresses(meaning: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        metavar="ADDRESS", help=f"{meaning} An address or a network; can be repeated.", rich_help_panel=HOSTING
    )
    return option


def command(
    lan: Annotated[bool, typer.Option("--lan", help="Let other devices on your network join.")] = False,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help="The port to listen on.", show_default="8642, or else a free one"
        ),
    ] = None,
    data: storage.Data = None,
    database: storage.DatabaseUrl = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    trust_proxy: Annotated[list[str] | None, _addresses("A proxy whose forwarded headers are believed.")] = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="The address that others open, behind a proxy or a tunnel.", rich_help_panel=HOSTING
        ),
    ] = None,
    push_service: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL",
            help="A push service to post notifications to, besides the browsers' own. Can be repeated.",
            rich_help_panel=HOSTING,
        ),
    ] = None,
    exempt: Annotated[list[str] | None, _addresses("Clients that no limit by address applies to.")] = None,
    keep_days: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=36500,
            metavar="N",
            help="Delete tables that have not changed for N days.",
            show_default="keep all",
            rich_help_panel=HOSTING,
        ),
    ] = None,
    log_level: Annotated[
        LogLevel,
        typer.Option(
            metavar="LEVEL",
            help="warning, info, or debug for every request.",
            case_sensitive=False,
            rich_help_panel=HOSTING,
        ),
    ] = LogLevel.INFO,
) -> None:
    """Start the game and open it in your browser."""
    from getaway.tables.services.notifications import push_services
    from getaway.web import running
    from getaway.web.hosting import Hosting, parse_public_url
    from getaway.web.http.clients import parse_networks

    if lan and host is not None:
        raise GetawayError("--lan listens on every address; give either it or --host")
    place = storage.place(data, database)
    hosting = Hosting(
        parse_networks(trust_proxy or (), "--trust-proxy"),
        parse_networks(exempt or (), "--exempt"),
        timedelta(keep_days) if keep_days else None,
        None if public_url is None else parse_public_url(public_url),
        tuple(map(push_services.parse, push_service or ())),
    )

    def welcome(binding: "Binding", database_name: str) -> None:
        _print_addresses(binding, hosting)
        where = str(place if isinstance(place, Path) else database_name)
        where = where.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)
        print(f"Games are saved in {where}\nPress Ctrl-C to stop.", flush=True)
        if browser and not hosting.proxies:
            # A browser in the terminal would block until it is closed.
            threading.Thread(target=webbrowser.open, args=(binding.url,), daemon=True).start()

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("getaway").setLevel(log_level.name)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        running.run(place, host or ("0.0.0.0" if lan else "127.0.0.1"), port, hosting, welcome)
    except running.AlreadyRunning as error:
        if browser and error.url:
            webbrowser.open(error.url)
        raise
    except KeyboardInterrupt:
        print("\nStopped. Your games are saved.")


def _print_addresses(binding: "Binding", hosting: "Hosting") -> None:
    print(f"Getaway is running at {binding.url}")
    if hosting.public_url:
        print(f"Everyone else opens {hosting.public_url}")
        _print_qr_code(hosting.public_url)
    elif hosting.proxies:
        return
    elif binding.loopback:
        print("To let friends on your network join, start it with --lan.")
    elif urls := binding.lan_urls():
        print(f"Friends on your network open {urls[0]}" + "".join(f"\n  or {url}" for url in urls[1:]))
        _print_qr_code(urls[0])
    else:
        print("This machine is on no network just now, so nobody else can join.")


def _print_qr_code(url: str) -> None:
    import io

    import segno
    from rich.console import Console

    console, drawing = Console(), io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    if console.encoding.startswith("utf"):
        # The blocks are the light modules, so the colours must not follow the terminal's theme.
        console.print(drawing.getvalue().rstrip("\n"), style="bright_white on black", highlight=False)
