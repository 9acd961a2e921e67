"""What round 60 of a match costs beside round 1: a move, stepping to one, and opening the table after a restart.

python -m benchmarks.load.long_match [--tables 40]
"""

import argparse
import asyncio
import statistics
import time
from contextlib import AsyncExitStack, ExitStack, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import delete

from benchmarks.load import stock
from benchmarks.load.players import Pair, Tally
from benchmarks.load.site import Site
from getaway.core.protocol import GameSet
from getaway.registry import find_game
from getaway.tables.domain.model import Table, rewound
from getaway.tables.domain.settings import MAX_ROUNDS, Settings
from getaway.tables.storage import places, schema
from getaway.tables.storage.store import Store
from tests.large_sets import large_set

MOVES = 24
PARTS = 3


def match(game_set: GameSet) -> list[Table]:
    """At the start of each round, and at its end."""
    options = {"settings": Settings(rounds=MAX_ROUNDS), "set_data": game_set.to_data()}
    stages = {}
    for table in stock.playing("jailbreak", "1", "2", Random(0), **options):
        stages.setdefault(table.position.seating.round, table)
    return [*stages.values(), table]


async def moves(sites: dict[int, Site], stages: list[Table], tables: int) -> None:
    """Two servers take turns, and each table plays the first moves of its round."""
    tallies, crowds, found = {number: Tally() for number in sites}, {}, {number: [] for number in sites}
    async with AsyncExitStack() as stack:
        for number, site in sites.items():
            crowds[number] = site.pairs(tables, tallies[number], 1)
            stock.seat_pairs(site.place, crowds[number], [stages[number - 1]])
            site.start()
        for pair in (pair for crowd in crowds.values() for pair in crowd):
            await pair.sit_down("jailbreak", stack)
        for part in range(PARTS + 1):
            before = {n: (site.cpu_seconds(), tallies[n].received, tallies[n].moves) for n, site in sites.items()}
            for _ in range(MOVES // PARTS if part else 2):  # The first warms up.
                for crowd in crowds.values():
                    await asyncio.gather(*map(Pair.move, (pair for pair in crowd if not pair.players[0].view["over"])))
            for number, (cpu, received, made) in before.items() if part else ():
                made = tallies[number].moves - made
                cpu, received = sites[number].cpu_seconds() - cpu, tallies[number].received - received
                found[number].append((1000 * cpu / made, received / made))
    for column, unit in enumerate(("ms of the processor", "bytes")):
        first, last = ([part[column] for part in found[number]] for number in sites)
        ratios = [late / early for early, late in zip(first, last, strict=True)]
        early, late = statistics.fmean(first), statistics.fmean(last)
        print(f"a move, {unit}: {early:,.2f} in round 1, {late:,.2f} in round {MAX_ROUNDS}:", end=" ")
        print(f"{late / early:.2f} times ({min(ratios):.2f} to {max(ratios):.2f})")


def milliseconds(function, *arguments: object) -> float:
    began = time.thread_time()
    function(*arguments)
    return 1000 * (time.thread_time() - began)


def opening(name: str, table: Table) -> None:
    """In this process, by its processor time."""
    with TemporaryDirectory() as folder, closing(places.open_database(Path(folder))) as database:
        store = Store(database)
        store.add(table)
        whole = [milliseconds(store.load, table.id) for _ in range(3)]
        with database.writing() as connection:
            connection.execute(delete(schema.checkpoints))
        steps, loading = [milliseconds(store.begin_loading, table.id)], store.begin_loading(table.id)
        while not loading.done:
            steps.append(milliseconds(loading.step))
    back = [milliseconds(rewound, table, at) for at in Random(0).sample(range(len(table.log)), 50)]
    print(f"{name}, {len(table.log):,} moves:")
    print(f"  opening {statistics.median(whole):.0f} ms ({min(whole):.0f} to {max(whole):.0f});")
    print(f"  without checkpoints {sum(steps):.0f} ms, in steps of at most {max(steps):.0f} ms;")
    print(f"  stepping to a move {statistics.median(back):.1f} ms (at most {max(back):.1f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=40)
    tables, stages = parser.parse_args().tables, match(find_game("jailbreak").standard_set())
    with ExitStack() as stack:
        asyncio.run(moves({number: Site(stack, 0) for number in (1, MAX_ROUNDS)}, stages, tables))
    opening("the standard set", stages[-1])
    opening("the largest town", match(large_set("jailbreak"))[-1])


if __name__ == "__main__":
    main()
