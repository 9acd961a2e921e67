"""Pairs of players who keep a table going. They are frugal, since they share the machine with the server."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random

from msgspec.json import decode, encode
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 30
FRAME = 4
ID = "100"
"""As long as the page's."""
KEEP_ALIVE = 25
"""Seconds for which a connection is reused. The server closes it after 30."""


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    """Seconds from sending a move to its arrival on the other player's socket."""
    moves: int = 0
    """A number that is pencilled in counts as one, though it is stored only with the `done` that follows it."""
    acknowledged: int = 0
    """Requests that stored moves."""
    received: int = 0
    """Bytes, with the headers of HTTP and of the sockets' frames."""
    games: int = 0
    failures: list[str] = field(default_factory=list)


def choose(legal: list[str], rng: Random) -> str:
    """At random, but like people in one respect: few dice, and numbers written. Otherwise Safehouse ends at once."""
    sensible = [move for move in legal if " write " in move or (" throw " in move and len(move.split()[2]) <= 3)]
    return rng.choice(sensible or legal)


def apply(view: dict, patch: list[list]) -> None:
    """In place. No key of a view needs escaping."""
    for op, path, *value in patch:
        parent, (*keys, last) = view, path.split("/")[1:]
        for key in keys:
            parent = parent[int(key) if isinstance(parent, list) else key]
        if last == "-":
            parent.append(value[0])
        elif op == "remove":
            del parent[int(last) if isinstance(parent, list) else last]
        else:
            parent[int(last) if isinstance(parent, list) else last] = value[0]


