"""Fills the kernels' cache, a process a game. Otherwise servers would compile them several times at once."""

from concurrent.futures import ProcessPoolExecutor

from getaway.registry import GAMES
from getaway.tables.services.coach_jobs import compile_kernel

if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(compile_kernel, GAMES))
