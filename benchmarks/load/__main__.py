"""What a move costs a server, and how many tables it carries. With `--against`, another commit's server too.

python -m benchmarks.load cost|capacity [--against CHECKOUT] [--tables N ...] [--postgres PROCESSES]
python -m benchmarks.load past
"""

import argparse
import asyncio
import gc
import resource
import statistics
import time
from contextlib import ExitStack
from pathlib import Path

import uvloop

from benchmarks.load import stock
from benchmarks.load.players import AgainstExpert, Pair, Player, Tally
from benchmarks.load.site import ALONE_INTERVAL, INTERVAL, Site, dismiss, seat
from getaway.tables.domain import tokens

SETTLING = 6
PARTS = 3
TARGET = 10
"""Times the 99th percentile of one table."""
STEPS = [500, 750, 1000, 1250, 1500, 2250]
EXPERT_TABLES = 10
PASTS = (2000, 20_000)


def worst(latencies: list[float]) -> float:
    return statistics.quantiles(latencies, n=100, method="inclusive")[98]


def spread(figures: list[float], form: str) -> str:
    return f"({min(figures):{form}} to {max(figures):{form}})"


async def watch(site: Site, tally: Tally, seconds: float) -> list[tuple[list[float], int, float, int]]:
    """For each part of this time: the latencies, the moves, the servers' processor seconds, and the bytes."""
    parts = []
    for _ in range(PARTS):
        first, moves, cpu, received = len(tally.latencies), tally.moves, site.cpu_seconds(), tally.received
        await asyncio.sleep(seconds / PARTS)
        parts.append(
            (tally.latencies[first:], tally.moves - moves, site.cpu_seconds() - cpu, tally.received - received)
        )
    return parts


async def step(name: str, site: Site, tally: Tally, seconds: float, baseline: float | None = None) -> float:
    """Prints a row for this stretch of time, and gives its 99th percentile. The spread is that of its parts."""
    own = time.process_time()
    parts, moves, cpu, _ = zip(*await watch(site, tally, seconds), strict=True)
    latencies = [latency for part in parts for latency in part]
    slow = worst(latencies)
    print(
        f"{name:<27} {sum(moves) / seconds:>4.0f} moves/s  median {1000 * statistics.median(latencies):5.1f} ms  "
        f"99th {1000 * slow:6.1f} ms {spread([1000 * worst(part) for part in parts], '.0f')} = "
        f"{slow / (baseline or slow):4.1f} x  {site.megabytes():.0f} MB  "
        f"cores: server {sum(cpu) / seconds:.2f}, players {(time.process_time() - own) / seconds:.2f}",
        flush=True,
    )
    return slow


async def capacity(site: Site, steps: list[int], options: argparse.Namespace) -> int:
    """Gives the most tables that held the target. It stops after two misses in a row, since one may be a stall."""
    tally = Tally()
    alone, *pairs = everyone = site.pairs(max(steps) + 1, tally, options.seed)
    stored = stock.seat_pairs_of(site.checkout, site.place, everyone, options.seed)
    ports = site.start()

    tasks = await seat([alone], ALONE_INTERVAL)
    await asyncio.sleep(3)
    baseline = await step("1 table", site, tally, options.seconds)
    await dismiss([alone], tasks)

    gc.disable()  # A pause of the players' own would count against the server.
    tasks, held, misses = [], 0, 0
    for tables in sorted(steps):
        tasks += await seat(pairs[len(tasks) : tables], INTERVAL)
        await asyncio.sleep(SETTLING)
        times = await step(f"{tables:,} tables", site, tally, options.seconds, baseline) / baseline
        misses = misses + 1 if times > TARGET else 0
        held = held if misses or tally.failures else tables
        if misses == 2 or tally.failures:
            break
        if tables == options.experts_at and not site.checkout:
            experts = [AgainstExpert(len(everyone) + n, ports, tally, options.seed) for n in range(EXPERT_TABLES)]
            against = await seat(experts, 1)
            async with asyncio.timeout(180):
                for table in experts:
                    await table.players[0].until(lambda view: view and not view["warming_up"])
            await step(f"  and {len(experts)} against the expert", site, tally, options.seconds, baseline)
            await dismiss(experts, against)
    await dismiss(pairs, tasks)
    gc.enable()

    for server in site.servers:
        server.stop()
        print("".join(line for line in server.log.splitlines(True) if " WARNING " in line or " ERROR " in line), end="")
    lost = tally.acknowledged - (stock.requests_stored(site.place) - stored)
    print(f"{tally.acknowledged:,} requests acknowledged, {tally.games:,} games finished, {lost} lost or doubled")
    print(f"{len(tally.failures)} tables failed", *tally.failures[:3], sep="\n  ")
    print(f"It holds {TARGET} times one table's 99th percentile with {held:,} tables.\n", flush=True)
    return held


