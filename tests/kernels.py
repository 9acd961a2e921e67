"""Fills the kernels' cache, a process a game. Otherwise servers would compile them several times at once."""

from concurrent.futures import ProcessPoolExecutor

from getaway.registry import GAMES
from getaway.tables.runtime import bot_jobs
from getaway.tables.services import coach_jobs


def compile_kernel(game):
    coach_jobs.warm_up(game)
    bot_jobs.warm_up(game, "expert", GAMES[game].standard_set(), 2)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(compile_kernel, GAMES))
