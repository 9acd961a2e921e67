"""Many random matches at once, on several cores."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np

from getaway.jailbreak.bots.kernel.layout import POSITION, blank
from getaway.jailbreak.bots.kernel.translate import opening, random_state
from getaway.jailbreak.bots.kernel.turns import MAX_MOVES, play_randomly
from getaway.jailbreak.rules.seating import USUAL_ROUNDS
from getaway.jailbreak.rules.sets import JailbreakSet

GAMES_A_JOB = 1000


def random_playouts(game_set: JailbreakSet, players: int, games: int, seed: int, workers: int = 1) -> int:
    """Play matches at random and count their lays and runs. The count is the same for any number of workers."""
    start, rounds = opening(game_set, players), USUAL_ROUNDS[players]

    def play_job(first: int) -> int:
        worlds = blank(POSITION, 2)
        worlds[0] = start
        rng = random_state(Random(f"{seed}/{first}").getrandbits(64))
        return play_randomly(worlds, rounds * min(GAMES_A_JOB, games - first), np.empty(MAX_MOVES, np.int32), rng)

    with ThreadPoolExecutor(workers) as pool:
        return sum(pool.map(play_job, range(0, games, GAMES_A_JOB)))
