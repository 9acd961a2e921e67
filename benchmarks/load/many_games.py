"""A player with 5,000 games against one with 50: the home page and the results, and then pairing and deleting them.

python -m benchmarks.load.many_games [--postgres 1]
"""

import argparse
import asyncio
import json
import statistics
import time
from collections.abc import Awaitable
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from random import Random

from sqlalchemy import delete, insert, select, text

import getaway
from benchmarks.load.players import Pair, Player, Tally, choose
from benchmarks.load.site import ALONE_INTERVAL, Site, dismiss, seat
from getaway.coach.review import review
from getaway.registry import find_game
from getaway.tables.domain import clock, tokens
from getaway.tables.domain.model import Made, Table, extended
from getaway.tables.domain.people import lobby
from getaway.tables.domain.records import record_of
from getaway.tables.domain.settings import Settings
from getaway.tables.services import daily
from getaway.tables.storage import outcomes, places, schema
from getaway.tables.storage.store import Store

GAMES = (50, 5000)
DIFFERENT = 250
"""Games, of which the others are copies. They differ in their seats, bots, names, difficulty and winners."""
DAILY, UNFINISHED = 5, 25
"""One game in so many. The daily ones are of consecutive days."""
REVIEWED = 100
PEOPLE = ("Ada", "Ben", "Cem")
PAGES = {"home page": ("server", "me", "me/sets", "tables", "today/safehouse"), "results": ("results",)}
VISITS = 100


def new_game(number: int, key: tokens.Key, rng: Random) -> Table:
    kind = find_game(rng.choice(["safehouse", "jailbreak"]))
    if number % DAILY == 0:
        table = daily.new_table(tokens.table_id(), key, find_game("safehouse"), clock.today(), "secret", PEOPLE[0])
    else:
        others = rng.choices(["human", "easy", "normal", "expert"], k=rng.choice([1, 1, 1, 2, 3]))
        seats = ["human", *others]
        names = [name if seat == "human" else None for seat, name in zip(seats, (*PEOPLE, None), strict=False)]
        settings = Settings(rng.choice([None, *kind.difficulties]))
        table = lobby.create(tokens.table_id(), key, kind, seats, names=names, settings=settings)
    state, made = table.position, []
    while not state.over:
        if number % UNFINISHED == 1 and state.to_move and not any(table.seat(seat).bot for seat in state.to_move):
            break
        legal = [str(move) for move in state.legal_moves] if state.to_move else None
        made.append(Made(table.kind.parse_move(choose(legal, rng)) if legal else state.draw(rng)))
        state = state.play(made[-1].move)
    return extended(table, made)


