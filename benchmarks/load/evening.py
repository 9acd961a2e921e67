"""How long a round takes to start for an evening of 200, against one of eight on the same server.

python -m benchmarks.load.evening [--people 200] [--rounds 7] [--postgres PROCESSES]
"""

import argparse
import asyncio
import gc
import json
import statistics
import sys
import time
from contextlib import AsyncExitStack, ExitStack
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load.players import Player
from benchmarks.load.site import Site
from benchmarks.reporting import say
from getaway.registry import find_game

FEW = 8
TARGET = 10
CALM_SECONDS = 1.0
PLAYING = b'"stage":"playing"'

# Bots must finish 100 games between two starts, so these sets end at once. A table is stored and dealt as any other.
_SAFEHOUSE, _JAILBREAK = (find_game(game).standard_set().to_data() for game in ("safehouse", "jailbreak"))
SETS = {"safehouse": _SAFEHOUSE | {"pursuer": 14}, "jailbreak": _JAILBREAK | {"cards": {"14-26-35": 2}}}


class Start(NamedTuple):
    """Seconds from the organiser's request."""

    answered: float
    told: float
    """The last person's socket has said where they sit."""
    seated: float
    """The last person has opened their table's socket, and has its view."""


class Person(Player):
    """A member with the club's page open, on a phone with an address of its own."""

    member = ""

    async def open_socket(self, path: str, stack: AsyncExitStack) -> ClientConnection:
        options = {"proxy": None, "ping_interval": None, "open_timeout": 60, "max_size": None, "max_queue": None}
        url = f"ws://127.0.0.1:{self.port}/api/{path}/socket"
        socket = await stack.enter_async_context(connect(url, local_addr=(self.address, 0), **options))
        await socket.send(json.dumps({"token": self.token}))
        return socket

    async def ask(self, method: str, path: str, body: object = None) -> dict:
        return json.loads(await self.request(method, path, body))


class Evening:
    def __init__(self, people: int, ports: list[int], network: int) -> None:
        self.organiser, *self.people = [
            Person(ports[number % len(ports)], f"127.{network}.{number // 250}.{number % 250 + 1}")
            for number in range(people + 1)
        ]
        self.club = self.path = ""

    async def gather(self) -> None:
        self.club = "clubs/" + await self.organiser.enter("clubs", {"name": "Club", "player": "Organiser"})
        invitation = (await self.organiser.ask("GET", self.club))["club"]["invitation"]
        for number, person in enumerate(self.people):
            await person.enter("clubs/join", {"invitation": invitation, "player": f"Member {number}"})
        members = (await self.organiser.ask("GET", self.club))["club"]["members"]
        for person, member in zip(self.people, members[1:], strict=True):
            person.member = member["id"]

    async def open(self, game: str, rounds: int) -> None:
        plan = {"game": game, "rounds": rounds, "set": SETS[game]}
        self.path = (
            f"{self.club}/evenings/{(await self.organiser.ask('POST', f'{self.club}/evenings', plan))['number']}"
        )

    async def play(self, number: int) -> Start:
        async with AsyncExitStack() as stack:
            sockets = [await person.open_socket(self.club, stack) for person in self.people]
            telling = asyncio.gather(*map(_told, sockets))
            while len((await self.organiser.ask("GET", self.path))["coming"]) < len(self.people):
                await asyncio.sleep(0.1)
            await asyncio.sleep(CALM_SECONDS)

            began = time.perf_counter()
            answer = await self.organiser.request("POST", f"{self.path}/rounds/{number}/start")
            answered = time.perf_counter()
            told = max(await telling)
            tables = {member: table["id"] for table in json.loads(answer)["tables"] for member in table["seats"]}
            await asyncio.gather(*(_sit(person, tables[person.member], stack) for person in self.people))
            start = Start(answered - began, told - began, time.perf_counter() - began)
        await self.organiser.request("POST", f"{self.path}/rounds/{number}/end")
        while (await self.organiser.ask("GET", self.path))["stage"] == "playing":
            await asyncio.sleep(0.5)
        return start


async def _told(socket: ClientConnection) -> float:
    """When the round's board arrived. It is not parsed, since real phones do that on processors of their own."""
    while PLAYING not in await socket.recv(decode=False):
        pass
    return time.perf_counter()


async def _sit(person: Person, table: str, stack: AsyncExitStack) -> None:
    socket = await person.open_socket(f"tables/{table}", stack)
    assert json.loads(await socket.recv())["view"]["you"]


async def compare(ports: list[int], people: int, rounds: int) -> bool:
    """The two evenings take turns, so that whatever else the machine does strikes both."""
    evenings, met = [Evening(FEW, ports, 2), Evening(people, ports, 3)], True
    for evening in evenings:
        await evening.gather()
    for game in SETS:
        for evening in evenings:
            await evening.open(game, rounds)
        starts = []
        for number in range(1, rounds + 1):
            gc.collect()
            starts.append([await evening.play(number) for evening in evenings])
        for figure, label in zip(Start._fields, ("answered", "everyone told", "everyone at their table"), strict=True):
            few, many = (sorted(1000 * getattr(start, figure) for start in own) for own in zip(*starts, strict=True))
            times = statistics.median(many) / statistics.median(few)
            label = f"{game}, {label}: {FEW} in {_spread(few)}, {people} in {_spread(many)}"
            met &= say(label, f"{times:.1f} x", times <= TARGET if figure == "told" else None)
    return met


def _spread(milliseconds: list[float]) -> str:
    return f"{statistics.median(milliseconds):.0f} ms ({milliseconds[0]:.0f} to {milliseconds[-1]:.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=7, help="of each game; the figures are their medians")
    parser.add_argument("--postgres", type=int, default=0, metavar="PROCESSES", help="in place of SQLite")
    options = parser.parse_args()
    gc.disable()  # A pause of the players' own would count against the server.
    with ExitStack() as stack:
        met = asyncio.run(compare(Site(stack, options.postgres).start(), options.people, options.rounds))
    sys.exit(not met)


if __name__ == "__main__":
    main()
