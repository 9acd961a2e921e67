from contextlib import suppress
from typing import Annotated

import typer

from getaway.core.errors import GetawayError
from getaway.core.protocol import Json
from getaway.registry import find_game


def command(
    invitation: Annotated[
        str, typer.Argument(metavar="INVITATION", help="The link from a waiting room, in quotes.", show_default=False)
    ],
    bot: Annotated[
        str, typer.Option(metavar="BOT", help="Your own as module:Class, or one of Getaway's.", show_default=False)
    ],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Its name at the table.", show_default="its class")
    ] = None,
) -> None:
    """Seat a bot at a table on any server, and let it play until the game ends."""
    from getaway.cli.joining.client import TableClient
    from getaway.cli.joining.seat import RemoteSeat
    from getaway.cli.terminal import show
    from getaway.lab.running.bots import make_bot
    from getaway.tables.domain.people.talk import MAX_NAME

    table = TableClient(invitation)
    name = bot.rpartition(":")[2][:MAX_NAME] if name is None else name
    table.join(name)  # First, since a club's table tells an outsider nothing, not even its game.
    try:
        kind = find_game(table.send("GET")["game"])
        seat = RemoteSeat(table, kind, make_bot(kind, bot), show)
        show(f"{name} has a seat at this game of {kind.name.capitalize()}, and plays once the host starts it.")
        show(_outcome(seat.play(), name, cooperative=kind.cooperative))
    finally:
        # If the game has not ended, this frees the seat or has one of the server's bots finish.
        with suppress(GetawayError):
            table.send("DELETE", "/membership")


def _outcome(view: Json, name: str, *, cooperative: bool) -> str:
    if not view["over"]:
        return "The game was abandoned."
    winners, seat = view["winners"], view["you"]["seats"][0]
    if cooperative:
        return f"The team has {'won' if winners else 'lost'}."
    scores = ", ".join(
        f"{each['name'] or each['bot'] or 'seat ' + str(number)} {score}"
        for number, (each, score) in enumerate(zip(view["seats"], view["scores"], strict=True), 1)
    )
    verdict = (
        "It is a tie" if len(winners) == len(view["seats"]) else f"{name} has {'won' if seat in winners else 'lost'}"
    )
    return f"{verdict}: {scores}."
