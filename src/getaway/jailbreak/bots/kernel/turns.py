"""A round in the kernel: whose turn it is, deals, the legal moves, and random play.

A move is one number. A lay is `(card * 2 + way) * CELLS + cell`, and a run is `spot * 8 + figure`. Which of the two it
is follows from the position: runs are legal exactly while a figure waits.
"""

import numpy as np

from getaway.core.jit import jit
from getaway.core.routines import LEAN, routine
from getaway.jailbreak.bots.kernel.layout import CELLS, FIGURES, MAX_LAYS, STEP, Array, Record, wide
from getaway.jailbreak.bots.kernel.roads import count_waiting, distance, find_ends, is_waiting, place, run

ROLES = np.array([[0, 1, 0, 1], [0, 1, 2, 1], [0, 1, 2, 3]])
MAX_MOVES = 2 * MAX_LAYS
"""More than the lays of a hand, and than the runs of six figures."""


@routine(forceinline=True)
def below(rng: Array, bound: int) -> int:
    """A random number under `bound`, by SplitMix64. `rng` is an array of one uint64."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = rng[0]
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return wide(bits >> np.uint64(33)) * bound >> 31


@routine(forceinline=True)
def role_of(pos: Record, turn: int) -> int:
    """Who lays the round's card of this number, from 0. Odd turns and odd roles are the police's."""
    return wide(ROLES[pos.players - 2, turn & 3])


@routine(forceinline=True)
def is_over(pos: Record) -> bool:
    for figure in range(FIGURES):
        if pos.figures[figure] >= 0:
            return bool(pos.laid == pos.card_count and count_waiting(pos) == 0)
    return True


@routine(forceinline=True)
def _take(pos: Record, index: int) -> int:
    card = wide(pos.deck[index])
    pos.deck_size -= 1
    pos.deck[index] = pos.deck[pos.deck_size]
    return card


@routine(forceinline=True)
def _draw(pos: Record, rng: Array) -> int:
    return _take(pos, below(rng, pos.deck_size))


@routine
def deal_if_due(pos: Record, rng: Array) -> None:
    """Make the deal that comes before this turn, or what is missing of it."""
    if pos.laid % pos.deal == 0:
        for role in range(pos.players):
            due = 0
            for turn in range(pos.laid, min(pos.card_count, pos.laid + pos.deal)):
                due += role_of(pos, turn) == role
            for slot in range(pos.hand_sizes[role], due):
                pos.hands[role, slot] = _draw(pos, rng)
            pos.hand_sizes[role] = due


@routine
def redeal_hidden(pos: Record, viewer: int, holder: int, held: Array, rng: Array) -> None:
    """Shuffle the cards that one role cannot see among the deck and the other hands. `holder` gets those in `held`."""
    for role in range(pos.players):
        if role != viewer:
            for slot in range(pos.hand_sizes[role]):
                pos.deck[pos.deck_size] = pos.hands[role, slot]
                pos.deck_size += 1
    for slot in range(len(held)):
        index = 0
        while pos.deck[index] != held[slot]:
            index += 1
        pos.hands[holder, slot] = _take(pos, index)
    for role in range(pos.players):
        if role != viewer:
            for slot in range(len(held) if role == holder else 0, pos.hand_sizes[role]):
                pos.hands[role, slot] = _draw(pos, rng)


@routine(forceinline=True)
def is_repeat(pos: Record, role: int, slot: int) -> bool:
    """Whether the same card is earlier in this hand."""
    repeat = False
    for earlier in range(slot):
        repeat |= pos.hands[role, earlier] == pos.hands[role, slot]
    return repeat


@routine
def list_moves(pos: Record, moves: Array) -> int:
    """Put the legal moves into `moves`, and count them."""
    count = 0
    for figure in range(FIGURES):
        if is_waiting(pos, figure):
            for index in range(find_ends(pos, figure, wide(pos.figures[figure]))):
                moves[count] = pos.ends[index] * 8 + figure
                count += 1
    if count > 0 or is_over(pos):
        return count
    role = role_of(pos, pos.laid)
    for slot in range(pos.hand_sizes[role]):
        if not is_repeat(pos, role, slot):
            card = wide(pos.hands[role, slot])
            for way in range(pos.ways[card]):
                batch = moves[count:]
                for index in range(pos.open_count):
                    batch[index] = (card * 2 + way) * CELLS + pos.open_cells[index]
                count += pos.open_count
    return count


@routine(forceinline=True)
def take_card(pos: Record, card: int) -> None:
    """Move the turn on, and the card to just past the end of its hand, from where `return_card` restores it."""
    role = role_of(pos, pos.laid)
    last = pos.hand_sizes[role] - 1
    for slot in range(last):
        if pos.hands[role, slot] == card:
            pos.hands[role, slot] = pos.hands[role, last]
            pos.hands[role, last] = card
            break
    pos.hand_sizes[role] = last
    pos.laid += 1


@routine(forceinline=True)
def return_card(pos: Record) -> None:
    pos.laid -= 1
    pos.hand_sizes[role_of(pos, pos.laid)] += 1


@routine
def open_neighbours(pos: Record, cell: int) -> None:
    """Bring the open cells up to date after a card was placed on `cell`."""
    for end in range(6):
        neighbour = cell + STEP[end]
        if not pos.listed[neighbour]:
            pos.listed[neighbour] = True
            pos.open_cells[pos.open_count] = neighbour
            pos.open_count += 1
    kept = 0
    for index in range(pos.open_count):
        other = wide(pos.open_cells[index])
        pos.open_cells[kept] = other
        kept += (other != cell) & (distance(pos, other) > 0)
    pos.open_count = kept


@routine
def play(pos: Record, move: int) -> None:
    """Make a legal move."""
    if count_waiting(pos) > 0:
        run(pos, move & 7, move >> 3)
    else:
        card, way, cell = move // (2 * CELLS), move // CELLS & 1, move % CELLS
        take_card(pos, card)
        place(pos, card, way, cell)
        open_neighbours(pos, cell)


@jit(**LEAN)
def play_randomly(worlds: Array, rounds: int, moves: Array, rng: Array) -> int:
    """Play rounds from `worlds[0]` to their end in `worlds[1]`, and count the lays and runs."""
    played = 0
    for _ in range(rounds):
        worlds[1] = worlds[0]
        pos = worlds[1]
        while not is_over(pos):
            if count_waiting(pos) == 0:
                deal_if_due(pos, rng)
            play(pos, wide(moves[below(rng, list_moves(pos, moves))]))
            played += 1
    return played
