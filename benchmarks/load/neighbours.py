"""An ordinary table's move, expert's reply and review: alone, and beside tables that take all that they can get.

Beside it, experts play each other without a pause at two tables of each large set, with a page open on each. A game of
each large set and a match of 60 rounds are under review.

python -m benchmarks.load.neighbours [--seconds 6] [--postgres 1]
"""

import argparse
import asyncio
import json
import time
from contextlib import AsyncExitStack, ExitStack
from random import Random
from statistics import fmean, median

import getaway
from benchmarks.load.players import Pair, Player, Tally
from benchmarks.load.site import ALONE_INTERVAL, Site, dismiss, seat
from getaway.registry import GAMES
from getaway.tables.domain.settings import MAX_ROUNDS
from tests.large_sets import large_set

LARGE_TABLES = 2
THINKING = 0.3
"""Seconds that the ordinary table's person takes before the expert has to reply."""
POLL = 0.6
"""As the page does."""
SETTLING = 15


def record(game: str, bot: str, **options: object) -> dict:
    played, rng, level = getaway.new(game, 2, seed=1, **options), Random(0), getaway.bot(game, bot)
    while not played.over:
        played.play(level.choose(played.view(played.to_move[0]), rng))
    return json.loads(played.dumps())


async def moves(port: int, seconds: float) -> list[float]:
    tally = Tally()
    pairs = [Pair(0, [port], tally, seed=1)]
    tasks = await seat(pairs, ALONE_INTERVAL)
    await asyncio.sleep(seconds)
    await dismiss(pairs, tasks)
    assert not tally.failures, tally.failures
    return tally.latencies


async def replies(port: int, game: str, seconds: float) -> list[float]:
    """From a person's move until the expert has made all of its own."""
    player, rng, times, end = Player(port, "127.0.0.2"), Random(0), [], time.monotonic() + seconds

    def is_my_turn(view: dict) -> bool:
        return view["over"] or bool(view["acts_for"] and view["acts_for"] == view["to_move"])

    while time.monotonic() < end or not times:
        async with AsyncExitStack() as stack:
            table = await player.enter("tables", {"game": game, "seats": ["human", "expert"]})
            await player.follow(table, stack)
            await player.until(lambda view: not view["warming_up"] and is_my_turn(view))
            while not player.view["over"] and (time.monotonic() < end or not times):
                _, seen = await player.move(table, rng)
                await player.until(lambda view, seen=seen: len(view["moves"]) > seen and is_my_turn(view))
                if any(move.startswith("2 ") for move in player.view["moves"][seen + 1 :]):
                    times.append(player.arrived - player.sent)
                    await asyncio.sleep(THINKING)
            await player.request("DELETE", f"tables/{table}/membership")
    return times


async def review(port: int, game: dict, poll: float) -> float:
    """Seconds from asking for it until it is done."""
    player, steps = Player(port, "127.0.0.3"), 0
    table, began = await player.enter("records", game), time.perf_counter()
    while not (found := json.loads(await player.request("POST", f"tables/{table}/review?steps_from={steps}")))["done"]:
        steps += len(found["steps"])
        await asyncio.sleep(poll)
    return time.perf_counter() - began


async def large_table(port: int, game: str, made: list[str]) -> None:
    player = Player(port, "127.0.0.4")
    while True:
        async with AsyncExitStack() as stack:
            body = {"game": game, "seats": ["expert", "expert"], "set": large_set(game).to_data()}
            await player.follow(await player.enter("tables", body), stack)
            while not player.view["over"]:
                seen = len(player.view["moves"])
                await player.until(lambda view, seen=seen: len(view["moves"]) > seen)
                made += [game] * (len(player.view["moves"]) - seen)


async def long_review(port: int, game: dict) -> None:
    while True:
        await review(port, game, POLL)


async def ordinary(port: int, records: dict[str, dict], seconds: float) -> dict[str, list[float]]:
    times = {"a move": await moves(port, seconds)}
    for game in GAMES:
        times[f"{game}: the expert's reply"] = await replies(port, game, 2 * seconds)
    for game in GAMES:
        times[f"{game}: a review"] = [await review(port, records[game], POLL / 4)]
    return times


async def measure(site: Site, seconds: float) -> None:
    records = {game: record(game, "easy") for game in GAMES}
    long = [record(game, "easy", set=large_set(game)) for game in GAMES] + [
        record("jailbreak", "random", rounds=MAX_ROUNDS)
    ]
    port = site.start()[0]
    for game in GAMES:  # The experts and the coach get ready.
        await asyncio.gather(replies(port, game, 0), review(port, {**records[game], "moves": []}, POLL))
    alone = await ordinary(port, records, seconds)

    made: list[str] = []
    neighbours = [asyncio.create_task(long_review(port, game)) for game in long]
    neighbours += [asyncio.create_task(large_table(port, game, made)) for game in GAMES for _ in range(LARGE_TABLES)]
    await asyncio.sleep(SETTLING)
    beside = await ordinary(port, records, seconds)
    for task in neighbours:
        if not task.cancel():
            task.result()

    print(f"{'ms':<32} {'alone: mean':>11} {'median':>7} {'worst':>7} {'beside: mean':>13} {'median':>7} {'worst':>7}")
    for name in alone:
        figures = [1000 * of(times[name]) for times in (alone, beside) for of in (fmean, median, max)]
        cells = " ".join(f"{figure:{width}.0f}" for figure, width in zip(figures, (11, 7, 7, 13, 7, 7), strict=True))
        counts = f"{len(alone[name])} and {len(beside[name])} times"
        print(f"{name:<32} {cells}  means {figures[3] / figures[0]:.1f} x, of {counts}")
    print("Moves at the large tables:", ", ".join(f"{game} {made.count(game)}" for game in GAMES))
    print(f"{site.megabytes():.0f} MB")
    print("".join(line for line in site.servers[0].log.splitlines(True) if " WARNING " in line or " ERROR " in line))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=6, help="of moves; each expert gets twice as many")
    parser.add_argument("--postgres", type=int, default=0, metavar="PROCESSES", help="in place of SQLite")
    options = parser.parse_args()
    with ExitStack() as stack:
        asyncio.run(measure(Site(stack, options.postgres), options.seconds))


if __name__ == "__main__":
    main()
