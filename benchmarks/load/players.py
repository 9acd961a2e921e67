"""Pairs of players who keep a table going. They are frugal, since they share the machine with the server."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random

from pydantic_core import from_json
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 30
KEEP_ALIVE = 25
"""Seconds for which a connection is reused. The server closes it after 30."""


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    """Seconds from sending a move to its arrival on the other player's socket."""
    acknowledged: int = 0
    games: int = 0
    failures: list[str] = field(default_factory=list)


def choose(legal: list[str], rng: Random) -> str:
    """At random, but like people in one respect: few dice, and numbers written. Otherwise Safehouse ends at once."""
    sensible = [move for move in legal if " write " in move or (" throw " in move and len(move.split()[2]) <= 3)]
    return rng.choice(sensible or legal)


class Player:
    """One device, with a connection for requests and a socket."""

    def __init__(self, port: int, address: str) -> None:
        self.port, self.address = port, address
        self.token = ""
        self.view: dict = {}
        self.arrived = 0.0
        self._changed = asyncio.Event()
        self._streams = None
        self._used = 0.0

    async def request(self, method: str, path: str, body: object = None) -> bytes:
        if self._streams is None or time.monotonic() - self._used > KEEP_ALIVE:
            self.hang_up()
            self._streams = await asyncio.open_connection("127.0.0.1", self.port, local_addr=(self.address, 0))
        reader, writer = self._streams
        content = json.dumps(body) if body is not None else ""
        writer.write(
            f"{method} /api/{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self.token or 'none'}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
        self._used = time.monotonic()
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{method} {path}: {answer[:200].decode()}")
        return answer

    async def enter(self, path: str, body: object) -> str:
        access = json.loads(await self.request("POST", path, body))
        self.token = access["token"]
        return access["id"]

    async def follow(self, table: str, stack: AsyncExitStack) -> None:
        url = f"ws://127.0.0.1:{self.port}/api/tables/{table}/socket"
        options = {"proxy": None, "ping_interval": None, "open_timeout": PATIENCE, "max_size": None}
        socket = await stack.enter_async_context(connect(url, local_addr=(self.address, 0), **options))
        self.view = {}
        await socket.send(json.dumps({"token": self.token}))
        stack.callback(asyncio.create_task(self._listen(socket)).cancel)
        await self.until(bool)

    async def until(self, condition) -> None:
        while not condition(self.view):
            self._changed.clear()
            await self._changed.wait()

    async def move(self, table: str, rng: Random) -> tuple[str, int]:
        seen, move = self.view["moves"], choose(self.view["legal"], rng)
        body = {"move": move, "id": str(rng.getrandbits(64)), "after": len(seen)}
        await self.request("POST", f"tables/{table}/moves?log_from={len(seen)}", body)
        return move, len(seen)

    def hang_up(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _listen(self, socket) -> None:
        with suppress(ConnectionClosed):
            while True:
                text = await socket.recv(decode=False)
                arrived, view = time.perf_counter(), from_json(text)["view"]
                if len(view["moves"]) != len(self.view.get("moves", ())):
                    self.arrived = arrived
                self.view = {key: view[key] for key in ("moves", "legal", "over", "to_move", "warming_up")}
                self._changed.set()


class Pair:
    """Two players behind one address, who start a new game whenever one ends."""

    def __init__(self, number: int, ports: list[int], tally: Tally, seed: int) -> None:
        address = f"127.1.{number // 250}.{number % 250 + 1}"
        self.players = [Player(ports[(number + seat) % len(ports)], address) for seat in range(2)]
        self.games = ["safehouse", "jailbreak"][:: 1 if number % 2 else -1]
        self.tally, self.rng = tally, Random(f"{seed} {number}")
        self.table: str | None = None
        self.seated = asyncio.Event()
        self.stopping = False

    async def run(self, interval: float) -> None:
        try:
            for number in count():
                async with AsyncExitStack() as stack:
                    async with asyncio.timeout(PATIENCE):
                        await self._sit_down(self.games[number % 2], stack)
                    self.seated.set()
                    if not await self._play(interval, first=number == 0):
                        return
                self.table = None
                self.tally.games += 1
        except (OSError, RuntimeError, EOFError, AssertionError) as error:
            self.tally.failures.append(f"{type(self).__name__}: {error!r}")
            self.seated.set()
        finally:
            for player in self.players:
                player.hang_up()

    async def _sit_down(self, game: str, stack: AsyncExitStack) -> None:
        host, guest = self.players
        if self.table is None:
            self.table = await host.enter("tables", {"game": game, "seats": ["human", "open"]})
            await guest.enter(f"tables/{self.table}/join", {"name": "Guest"})
            await host.request("POST", f"tables/{self.table}/start")
        for player in self.players:
            await player.follow(self.table, stack)

    async def _play(self, interval: float, first: bool) -> bool:
        """Until the game is over, or else until it is told to stop."""
        due = time.monotonic() + (self.rng.random() if first else 1) * interval
        while not self.players[0].view["over"]:
            await asyncio.sleep(due - time.monotonic())
            due += interval
            if self.stopping:
                return False
            async with asyncio.timeout(PATIENCE):
                await self._move()
        return True

    async def _move(self) -> None:
        mover, other = sorted(self.players, key=lambda player: (not player.view["legal"], self.rng.random()))
        sent = time.perf_counter()
        move, seen = await mover.move(self.table, self.rng)
        self.tally.acknowledged += 1
        for player in (other, mover):
            await player.until(lambda view: len(view["moves"]) > seen)
        assert other.view["moves"][seen] == move, f"{move} arrived as {other.view['moves'][seen]}"
        self.tally.latencies.append(other.arrived - sent)


class AgainstExpert(Pair):
    """One player, who leaves the expert no rest."""

    async def _sit_down(self, game: str, stack: AsyncExitStack) -> None:
        player = self.players[0]
        self.table = await player.enter("tables", {"game": game, "seats": ["human", "expert"], "pace": 1})
        await player.follow(self.table, stack)

    async def _move(self) -> None:
        player = self.players[0]
        await player.until(lambda view: view["legal"] or view["over"])
        if player.view["legal"]:
            try:
                _, seen = await player.move(self.table, self.rng)
            except RuntimeError as error:
                if '"stale"' in str(error):  # The expert has moved meanwhile.
                    return
                raise
            self.tally.acknowledged += 1
            await player.until(lambda view: len(view["moves"]) > seen)