def store_games(place: places.Place, models: list[Table], games: int, reports: dict[str, object]) -> None:
    """The newest come first, and have reviews."""
    parts, now = (schema.tables, schema.sets, schema.moves, schema.grants), datetime.now(UTC)
    with closing(places.open_database(place)) as database:
        store = Store(database)
        for model in models[:games]:
            store.add(model)
        with database.writing() as connection:
            database.take_time(connection)
            stored = {part: {} for part in parts}
            for part in parts:
                for row in connection.execute(select(part)).mappings():
                    stored[part].setdefault(row["id" if part is schema.tables else "table_id"], []).append(row)
            connection.execute(delete(schema.tables))
            ids = [tokens.table_id() for _ in range(games)]
            for number, table_id in enumerate(ids):
                model = models[number % len(models)]
                (row,) = stored[schema.tables][model.id]
                day = model.day and str(model.day - timedelta(days=number // DAILY))
                changes = {
                    "id": table_id,
                    "updated": now - timedelta(hours=number),
                    "setup": row["setup"] | {"day": day},
                }
                connection.execute(insert(schema.tables), {**row, **changes})
                for part in parts[1:]:
                    if rows := stored[part].get(model.id):
                        connection.execute(insert(part), [{**row, "table_id": table_id} for row in rows])
                if number < REVIEWED and model.ended:
                    which = {"table_id": table_id, "corrections": 0}
                    connection.execute(insert(schema.reviews), {**which, "report": reports[model.kind.name]})
            began = time.process_time()
            outcomes.note_stored(database, connection, ids)
            print(
                f"{games:>5,} games noted, as at the first start after an update: {time.process_time() - began:.2f} s"
            )
            if database.shared:
                connection.execute(text("ANALYZE"))  # As PostgreSQL would have done by itself, over time.


async def visit(sites: list[Site], players: list[Player]) -> None:
    """The servers take turns, so that whatever else the machine does strikes both."""
    for page, paths in PAGES.items():
        times, cpu = [[] for _ in sites], []
        for turn in range(VISITS + 1):
            for player, own in zip(players, times, strict=True):
                began = time.perf_counter()
                for path in paths:
                    await player.request("GET", path)
                own.append(1000 * (time.perf_counter() - began))
            cpu = cpu if turn else [site.cpu_seconds() for site in sites]
        used = [1000 * (site.cpu_seconds() - before) / VISITS for site, before in zip(sites, cpu, strict=True)]
        for what, (few, many) in {
            "median": [statistics.median(own) for own in times],
            "the server's processor time": used,
            "first visit": [own[0] for own in times],
        }.items():
            print(f"{page:<10} {what:<28} {few:7.1f} ms and {many:7.1f} ms = {many / few:.2f} x")


async def beside_a_table(name: str, site: Site, work: Awaitable[object]) -> None:
    tally = Tally()
    pairs = [Pair(1, [site.servers[0].port], tally, seed=1)]
    tasks = await seat(pairs, ALONE_INTERVAL)
    await asyncio.sleep(1)
    first, cpu, began = len(tally.latencies), site.cpu_seconds(), time.perf_counter()
    await work
    took, cpu = time.perf_counter() - began, site.cpu_seconds() - cpu
    await asyncio.sleep(0.2)
    await dismiss(pairs, tasks)
    moves = [1000 * seconds for seconds in tally.latencies[first:]]
    print(
        f"{name} takes {took:.2f} s ({cpu:.2f} s of the server's processor); another table's {len(moves)} moves: "
        f"median {statistics.median(moves):.0f} ms, worst {max(moves):.0f} ms",
        *tally.failures,
    )


async def measure(sites: list[Site], token: str) -> None:
    players = [Player(site.start()[0], "127.0.0.1") for site in sites]
    for player in players:
        player.token = token
        for name in PEOPLE[1:]:
            await player.request("POST", "me/people", {"name": name})
    await visit(sites, players)
    for player, games in zip(players, GAMES, strict=True):
        found = json.loads(await player.request("GET", "results"))["games"].values()
        streak = json.loads(await player.request("GET", "today/safehouse"))["streak"]
        print(f"{games:>5,} games: {sum(each['games'] for each in found):,} count, and the streak is {streak:,} days")

    site, regular, newcomer = sites[-1], players[-1], Player(players[-1].port, "127.0.0.1")
    await newcomer.enter("tables", {"game": "safehouse", "seats": ["human"]})
    code = json.loads(await newcomer.request("POST", "me/pairing"))["code"]
    await beside_a_table("Joining another player", site, regular.request("POST", "me/pair", {"code": code}))
    await beside_a_table("Deleting the player", site, newcomer.request("DELETE", "me"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", type=int, default=0, metavar="PROCESSES", help="in place of SQLite")
    options = parser.parse_args()
    token, rng = tokens.new_token(), Random(0)
    models = [new_game(number, tokens.key_of(token), rng) for number in range(DIFFERENT)]
    ended = {model.kind.name: model for model in models if model.ended and len(model.seats) == 2}
    reports = {game: review(getaway.loads(record_of(model, None).to_json()), 0.02) for game, model in ended.items()}
    with ExitStack() as stack:
        sites = [Site(stack, options.postgres) for _ in GAMES]
        for site, games in zip(sites, GAMES, strict=True):
            store_games(site.place, models, games, reports)
        asyncio.run(measure(sites, token))


if __name__ == "__main__":
    main()
