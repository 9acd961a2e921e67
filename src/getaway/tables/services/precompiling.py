"""Compiles the experts and the coach at a server's first start, so that they are ready when someone asks."""

import logging

from filelock import FileLock

from getaway.core import kernel_cache
from getaway.registry import GAMES
from getaway.tables.services import coach_jobs
from getaway.workers.pool import WorkerPool
from getaway.workers.process import WorkerError

logger = logging.getLogger(__name__)


async def precompile() -> None:
    """Compile at the lowest priority. Whoever needs a kernel meanwhile does not wait for this, but finishes it."""
    for game in GAMES:
        try:
            stamp = kernel_cache.stamp(game)
            stamp.parent.mkdir(parents=True, exist_ok=True)
            if not stamp.exists():
                with FileLock(f"{stamp}.lock", timeout=0):  # Another server may be at it.
                    await _in_background(game)
        except (OSError, WorkerError) as error:
            logger.debug("The expert of %s was not compiled ahead: %s", game, error)


async def _in_background(game: str) -> None:
    pool = WorkerPool(1, background=True)
    try:
        await pool.run(coach_jobs.compile_kernel, game)
    finally:
        await pool.close()
