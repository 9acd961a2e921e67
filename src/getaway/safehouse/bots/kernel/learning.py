"""Self-play that collects examples, and the gradient steps that learn from them."""

import math

import numpy as np

from getaway.core.jit import jit
from getaway.core.routines import routine
from getaway.safehouse.bots.kernel.chance import below, uniform
from getaway.safehouse.bots.kernel.layout import (
    CHANCE,
    COLOURS,
    CONTINUE,
    DETAIL,
    KIND_SHIFT,
    MOST_MOVES,
    RECALL,
    THROWS,
    WON,
    WRITING,
    Array,
    Record,
)
from getaway.safehouse.bots.kernel.network import FACETS, HIDDEN, LEAK, appraise, describe_throw, rate_throws
from getaway.safehouse.bots.kernel.rules import list_throws, list_writes, play, roll
from getaway.safehouse.bots.kernel.throwing import choose_help, plan_writes, sample_moves
from getaway.safehouse.bots.kernel.writing import write_of

TRIED = 2  # throws compared in each turn: the favourite and a rival
_SAMPLES = 6  # each die shows each face once, which leaves a quarter of the variance that two samples have
_ANY_WORK = 1 << 62
_TRACE = 0.7  # TD's lambda
_RIVAL_NOISE = 0.08
_PLAY_RIVAL = 0.1
_SLIP = 0.03  # how often a random write is made, so that the network knows spoilt sheets too
_VALUE_REIN, _THROW_REIN = 3e-4, 1e-4
_DAMPING = 0.02
_DECAY = 0.002

# What was learnt about a position at the start of a turn.
EXAMPLE = np.dtype(
    [("board", "i8"), ("guess", "f8"), ("target", "f8"), ("throws", "i8", TRIED), ("means", "f8", TRIED)], align=True
)


@routine
def _pick_throws(moves: Array, gains: Array, count: int, rng: Record, picked: Array) -> None:
    for rank in range(TRIED):
        noise = 0.0 if rank == 0 else _RIVAL_NOISE * (5 if uniform(rng) < 0.2 else 1)
        best, top = 0, -math.inf
        for index in range(count):
            gain = gains[index]
            if gain + 8 * noise > top:
                gain -= noise * math.log(-math.log(uniform(rng) + 1e-300))
                if gain > top:
                    best, top = index, gain
        picked[rank] = moves[best]
        gains[best] = -1000.0


@routine(forceinline=True)
def _play_turn(
    work: Record,
    network: Record,
    board: Record,
    stages: Array,
    rng: Record,
    moves: Array,
    gains: Array,
    example: Record,
) -> None:
    """Study the turn that begins in `stages[0]`, then play it."""
    position, glance, plans = stages[0], work.glance, work.plans
    example.guess = appraise(glance, network, board, position)
    count = list_throws(position, moves)
    rate_throws(glance, network, board, position, moves, count, gains)
    _pick_throws(moves, gains, count, rng, example.throws)
    sample_moves(work, network, board, stages, rng, example.throws, _SAMPLES, _ANY_WORK, example.means)

    example.target = example.means[0]
    counts, chance = uniform(rng) >= _PLAY_RIVAL, 0.0
    play(board, position, example.throws[0 if counts else 1])
    while position.phase == CHANCE:
        roll(position, rng)
        stages[1] = position
        move, chance = choose_help(work, network, board, stages, rng)
        if counts:  # the favourite's real dice are one more sample
            example.target += (chance - example.target) / (_SAMPLES + 1)
            counts = False
        play(board, position, move)
    if position.phase != WRITING:
        return
    # The expert writes by a thorough search. What that finds beyond the samples' quick one belongs to the value.
    work.options.thorough = True
    example.target += plan_writes(work, network, board, position) - chance
    work.options.thorough = False
    if uniform(rng) < _SLIP:
        count = list_writes(board, position, below(rng, position.players), moves, 0)
        if count:
            play(board, position, moves[below(rng, count)])
            if position.phase != WRITING:
                return
            plan_writes(work, network, board, position)
    for seat in range(position.players):
        for colour in range(COLOURS):
            move = write_of(plans.best[seat], seat, colour)
            if move:
                play(board, position, move)
    if position.phase == WRITING:
        play(board, position, (RECALL if plans.recall else CONTINUE) << KIND_SHIFT)


