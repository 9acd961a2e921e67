"""Safehouse on flat records, compiled by Numba: the rules, and the search and the learning that run on them."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from getaway.core.errors import GetawayError
from getaway.safehouse.kernel.chance import new_random
from getaway.safehouse.kernel.layout import MOST_MOVES, POSITION, SEATS, new_record
from getaway.safehouse.kernel.rules import play_at_random
from getaway.safehouse.kernel.translate import to_board
from getaway.safehouse.sets import SafehouseSet

__all__ = ["random_playouts"]

_BATCH = 5000


def random_playouts(game_set: SafehouseSet, players: int, games: int, seed: int, workers: int = 1) -> int:
    """Play games at random and count their moves, the dice's too. The count does not depend on `workers`."""
    if not 1 <= players <= SEATS:
        raise GetawayError(f"safehouse is for 1 to {SEATS} players, not {players}")
    board = to_board(game_set)

    def play_batch(first: int) -> int:
        moves = np.empty(MOST_MOVES, np.int64)
        rng = new_random(seed, first)
        return play_at_random(board, new_record(POSITION), players, min(_BATCH, games - first), rng, moves)

    with ThreadPoolExecutor(workers) as pool:
        return sum(pool.map(play_batch, range(0, games, _BATCH)))
