"""Many random games at once, on several cores."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from getaway.core.errors import GetawayError
from getaway.core.jit import jit
from getaway.core.routines import LEAN, routine
from getaway.safehouse.bots.kernel.chance import below, new_random
from getaway.safehouse.bots.kernel.layout import (
    CHANCE,
    MOST_MOVES,
    POSITION,
    SEATS,
    WON,
    WRITING,
    Record,
    new_record,
)
from getaway.safehouse.bots.kernel.rules import list_moves, list_writing, play, roll, start
from getaway.safehouse.bots.kernel.translate import to_board
from getaway.safehouse.rules.sets import SafehouseSet

GAMES_A_JOB = 1000

LISTS = np.dtype([("count", "i8", SEATS), ("moves", "i8", (SEATS, MOST_MOVES // SEATS))])


def random_playouts(game_set: SafehouseSet, players: int, games: int, seed: int, workers: int = 1) -> int:
    """Play games at random and count their moves, the dice's too. The count does not depend on `workers`."""
    if not 1 <= players <= SEATS:
        raise GetawayError(f"safehouse is for 1 to {SEATS} players, not {players}")
    board = to_board(game_set)

    def play_job(first: int) -> int:
        rng, count = new_random(seed, first), min(GAMES_A_JOB, games - first)
        return play_at_random(board, new_record(POSITION), players, count, rng, new_record(LISTS))

    with ThreadPoolExecutor(workers) as pool:
        return sum(pool.map(play_job, range(0, games, GAMES_A_JOB)))


@routine
def _write_at_random(board: Record, position: Record, rng: Record, lists: Record) -> int:
    """Draws from the moves of all seats. A move changes only its own seat's, so the others' lists are kept."""
    played = total = 0
    for seat in range(position.players):
        lists.count[seat] = list_writing(board, position, seat, lists.moves[seat], 0)
        total += lists.count[seat]
    while position.phase == WRITING:
        seat, drawn = 0, below(rng, total)
        while drawn >= lists.count[seat]:
            drawn -= lists.count[seat]
            seat += 1
        play(board, position, lists.moves[seat, drawn])
        played += 1
        total -= lists.count[seat]
        lists.count[seat] = list_writing(board, position, seat, lists.moves[seat], 0)
        total += lists.count[seat]
    return played


@jit(**LEAN)
def play_at_random(board: Record, position: Record, players: int, games: int, rng: Record, lists: Record) -> int:
    """Play whole games and count their moves, those of the dice too."""
    played, moves = 0, lists.moves[0]
    for _ in range(games):
        start(board, position, players)
        while position.phase < WON:
            if position.phase == WRITING:
                played += _write_at_random(board, position, rng, lists)
                continue
            if position.phase == CHANCE:
                roll(position, rng)
            else:
                play(board, position, moves[below(rng, list_moves(board, position, moves))])
            played += 1
    return played
