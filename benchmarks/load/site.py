"""Servers on a new database, and pairs who come to them and go."""

import asyncio
import os
import resource
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from benchmarks.load.players import Pair, Tally
from getaway.tables.storage import places
from tests.postgres import Cluster, free_port
from tests.server import Server

INTERVAL = 5.0
ALONE_INTERVAL = 0.05
"""Quicker, to give enough moves for a 99th percentile."""
ARRIVALS_A_SECOND = 80


class Site:
    """A new database, and servers on it once they are started."""

    def __init__(self, stack: ExitStack, processes: int, checkout: Path | None = None) -> None:
        self._stack, folder = stack, Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="getaway-load-")))
        self.checkout = checkout
        self.patches = checkout is None or (checkout / "src/getaway/tables/domain/patches.py").exists()
        """Whether its page asks for them."""
        url = stack.enter_context(Cluster(durable=True)).new_database() if processes else None
        env = checkout and os.environ | {"PYTHONPATH": str(checkout.resolve() / "src")}
        self.servers = [
            Server(folder / str(number), database=url, limited=True, env=env) for number in range(processes or 1)
        ]
        self.place: places.Place = url or self.servers[0].data
        self.servers[0].data.mkdir()
        for server in self.servers:
            server.port = free_port()

    def pairs(self, count: int, tally: Tally, seed: int) -> list[Pair]:
        ports = [server.port for server in self.servers]
        return [Pair(number, ports, tally, seed, self.patches) for number in range(count)]

    def start(self) -> list[int]:
        return [self._stack.enter_context(server).port for server in self.servers]

    def megabytes(self) -> float:
        """Resident, with the bots' processes, and with shared pages counted in each."""
        pids = [str(server.process.pid) for server in self.servers]
        pids += [child for pid in pids for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
        pages = 0
        for pid in pids:
            with suppress(OSError):
                pages += int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        return pages * resource.getpagesize() / 1e6

    def cpu_seconds(self) -> float:
        """Of the servers, without their bots."""
        fields = [Path(f"/proc/{server.process.pid}/stat").read_text().split() for server in self.servers]
        return sum(int(field[13]) + int(field[14]) for field in fields) / os.sysconf("SC_CLK_TCK")


async def seat(pairs: list[Pair], interval: float) -> list[asyncio.Task]:
    tasks = []
    for pair in pairs:
        tasks.append(asyncio.create_task(pair.run(interval)))
        await asyncio.sleep(1 / ARRIVALS_A_SECOND)
    for pair in pairs:
        await pair.seated.wait()
    return tasks


async def dismiss(pairs: list[Pair], tasks: list[asyncio.Task]) -> None:
    for pair in pairs:
        pair.stopping = True
    await asyncio.gather(*tasks)
