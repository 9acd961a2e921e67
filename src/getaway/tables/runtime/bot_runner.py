"""Getting a legal move out of a bot, whatever goes wrong with it."""

import asyncio
import logging
from functools import partial
from random import Random

from getaway.core.errors import GetawayError
from getaway.core.protocol import Move
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import EXPERT, Table
from getaway.tables.runtime import bot_jobs
from getaway.workers.pool import usable_cores
from getaway.workers.process import WorkerError
from getaway.workers.shared_pool import SharedPool

EXPERT_PATIENCE = 10.0
"""Seconds that a table waits for the expert before the next bot down makes the move."""
TIME_LIMIT = 20
MAX_WAITING = 64

logger = logging.getLogger(__name__)


class BotRunner:
    """Runs the bots in worker processes.

    Quick bots share a pool. Each game's expert has its own, so that it holds up no other bot. In each, tables
    take fair turns.
    """

    def __init__(self) -> None:
        self._cores = min(usable_cores(), 4)
        self._quick = SharedPool(max(self._cores, 2), time_limit=TIME_LIMIT)
        self._experts: dict[str, SharedPool] = {}
        self._warm_ups: dict[str, asyncio.Task[None]] = {}
        self._warm_up_deadlines: dict[str, float] = {}
        self._last_failures: dict[str, str] = {}

    async def choose(self, table: Table, seat: int, level: str) -> tuple[Move, str]:
        """The move of this bot or, failing that, of the strongest one below it that answers, with that bot's name."""
        kind, state = table.kind, table.position
        legal = [move for move in state.legal_moves if move.seat == seat]
        if len(legal) == 1:
            return legal[0], level
        seed = f"{table.secret} {len(table.log)} {seat}"
        levels = list(kind.bots)
        # What keeps one compiled bot from answering would keep the next one too.
        weaker = [name for name in levels[: levels.index(level)] if name not in kind.compiled_bots]
        for name in (level, *reversed(weaker)):
            try:
                move = kind.parse_move(await self._ask(table, seat, name, seed))
                state.play(move)
            except TimeoutError:
                self._report(table, name, "it is still getting ready, or the machine is busy")
            except (WorkerError, GetawayError) as error:
                self._report(table, name, error)
            else:
                if move.seat == seat:
                    return move, name
        return Random(seed).choice(legal), levels[0]

    def require_time_for(self, table: Table) -> None:
        """Refuse a new table whose bots would make the running games wait longer still."""
        levels = set() if table.ended else {seat.bot for seat in table.seats if seat.bot}
        kind = table.kind
        pools = [self._experts.get(kind.name) if level in kind.compiled_bots else self._quick for level in levels]
        if any(pool and pool.waiting >= MAX_WAITING for pool in pools):
            raise Refusal(Reason.BUSY, "these bots have too many games just now; try again in a moment")

    def warm_up(self, table: Table) -> asyncio.Task[None] | None:
        """Get the expert ready in the background if a bot here needs it. Returns the work that is still under way."""
        game = table.kind.name
        if table.ended or all(seat.bot not in table.kind.compiled_bots for seat in table.seats):
            return None
        if game not in self._experts:
            warm_up = partial(bot_jobs.warm_up, game, EXPERT, table.kind.standard_set(), len(table.seats))
            # One core is left to the server.
            self._experts[game] = SharedPool(max(self._cores - 1, 1), time_limit=TIME_LIMIT, warm_up=warm_up)
        task = self._warm_ups.get(game)
        if task is None or (task.done() and not self._experts[game].ready):
            task = self._warm_ups[game] = asyncio.create_task(self._warm_up(table))
            self._warm_up_deadlines[game] = asyncio.get_running_loop().time() + EXPERT_PATIENCE
        return None if task.done() else task

    async def close(self) -> None:
        for warm_up in self._warm_ups.values():
            warm_up.cancel()
        await asyncio.gather(*(pool.close() for pool in (self._quick, *self._experts.values())))

    async def _ask(self, table: Table, seat: int, level: str, seed: str) -> str:
        game = table.kind.name
        arguments = (game, level, table.position, seat, seed)
        if level not in table.kind.compiled_bots:
            return await self._quick.run(table.id, bot_jobs.choose, *arguments)
        if warm_up := self.warm_up(table):
            async with asyncio.timeout_at(self._warm_up_deadlines[game]):
                await asyncio.shield(warm_up)
        async with asyncio.timeout(EXPERT_PATIENCE):
            return await self._experts[game].run(table.id, bot_jobs.choose, *arguments)

    async def _warm_up(self, table: Table) -> None:
        try:
            await self._experts[table.kind.name].get_ready()
        except WorkerError as error:
            self._report(table, EXPERT, error)

    def _report(self, table: Table, level: str, error: object) -> None:
        """A broken bot fails on every move, so the same failure is told only once in a row."""
        bot = f"{table.kind.name}'s {level} bot"
        if self._last_failures.get(bot) != str(error):
            self._last_failures[bot] = str(error)
            logger.warning("At table %s, %s gave no move, so a weaker one plays: %s", table.id, bot, error)
