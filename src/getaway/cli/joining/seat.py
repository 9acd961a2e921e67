"""A bot's side of a table: it follows the moves that its seat may read, and answers when it is due."""

import time
import uuid
from collections.abc import Callable
from contextlib import closing
from random import Random

from getaway.cli.joining.client import TableClient, Unreachable
from getaway.core.errors import GetawayError
from getaway.core.protocol import Bot, GameKind, Json, State
from getaway.lab.running.bots import BotFailed, choose_legally, explain

LONGEST_PAUSE = 5
ENDED = ("over", "abandoned")


class RemoteSeat:
    def __init__(self, table: TableClient, kind: GameKind, bot: Bot, say: Callable[[str], None]) -> None:
        self._table, self._kind, self._bot, self._say = table, kind, bot, say
        self._rng = Random()
        self._first: State | None = None
        self._state: State | None = None
        self._moves: list[str] = []

    def play(self) -> Json:
        """Play until the game ends, through any outage. Gives the last view."""
        pause = 0.0
        while True:
            try:
                with closing(self._table.views()) as views:
                    latest = next(views)
                    if pause:
                        self._say("Connected again.")
                        pause = 0
                    latest = self._resume(latest)
                    while (latest := self._answer(latest))["status"] not in ENDED:
                        latest = next(view for view in views if view["version"] > latest["version"])
                    return latest
            except Unreachable as error:
                if not pause:
                    self._say(f"Trying again: {error}")
                pause = min(2 * pause or 0.25, LONGEST_PAUSE)
                time.sleep(pause)

    def _resume(self, view: Json) -> Json:
        """Take the seat back from a bot that the others have called in meanwhile."""
        if view["status"] == "playing" and view["seats"][_seat_in(view) - 1]["stand_in"]:
            return self._table.send("DELETE", f"/seats/{_seat_in(view)}/stand-in")
        return view

    def _answer(self, view: Json) -> Json:
        """Move for as long as the seat is due. Gives the view after that."""
        while (seat := _seat_in(view)) in view["acts_for"] and not view["resting"]:
            began, state = time.monotonic(), self._position(view, seat)
            try:
                move = choose_legally(self._kind, self._bot, state, seat, self._rng)
            except (Exception, SystemExit) as error:
                raise BotFailed(f"the bot failed at move {len(self._moves) + 1}: {explain(error)}") from error
            # The server's own bots keep this pace too, so that people can follow.
            in_a_run = len(state.to_move) > 1 or (self._moves and self._moves[-1].startswith(f"{seat} "))
            time.sleep(max(0, began + view["settings"]["pace"] / (3 if in_a_run else 1) - time.monotonic()))
            view = self._send(str(move), view)
        return view

    def _send(self, move: str, view: Json) -> Json:
        seen = len(view["moves"])
        try:
            return self._table.send("POST", "/moves", {"move": move, "id": uuid.uuid4().hex, "after": seen})
        except Unreachable:
            raise
        except GetawayError:
            if (now := self._table.send("GET"))["version"] == view["version"]:
                raise
            return now  # The table has changed while the bot was thinking.

    def _position(self, view: Json, seat: int) -> State:
        if self._first is None:
            game_set = self._kind.read_set(self._table.send("GET", "/set")["set"], strict=False)
            self._first = self._kind.start(game_set, len(view["seats"]), view["settings"]["rounds"])
        if self._state is None or view["moves"][: len(self._moves)] != self._moves:  # Someone took a move back.
            self._state, self._moves = self._first, []
        play_masked = self._kind.play_masked
        for move in view["moves"][len(self._moves) :]:
            self._state = play_masked(self._state, move, seat) if play_masked else self._state.play(move)
        self._moves = view["moves"]
        return self._state


def _seat_in(view: Json) -> int:
    match view["you"]:
        case {"seats": [int(seat)]}:
            return seat
    raise GetawayError("the host has freed the bot's seat")
