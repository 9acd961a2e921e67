"""Games that are put straight into the database: running ones at every stage, and a long past."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from sqlalchemy import func, insert, select, text

from benchmarks.load.players import Pair, choose
from getaway.registry import find_game
from getaway.tables.domain import tokens
from getaway.tables.domain.model import Grant, Table
from getaway.tables.domain.people import lobby
from getaway.tables.domain.playing import play
from getaway.tables.storage import places, schema
from getaway.tables.storage.store import Store

SEATING = """
import json, pathlib, sys
from benchmarks.load import players, stock
place = sys.argv[1] if "://" in sys.argv[1] else pathlib.Path(sys.argv[1])
pairs = [players.Pair(number, [0], players.Tally(), int(sys.argv[3])) for number in range(int(sys.argv[2]))]
stock.seat_pairs(place, pairs)
seats = [(pair.table, pair.games, [player.token for player in pair.players]) for pair in pairs]
print(json.dumps([seats, stock.requests_stored(place)]))
"""


def seat_pairs_of(checkout: Path | None, place: places.Place, pairs: list[Pair], seed: int) -> int:
    """`seat_pairs` by another commit's code, in its own schema. Gives `requests_stored`."""
    if checkout is None:
        seat_pairs(place, pairs)
        return requests_stored(place)
    command = [sys.executable, "-B", "-c", SEATING, str(place), str(len(pairs)), str(seed)]
    env = os.environ | {"PYTHONPATH": str(checkout.resolve() / "src")}
    seats, stored = json.loads(subprocess.check_output(command, cwd=checkout, env=env))
    for pair, (table, games, own) in zip(pairs, seats, strict=True):
        pair.table, pair.games, pair.players[0].token, pair.players[1].token = table, games, *own
    return stored


def played(game: str, host: str, guest: str, rng: Random) -> list[Table]:
    """A game after each of its moves."""
    return list(playing(game, host, guest, rng))


def playing(game: str, host: str, guest: str, rng: Random, **options: object) -> Iterator[Table]:
    keys = [tokens.key_of(host), tokens.key_of(guest)]
    table = lobby.create(tokens.table_id(), keys[0], find_game(game), ["human", "open"], **options)
    yield (table := lobby.start(lobby.join(table, keys[1], "Guest", None, None), keys[0]))
    while not table.ended:
        move = choose([str(move) for move in table.position.legal_moves], rng)
        yield (table := play.submit(table, keys[int(move[0]) - 1], [move], str(len(table.log))))


def seat_pairs(place: places.Place, pairs: list[Pair], stages: list[Table] | None = None) -> None:
    """Each joins its game at one of these stages, or at any moment, as in a club that has been playing for hours."""
    rng = Random(0)
    # A longer game is likelier to be the one that is under way.
    stages = stages or [table for game in ["safehouse", "jailbreak"] * 40 for table in played(game, "1", "2", rng)[:-1]]
    with closing(places.open_database(place)) as database:
        store = Store(database)
        for pair in pairs:
            for player in pair.players:
                player.token = tokens.new_token()
            grants = {Grant(tokens.key_of(player.token), seat) for seat, player in enumerate(pair.players, 1)}
            table = replace(pair.rng.choice(stages), id=tokens.table_id(), grants=frozenset(grants))
            store.add(table)
            pair.table = table.id
            if table.kind.name != pair.games[0]:
                pair.games.reverse()


def store_past(place: places.Place, games: int, own_token: str, own_games: int = 50) -> None:
    """Finished games: some of one token's, and copies of those for other people."""
    rng = Random(0)
    with closing(places.open_database(place)) as database:
        for number in range(own_games):
            Store(database).add(played(["safehouse", "jailbreak"][number % 2], own_token, "guest", rng)[-1])
        with database.writing() as connection:
            database.take_time(connection)
            parts = (schema.tables, schema.sets, schema.moves, schema.grants)
            originals = {part: connection.execute(select(part)).mappings().all() for part in parts}
            for copy in range(games // own_games - 1):
                ids = {row["id"]: tokens.table_id() for row in originals[schema.tables]}
                keys = {member: tokens.key_of(f"{copy} {member}") for member in (1, 2)}
                created = originals[schema.tables][0]["created"]
                connection.execute(insert(schema.tokens), [{"key": key, "created": created} for key in keys.values()])
                for part, rows in originals.items():
                    name = "id" if part is schema.tables else "table_id"
                    copies = [{**row, name: ids[row[name]]} for row in rows]
                    if part is schema.grants:
                        copies = [{**row, "key": keys[row["member"]]} for row in copies]
                    connection.execute(insert(part), copies)
            if database.shared:
                connection.execute(text("ANALYZE"))  # As PostgreSQL would have done by itself, over time.


def requests_stored(place: places.Place) -> int:
    with closing(places.open_database(place)) as database, database.reading() as connection:
        return connection.scalar(select(func.count(schema.moves.c.request)))