class Player:
    """One device, which speaks as the page does: with `patches` as today's, and without as that of release 0.1."""

    def __init__(self, port: int, address: str, tally: Tally | None = None, patches: bool = True) -> None:
        self.port, self.address, self.tally, self.patches = port, address, tally or Tally(), patches
        self.token = ""
        self.view: dict = {}
        self.sent = self.arrived = 0.0
        self._pencilled: list[str] = []
        self._previewed: dict = {}
        self._answer: asyncio.Future[dict] | None = None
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
        self.tally.received += len(head) + len(answer)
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
        self._socket = await stack.enter_async_context(connect(url, local_addr=(self.address, 0), **options))
        self.view, self._pencilled = {}, []
        await self._socket.send(json.dumps({"token": self.token} | ({"patches": True} if self.patches else {})))
        stack.callback(asyncio.create_task(self._listen(self._socket)).cancel)
        await self.until(bool)

    async def until(self, condition) -> None:
        while not condition(self.view):
            self._changed.clear()
            await self._changed.wait()

    async def move(self, table: str, rng: Random) -> tuple[list[str], int]:
        """Makes a whole decision. Gives its moves, and how many came before them."""
        while not (made := await self.step(table, rng)):
            pass
        return made

    async def step(self, table: str, rng: Random) -> tuple[list[str], int] | None:
        """Makes one move. A number is only pencilled in, and gives None."""
        view, scene = self.view, self.view["scene"]
        self.tally.moves += 1
        seat = view["acts_for"][0]
        if scene.get("phase") == "write":
            writes = [
                write for write in (self._previewed if self._pencilled else scene)["writes"] if write["seat"] == seat
            ]
            if writes:
                self._pencilled.append(rng.choice(writes)["move"])
                await self.preview(table)
                if self._previewed["phase"] == "write":
                    return None
            moves, self._pencilled = self._pencilled + ([] if writes else [f"{seat} done"]), []
        elif "hands" not in scene:
            moves = [choose(view["legal"], rng)]
        elif scene["runs"]:
            moves = [rng.choice(scene["runs"])["move"]]
        else:
            hand = scene["hands"][str(seat)]
            faces, (x, y) = rng.choice(hand), rng.choice(scene["cells"])
            for card in dict.fromkeys([hand[0][0], faces[0]]) if self.patches else ():  # The first is picked at once.
                await self._ask("pick", {"piece": card, "id": ID})
            moves = [f"{seat} lay {rng.choice(faces)} {x},{y}"]
        seen = len(self.view["moves"])
        body = {"moves": moves, "id": str(rng.getrandbits(104)), "after": seen}
        self.sent = time.perf_counter()
        await (
            self._ask("moves", body)
            if self.patches
            else self.request("POST", f"tables/{table}/moves?log_from={seen}", body)
        )
        self.tally.acknowledged += 1
        return moves, seen

    async def preview(self, table: str) -> None:
        """Of the pencilled numbers, if there are any. The page asks again whenever someone else has moved."""
        if not self._pencilled:
            return
        if self.patches:
            answer = await self._ask("preview", {"moves": self._pencilled, "id": ID})
            preview = {"scene": decode(encode(self.view["scene"]))}
            apply(preview, [operation for operation in answer["preview"] if operation[1].startswith("/scene")])
        else:
            preview = decode(await self.request("POST", f"tables/{table}/preview", {"moves": self._pencilled}))
        self._previewed = preview["scene"]

    async def _ask(self, kind: str, body: dict) -> dict:
        self._answer = asyncio.get_running_loop().create_future()
        await self._socket.send(encode({"type": kind, **body}), text=True)
        answer = await self._answer
        if "error" in answer:
            raise RuntimeError(f"{kind}: {json.dumps(answer['error'])[:200]}")
        return answer

    def hang_up(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _listen(self, socket) -> None:
        with suppress(ConnectionClosed):
            while True:
                text = await socket.recv(decode=False)
                arrived, message, known = time.perf_counter(), decode(text), len(self.view.get("moves", ()))
                self.tally.received += len(text) + FRAME
                self.view = message.get("view", self.view)
                apply(self.view, message.get("patch", ()))
                self.view["log"] = []  # Nobody reads it.
                if len(self.view["moves"]) != known:
                    self.arrived = arrived
                if message["type"] == "answer" and not self._answer.done():
                    self._answer.set_result(message)
                self._changed.set()


class Pair:
    """Two players behind one address, who start a new game whenever one ends."""

    def __init__(self, number: int, ports: list[int], tally: Tally, seed: int, patches: bool = True) -> None:
        address = f"127.1.{number // 250}.{number % 250 + 1}"
        self.players = [Player(ports[(number + seat) % len(ports)], address, tally, patches) for seat in range(2)]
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
                        await self.sit_down(self.games[number % 2], stack)
                    self.seated.set()
                    if not await self._play(interval, first=number == 0):
                        return
                self.table = None
                self.tally.games += 1
        except (OSError, RuntimeError, EOFError, AssertionError, ConnectionClosed) as error:
            self.tally.failures.append(f"{type(self).__name__}: {error!r}")
            self.seated.set()
        finally:
            for player in self.players:
                player.hang_up()

    async def sit_down(self, game: str, stack: AsyncExitStack) -> None:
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
                await self.move()
        return True

    async def move(self) -> None:
        mover, other = sorted(self.players, key=lambda player: (not player.view["acts_for"], self.rng.random()))
        if made := await mover.step(self.table, self.rng):
            moves, seen = made
            for player in (other, mover):
                await player.until(lambda view: len(view["moves"]) > seen)
            arrived = other.view["moves"][seen : seen + len(moves)]
            assert arrived == moves, f"{moves} arrived as {arrived}"
            self.tally.latencies.append(other.arrived - mover.sent)
            if other.view["acts_for"]:
                await other.preview(self.table)


class AgainstExpert(Pair):
    """One player, who leaves the expert no rest."""

    async def sit_down(self, game: str, stack: AsyncExitStack) -> None:
        player = self.players[0]
        self.table = await player.enter("tables", {"game": game, "seats": ["human", "expert"], "pace": 1})
        await player.follow(self.table, stack)

    async def move(self) -> None:
        player = self.players[0]
        await player.until(lambda view: view["acts_for"] or view["over"])
        if player.view["acts_for"]:
            try:
                _, seen = await player.move(self.table, self.rng)
            except RuntimeError as error:
                if '"stale"' in str(error) or '"game_over"' in str(error):  # The expert has moved meanwhile.
                    return
                raise
            await player.until(lambda view: len(view["moves"]) > seen)
