"""A hall on a real database, whose bots think in this process."""

import asyncio
import functools
from contextlib import asynccontextmanager, closing

from sqlalchemy import insert

from getaway.registry import find_game
from getaway.tables.domain import tokens
from getaway.tables.domain.people import lobby
from getaway.tables.runtime.bot_runner import BotRunner
from getaway.tables.runtime.hall import Hall
from getaway.tables.services.startup import run_services
from getaway.tables.storage.places import open_database
from getaway.tables.storage.schema import reviews
from getaway.tables.storage.sqlite import SQLite
from getaway.tables.storage.store import Store

KEY = tokens.key_of("token")


def add_review(store, table, report):
    with store.database.writing() as connection:
        connection.execute(insert(reviews), {"table_id": table.id, "corrections": table.corrections, "report": report})


def in_loop(test):
    """Run an async test."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(asyncio.wait_for(test(*arguments, **fixtures), 60))

    return run


class FirstMove(BotRunner):
    """Every bot plays its first legal move, as soon as `go` is set."""

    def __init__(self):
        super().__init__()
        self.go = asyncio.Event()
        self.go.set()

    async def choose(self, table, seat, level):
        await self.go.wait()
        return table.position.view(seat).legal_moves[0], level


def connect(where):
    """To an SQLite file or a PostgreSQL URL."""
    return open_database(where) if isinstance(where, str) else SQLite(where)


@asynccontextmanager
async def open_services(where, bot_runner=None, keep=None, **hosting):
    with closing(connect(where)) as database:
        async with run_services(Hall(Store(database), bot_runner or FirstMove()), keep, **hosting) as services:
            yield services


@asynccontextmanager
async def open_hall(*arguments, **options):
    async with open_services(*arguments, **options) as services:
        yield services.hall


def new_table(game, *seats, **options):
    return lobby.create(tokens.table_id(), KEY, find_game(game), seats, **options)


async def new_room(hall, game, *seats, **options):
    table = new_table(game, *seats, **options)
    await hall.add(table)
    return await hall.room(table.id)


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)
