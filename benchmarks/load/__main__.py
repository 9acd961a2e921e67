"""How a server holds up with many tables, for a long time, beside the expert, and with a long past.

python -m benchmarks.load [--tables 500 750 1000] [--seconds 600] [--postgres PROCESSES] [--only load|past]
python -m benchmarks.load --against CHECKOUT --tables 100 --seconds 60
"""

import argparse
import asyncio
import gc
import os
import resource
import statistics
import tempfile
import time
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from benchmarks.load import stock
from benchmarks.load.players import AgainstExpert, Pair, Player, Tally
from getaway.tables.domain import tokens
from getaway.tables.storage import places
from tests.postgres import Cluster, free_port
from tests.server import Server

INTERVAL = 5.0
ALONE_INTERVAL = 0.05
"""Quicker, to give enough moves for a 99th percentile."""
ARRIVALS_A_SECOND = 25
SETTLING = 25
STEP_SECONDS = 45
EXPERT_TABLES = 10
PASTS = (2000, 20_000)


class Site:
    """A new database, and servers on it once they are started."""

    def __init__(self, stack: ExitStack, processes: int, checkout: Path | None = None) -> None:
        self._stack, folder = stack, Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="getaway-load-")))
        url = stack.enter_context(Cluster(durable=True)).new_database() if processes else None
        env = checkout and os.environ | {"PYTHONPATH": str(checkout.resolve() / "src")}
        self.servers = [
            Server(folder / str(number), database=url, limited=True, env=env) for number in range(processes or 1)
        ]
        self.place: places.Place = url or self.servers[0].data
        self.servers[0].data.mkdir()
        for server in self.servers:
            server.port = free_port()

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
        fields = [Path(f"/proc/{server.process.pid}/stat").read_text().split() for server in self.servers]
        return sum(int(field[13]) + int(field[14]) for field in fields) / os.sysconf("SC_CLK_TCK")


async def watch(name: str, site: Site, tally: Tally, seconds: float, baseline: float | None = None) -> float:
    """Prints a row for this stretch of time, and gives its 99th percentile."""
    first, cpu, memory = len(tally.latencies), site.cpu_seconds(), [site.megabytes()]
    for _ in range(10):
        await asyncio.sleep(seconds / 10)
        memory.append(site.megabytes())
    moves = tally.latencies[first:]
    percentiles = statistics.quantiles(moves, n=100)
    median, worst = percentiles[49], percentiles[98]
    print(
        f"{name:<28} {len(moves):>7,} moves {len(moves) / seconds:>5.0f}/s  median {1000 * median:5.1f} ms  "
        f"99th {1000 * worst:6.1f} ms = {worst / (baseline or worst):4.1f} x  "
        f"{1000 * (site.cpu_seconds() - cpu) / len(moves):.1f} ms CPU a move\n"
        f"{'':<28} MB: {' '.join(f'{size:.0f}' for size in memory)}",
        flush=True,
    )
    return worst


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