async def cost(sites: dict[str, Site], tables: int, options: argparse.Namespace) -> None:
    """The servers play the same number of tables at the same time, so that whatever else runs strikes them alike."""
    tallies = {name: Tally() for name in sites}
    crowds = [site.pairs(tables, tallies[name], options.seed) for name, site in sites.items()]
    for site, crowd in zip(sites.values(), crowds, strict=True):
        stock.seat_pairs_of(site.checkout, site.place, crowd, options.seed)
        site.start()
    pairs = [pair for group in zip(*crowds, strict=True) for pair in group]
    tasks = await seat(pairs, INTERVAL)
    await asyncio.sleep(SETTLING)
    found = await asyncio.gather(*(watch(site, tallies[name], options.seconds) for name, site in sites.items()))
    await dismiss(pairs, tasks)
    for column, unit, scale, form in ((2, "ms of the processor", 1000, ".2f"), (3, "bytes", 1, ",.0f")):
        means = [scale * sum(part[column] for part in parts) / sum(part[1] for part in parts) for parts in found]
        each = [[scale * part[column] / part[1] for part in parts] for parts in found]
        for name, mean, figures in zip(sites, means, each, strict=True):
            print(f"{name}: {mean:{form}} {spread(figures, form)} {unit} a move")
        if len(sites) == 2:
            ratios = [this / other for this, other in zip(*each, strict=True)]
            print(f"  {means[0] / means[1]:.0%} {spread(ratios, '.0%')}")
    for name, tally in tallies.items():
        print(f"{name}: {tally.moves:,} moves, {len(tally.failures)} tables failed", *tally.failures[:3], sep="\n  ")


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["cost", "capacity", "past"])
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    parser.add_argument("--tables", type=int, nargs="+", help="for capacity, the load rises in these steps")
    parser.add_argument(
        "--experts-at", type=int, metavar="TABLES", help="after this step, add games against the expert"
    )
    parser.add_argument("--seconds", type=float, default=24, help="for each step")
    parser.add_argument("--postgres", type=int, default=0, metavar="PROCESSES", help="in place of SQLite")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 100_000) if most > 0 else 100_000, most))
    checkouts = {"this": None} | ({"other": options.against} if options.against else {})
    if options.what == "capacity":
        held = []
        for name, checkout in checkouts.items():
            print(f"{name}:", flush=True)
            with ExitStack() as stack:
                held.append(
                    uvloop.run(capacity(Site(stack, options.postgres, checkout), options.tables or STEPS, options))
                )
        if held[1:] and held[1]:
            print(f"This holds {held[0] / held[1]:.1f} times as many tables as the other.")
        return
    with ExitStack() as stack:
        if options.what == "cost":
            sites = {name: Site(stack, options.postgres, checkout) for name, checkout in checkouts.items()}
            uvloop.run(cost(sites, max(options.tables or [300]), options))
        else:
            uvloop.run(with_a_past([Site(stack, options.postgres) for _ in PASTS], options.seed))


if __name__ == "__main__":
    main()