@jit
def play_game(
    work: Record,
    network: Record,
    board: Record,
    stages: Array,
    rng: Record,
    positions: Array,
    examples: Array,
) -> int:
    """Play on from `stages[0]`, fill in a position and an example for each turn, and count the turns."""
    moves, gains = np.empty(MOST_MOVES, np.int64), np.empty(THROWS)
    turns = 0
    while stages[0].phase < WON and turns < len(examples):
        positions[turns] = stages[0]
        _play_turn(work, network, board, stages, rng, moves, gains, examples[turns])
        turns += 1
    # TD(lambda). A turn's surprise is its sampled mean less the guess, so the dice that really fell add no noise.
    later = 0.0
    for turn in range(turns - 1, -1, -1):
        example = examples[turn]
        example.target += _TRACE * later
        later = example.target - example.guess
    return turns


@routine(fastmath=True)
def _spread(error: Array, inputs: Array, count: int, gradient: Array) -> None:
    for index in range(count):
        row = gradient[inputs[index]]
        for unit in range(HIDDEN):
            row[unit] += error[unit]


@routine(fastmath=True)
def _rein(strength: float, hidden: Array, error: Array) -> None:
    """Begin a hidden layer's error with a pull toward 0, where a unit bends and so is of most use."""
    for unit in range(HIDDEN):
        error[unit] = np.float32(strength) * hidden[unit]


@routine(fastmath=True)
def _back(slope: float, hidden: Array, weights: Array, gradient: Array, error: Array) -> None:
    for unit in range(HIDDEN):
        active = np.float32(slope) if hidden[unit] > 0 else np.float32(slope) * LEAK
        gradient[unit] += active * hidden[unit]
        error[unit] += active * weights[unit]


@jit
def add_gradients(
    glance: Record,
    network: Record,
    gradient: Record,
    boards: Array,
    positions: Array,
    examples: Array,
    batch: Array,
) -> None:
    gains = np.zeros(TRIED)
    error = np.zeros(HIDDEN, np.float32)
    for pick in batch:
        position, example = positions[pick], examples[pick]
        board = boards[example.board]
        chance = appraise(glance, network, board, position)
        rate_throws(glance, network, board, position, example.throws, TRIED, gains)
        # Throws are learnt against each other: what they have in common is the luck of their shared dice.
        stake = example.guess * (1 - example.guess) + 0.005
        common = 0.0
        for rank in range(TRIED):
            gains[rank] = stake * gains[rank] - example.means[rank]
            common += gains[rank] / TRIED
        for seat in range(position.players):
            share = glance.share[seat]
            if not share:
                continue
            _rein(share * stake * _VALUE_REIN, glance.value_hidden[seat], error)
            slope = share * (chance - example.target)
            _back(slope, glance.value_hidden[seat], network.value_out[0], gradient.value_out[0], error)
            _spread(error, glance.inputs[seat], glance.count[seat], gradient.value_in)
            _rein(share * stake * _THROW_REIN, glance.throw_hidden[seat], error)
            for rank in range(TRIED):
                describe_throw(board, seat, position.left, example.throws[rank] & DETAIL, glance.facets)
                for part in range(FACETS):
                    facet = glance.facets[part]
                    slope = share * (gains[rank] - common)
                    _back(slope, glance.throw_hidden[seat], network.throw_out[facet], gradient.throw_out[facet], error)
            _spread(error, glance.inputs[seat], glance.count[seat], gradient.throw_in)


@jit(fastmath=True, error_model="numpy")
def descend(weights: Array, gradient: Array, squares: Array, rate: float) -> None:
    """One step of RMSProp on flat arrays, which clears the gradient. Damping keeps rare inputs from big steps."""
    step, floor, keep = np.float32(rate), np.float32(_DAMPING), np.float32(1 - rate * _DECAY)
    for index in range(len(weights)):
        slope = gradient[index]
        square = np.float32(0.99) * squares[index] + np.float32(0.01) * slope * slope + np.float32(1e-20)
        weights[index] = keep * weights[index] - step * slope / (np.sqrt(square) + floor)
        squares[index] = square
        gradient[index] = 0