async def under_load(site: Site, options: argparse.Namespace) -> None:
    tally, ports = Tally(), [server.port for server in site.servers]
    numbers = count()
    alone, *pairs = [Pair(next(numbers), ports, tally, options.seed) for _ in range(max(options.tables) + 1)]
    stock.seat_pairs(site.place, pairs)
    stored = stock.requests_stored(site.place)
    site.start()

    tasks = await seat([alone], ALONE_INTERVAL)
    await asyncio.sleep(5)
    baseline = await watch("1 table", site, tally, min(options.seconds, STEP_SECONDS))
    await dismiss([alone], tasks)

    gc.disable()  # A pause of the players' own would count against the server.
    tasks = []
    for tables in sorted(options.tables):
        tasks += await seat(pairs[len(tasks) : tables], INTERVAL)
        await asyncio.sleep(SETTLING)
        seconds = options.seconds if tables == len(pairs) else STEP_SECONDS
        await watch(f"{tables:,} tables", site, tally, seconds, baseline)
        experts = [AgainstExpert(next(numbers), ports, tally, options.seed) for _ in range(EXPERT_TABLES)]
        against = await seat(experts, 1)
        async with asyncio.timeout(180):
            for table in experts:
                await table.players[0].until(lambda view: view and not view["warming_up"])
        await watch(f"  and {len(experts)} against the expert", site, tally, STEP_SECONDS, baseline)
        await dismiss(experts, against)
    await dismiss(pairs, tasks)
    gc.enable()

    for server in site.servers:
        server.stop()
        print("".join(line for line in server.log.splitlines(True) if " WARNING " in line or " ERROR " in line), end="")
    lost = tally.acknowledged - (stock.requests_stored(site.place) - stored)
    print(f"{tally.acknowledged:,} moves acknowledged, {tally.games:,} games finished, {lost} moves lost or doubled")
    print(f"{len(tally.failures)} tables failed", *tally.failures[:3], sep="\n  ")


async def with_a_past(sites: list[Site], seed: int) -> None:
    """The servers take turns, so that whatever else the machine does strikes both."""
    token, tallies, readers, lists = tokens.new_token(), [Tally() for _ in sites], [], [[] for _ in sites]
    pairs = []
    for site, games, tally in zip(sites, PASTS, tallies, strict=True):
        stock.store_past(site.place, games, token)
        ports = site.start()
        pairs.append(Pair(0, ports, tally, seed))
        readers.append(Player(ports[0], "127.0.0.1"))
        readers[-1].token = token
    tasks = await seat(pairs, ALONE_INTERVAL)
    await asyncio.sleep(40)
    await dismiss(pairs, tasks)
    for _ in range(300):
        for reader, times in zip(readers, lists, strict=True):
            began = time.perf_counter()
            await reader.request("GET", "tables")
            times.append(time.perf_counter() - began)
    for games, tally, times in zip(PASTS, tallies, lists, strict=True):
        move, listing = (1000 * statistics.median(seconds) for seconds in (tally.latencies, times))
        print(
            f"{games:>7,} stored games: a move {move:.2f} ms, my 50 games {listing:.2f} ms (medians)", *tally.failures
        )


async def side_by_side(sites: dict[str, Site], options: argparse.Namespace) -> None:
    """The servers play the same number of tables at the same time, so that whatever else runs strikes them alike."""
    tallies = {name: Tally() for name in sites}
    ports = {name: site.start() for name, site in sites.items()}
    pairs = [
        Pair(number, ports[name], tallies[name], options.seed)
        for number in range(max(options.tables))
        for name in sites
    ]
    tasks = await seat(pairs, INTERVAL)
    await asyncio.sleep(SETTLING)
    await asyncio.gather(*(watch(name, site, tallies[name], options.seconds) for name, site in sites.items()))
    await dismiss(pairs, tasks)
    for name, tally in tallies.items():
        print(f"{name}: {len(tally.failures)} tables failed", *tally.failures[:3], sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[500, 750, 1000], help="the load rises in these steps")
    parser.add_argument("--seconds", type=float, default=600, help="for the last step")
    parser.add_argument("--postgres", type=int, default=0, metavar="PROCESSES", help="in place of SQLite")
    parser.add_argument("--only", choices=["load", "past"])
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="only compare with another commit's server")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 100_000) if most > 0 else 100_000, most))
    if options.against:
        with ExitStack() as stack:
            sites = {"this": Site(stack, options.postgres), "other": Site(stack, options.postgres, options.against)}
            asyncio.run(side_by_side(sites, options))
        return
    if options.only != "past":
        with ExitStack() as stack:
            asyncio.run(under_load(Site(stack, options.postgres), options))
    if options.only != "load":
        with ExitStack() as stack:
            asyncio.run(with_a_past([Site(stack, options.postgres) for _ in PASTS], options.seed))


if __name__ == "__main__":
    main()
