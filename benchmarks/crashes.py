"""Kill the server with SIGKILL at random moments under play, and count the moves that are lost or doubled.

python -m benchmarks.crashes [--kills 100]
"""

import argparse
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import zip_longest
from pathlib import Path
from random import Random

import httpx
from websockets.exceptions import WebSocketException

from tests.server import Server
from tests.web.client import Device, PageSocket, new_id

TABLES = [
    ("safehouse", "human", "open", "open", "open"),
    ("safehouse", "human"),
    ("jailbreak", "human", "open"),
    ("jailbreak", "human", "easy", "normal"),
]
SERVER_GONE = (httpx.TransportError, WebSocketException, OSError)


class Player:
    """One seat on its own device, with the page's socket. It sends no `after`, so only an id stops a repeat."""

    def __init__(self, device: Device, seat: int, rng: Random) -> None:
        self.device, self.seat, self.rng = device, seat, rng
        self.acknowledged: list[str] = []
        self.last_sent: tuple[str, str] | None = None
        self.unanswered = False
        self.seen: list[str] = []
        self.over = False

    def play(self) -> None:
        """Until the game is over or the server is gone."""
        with suppress(*SERVER_GONE), self.device.patches() as socket:
            while not self.over:
                self._see(socket.view)
                if socket.view["acts_for"]:
                    self.last_sent, self.unanswered = (choose(socket.view, self.rng), new_id()), True
                    self._send(socket)
                elif not self.over:
                    socket.message()

    def audit(self) -> Counter[str]:
        """After a restart: repeat the last request, answered or not, and compare the log with what was seen."""
        counts: Counter[str] = Counter()
        stored = self.device.view()["moves"]
        for number, (shown, kept) in enumerate(zip_longest(self.seen, stored[: len(self.seen)], fillvalue=""), 1):
            if not is_same_move(shown, kept):
                counts["lost"] += 1
                print(f"\nmove {number} was shown as {shown!r} and is now {kept!r}", file=sys.stderr)
        if self.unanswered:
            counts["unanswered"] = 1
            counts["stored but unanswered"] = len(self._own(stored)) > len(self.acknowledged)
        if self.last_sent and self.rng.random() < 0.5:  # The page repeats it by whichever way is open.
            with self.device.patches() as socket:
                stored = self._send(socket)["moves"]
        elif self.last_sent:
            stored = self._send()["moves"]
        own = self._own(stored)
        counts["doubled"] = (Counter(own) - Counter(self.acknowledged)).total()
        counts["lost"] += (Counter(self.acknowledged) - Counter(own)).total()
        return counts

    def _send(self, socket: PageSocket | None = None) -> dict:
        assert self.last_sent
        move, request = self.last_sent
        if socket:
            answer = socket.ask("moves", move=move, id=request)
            # A team-mate's winning number may cross it.
            assert answer.get("error", {"code": "game_over"})["code"] == "game_over", answer
            view, self.unanswered = socket.view, self.unanswered and "error" not in answer
            self.last_sent = None if "error" in answer else self.last_sent
        else:
            view = self.device.move(move, id=request)
        if self.unanswered:
            self.acknowledged.append(move)
        self.unanswered = False
        self._see(view)
        return view

    def _see(self, view: dict) -> None:
        self.seen, self.over = view["moves"], view["over"]
        self.device.received.clear()

    def _own(self, moves: list[str]) -> list[str]:
        return [move for move in moves if move.startswith(f"{self.seat} ")]


def choose(view: dict, rng: Random) -> str:
    """A lean view of Jailbreak does not list its moves."""
    scene, seat = view["scene"], view["acts_for"][0]
    if view["legal"]:
        return rng.choice(view["legal"])
    if scene["runs"]:
        return rng.choice(scene["runs"])["move"]
    x, y = rng.choice(scene["cells"])
    return f"{seat} lay {rng.choice(rng.choice(scene['hands'][str(seat)]))} {x},{y}"


def is_same_move(shown: str, kept: str) -> bool:
    """A card that was hidden is open once the game has ended."""
    return all(then == now or (then == "?" and now) for then, now in zip_longest(shown.split(), kept.split()))


def seat_players(server: Server, game: str, seats: list[str], rng: Random) -> list[Player]:
    host = Device(server).create(game, *seats, lobby=True)
    devices = [host, *(host.stranger().join() for seat in seats if seat == "open")]
    host.post("/start")
    return [Player(device, seat, Random(rng.random())) for seat, device in enumerate(devices, 1)]


def measure(folder: Path, kills: int, rng: Random) -> Counter[str]:
    counts: Counter[str] = Counter()
    everyone: list[Player] = []
    playing: dict[int, list[Player]] = {}
    with Server(folder) as server, ThreadPoolExecutor(16) as threads:
        for kill in range(1, kills + 1):
            for index, (game, *seats) in enumerate(TABLES):
                if index not in playing or playing[index][0].over:
                    playing[index] = seat_players(server, game, seats, rng)
                    everyone += playing[index]
                    counts["games"] += 1
            players = [player for table in playing.values() for player in table]
            games = [threads.submit(player.play) for player in players]
            time.sleep(rng.uniform(0.05, 1.5))
            server.kill()
            for game in games:
                game.result()
            server.start()
            for player in players:
                counts.update(player.audit())
            print(f"\rkill {kill} of {kills}", end="", file=sys.stderr, flush=True)
        for player in everyone:  # A later crash must not have harmed an earlier game either.
            counts.update(player.audit())
    print(file=sys.stderr)
    counts["acknowledged"] = sum(len(player.acknowledged) for player in everyone)
    counts["server errors"] = server.log.count("Traceback")
    with closing(sqlite3.connect(folder / "getaway.db")) as database:
        counts["damaged"] = database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as folder:
        counts = measure(Path(folder) / "data", kills, Random())
    faults = ("lost", "doubled", "damaged", "server errors")
    print(f"{'kills':<22}{kills:>7}")
    for name in ("games", "acknowledged", "unanswered", "stored but unanswered", *faults):
        print(f"{name:<22}{counts[name]:>7}")
    sys.exit(any(counts[name] for name in faults))


if __name__ == "__main__":
    main()
