"""The compiled half of training: self-play that yields examples, and the gradient steps that learn them."""

import math

import numpy as np

from getaway.core.jit import jit
from getaway.core.routines import LEAN, routine
from getaway.jailbreak.bots.kernel.features import MAX_FACTS
from getaway.jailbreak.bots.kernel.layout import FIGURES, MAX_CARDS, STOPPED, Array, Record, wide
from getaway.jailbreak.bots.kernel.network import HEAD, HIDDEN, ZERO, encode, read_codes, value
from getaway.jailbreak.bots.kernel.policy import NOBODY, best_lay, hasty_lay, make_runs, weigh_lays
from getaway.jailbreak.bots.kernel.turns import below, deal_if_due, is_over, play, role_of

EXAMPLE = np.dtype(
    [
        ("facts", np.uint16, (FIGURES, MAX_FACTS)),
        ("fact_counts", np.uint8, FIGURES),
        ("chances", np.float32, FIGURES),
    ],
    align=True,
)
"""A position after a lay, and the chances that the network should give it."""

TRACE = 0.4
"""The lambda of TD(lambda)."""
EXPLORE_ONE_IN = 16
DECAY = 0.12


@routine
def _lay(net: Record, workspace: Record, pos: Record, move: int, hasty_side: int) -> None:
    play(pos, move)
    make_runs(net, workspace, pos, hasty_side)
    value(net, workspace, pos)


@jit
def self_play(net: Record, workspace: Record, worlds: Array, examples: Array, sparring: bool, rng: Array) -> None:
    """Fill `examples` from rounds that start at `worlds[0]`. In sparring one side is hasty, and its examples are empty.

    A position learns from the later ones of the same seat, as only those know the same hand.
    """
    guesses = np.empty((MAX_CARDS, FIGURES), np.float32)
    explored = np.empty(MAX_CARDS, np.bool_)
    returns = np.empty((4, FIGURES), np.float32)
    first = 0
    while first < len(examples):
        worlds[1] = worlds[0]
        pos = worlds[1]
        hasty_side = below(rng, wide(2)) if sparring else wide(NOBODY)
        while not is_over(pos):
            turn = pos.laid
            deal_if_due(pos, rng)
            if turn & 1 == hasty_side:
                play(pos, hasty_lay(net, workspace, pos, rng))
                make_runs(net, workspace, pos, hasty_side)
                if first + turn < len(examples):
                    examples[first + turn].fact_counts.fill(0)
                continue
            count = weigh_lays(net, workspace, pos)
            best = wide(workspace.moves[best_lay(workspace, pos, count)])
            explored[turn] = below(rng, wide(EXPLORE_ONE_IN)) == 0
            if explored[turn]:
                worlds[2] = worlds[1]
            _lay(net, workspace, worlds[2] if explored[turn] else pos, best, hasty_side)
            for figure in range(FIGURES):
                guesses[turn, figure] = workspace.chances[figure]
            if explored[turn]:
                _lay(net, workspace, pos, wide(workspace.moves[below(rng, count)]), hasty_side)
            if first + turn < len(examples):
                example = examples[first + turn]
                for figure in range(FIGURES):
                    example.fact_counts[figure] = workspace.fact_counts[figure]
                    for index in range(workspace.fact_counts[figure]):
                        example.facts[figure, index] = workspace.facts[figure, index]

        for figure in range(FIGURES):
            for role in range(4):
                returns[role, figure] = pos.figures[figure] == STOPPED
            for turn in range(pos.laid - 1, -1, -1):
                if turn & 1 == hasty_side:
                    continue
                role = role_of(pos, turn)
                if first + turn < len(examples):
                    examples[first + turn].chances[figure] = returns[role, figure]
                returns[role, figure] = TRACE * returns[role, figure] + (1 - TRACE) * guesses[turn, figure]
                if explored[turn]:  # what came of a random move says nothing about the positions before it
                    for anyone in range(4):
                        returns[anyone, figure] = guesses[turn, figure]
        first += pos.laid


@jit
def add_gradient(net: Record, workspace: Record, examples: Array, picks: Array, gradient: Record) -> None:
    """Add the gradient of the cross-entropy of the picked examples."""
    hidden = np.empty((FIGURES, HIDDEN), np.float32)
    active = np.empty(HIDDEN, np.uint16)
    by_code = np.empty((FIGURES, 2 * HEAD), np.float32)
    by_shared = np.empty(HEAD, np.float32)
    by_hidden = np.empty(HIDDEN, np.float32)
    transposed = np.empty((2 * HEAD, HIDDEN), np.float32)
    for unit in range(HIDDEN):
        for part in range(2 * HEAD):
            transposed[part, unit] = net.codes[unit, part]

    for pick in picks:
        example = examples[pick]
        for figure in range(FIGURES):
            count = wide(example.fact_counts[figure])
            workspace.fact_counts[figure] = count
            if count:
                encode(net, example.facts[figure], count, hidden[figure], workspace.codes[figure])
        read_codes(net, workspace)

        by_shared.fill(0)
        for figure in range(FIGURES):
            if workspace.fact_counts[figure]:
                error = workspace.chances[figure] - example.chances[figure]
                for part in range(HEAD):
                    level = workspace.codes[figure, part] + workspace.shared[part]
                    gradient.head[part] += error * max(level, ZERO)
                    by_code[figure, part] = error * net.head[part] if level > 0 else ZERO
                    by_shared[part] += by_code[figure, part]
        for part in range(HEAD):
            gradient.head_bias[part] += by_shared[part]

        for figure in range(FIGURES):
            if workspace.fact_counts[figure]:
                for part in range(HEAD):
                    by_code[figure, HEAD + part] = by_shared[part]
                workspace.hidden.fill(0)
                for part in range(2 * HEAD):
                    slope = by_code[figure, part]
                    if slope != 0:
                        for unit in range(HIDDEN):
                            workspace.hidden[unit] += slope * transposed[part, unit]
                found = 0
                for unit in range(HIDDEN):
                    active[found] = unit
                    found += hidden[figure, unit] > 0
                by_hidden.fill(0)
                for index in range(found):
                    row = active[index]
                    by_hidden[row], strength = workspace.hidden[row], hidden[figure, row]
                    for part in range(2 * HEAD):
                        gradient.codes[row, part] += strength * by_code[figure, part]
                for index in range(workspace.fact_counts[figure]):
                    fact = example.facts[figure, index]
                    for unit in range(HIDDEN):
                        gradient.facts[fact, unit] += by_hidden[unit]


@jit(**LEAN)
def adam_step(weights: Array, gradient: Array, mean: Array, square: Array, rate: float, step: int) -> None:
    """Move the weights by Adam's rule with weight decay, and clear the gradient. All four are flat."""
    size = np.float32(rate * math.sqrt(1 - 0.999**step) / (1 - 0.9**step))
    tiny = np.float32(1e-12)  # keeps the averages of unused facts out of the slow subnormal range
    kept = np.float32(1 - rate * DECAY)
    for index in range(len(weights)):
        slope = gradient[index] + tiny
        gradient[index] = 0
        mean[index] += np.float32(0.1) * (slope - mean[index])
        square[index] += np.float32(0.001) * (slope * slope - square[index])
        weights[index] = kept * weights[index] - size * mean[index] / (np.sqrt(square[index]) + np.float32(1e-3))
