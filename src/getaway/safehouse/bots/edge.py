"""Fits the *edge*: how much better the expert's chances are than those of the self-play that taught its network."""

import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np

from getaway.safehouse.bots.kernel.layout import Record
from getaway.safehouse.bots.kernel.network import appraise
from getaway.safehouse.bots.kernel.translate import to_board, to_position
from getaway.safehouse.bots.kernel.workspace import workspace
from getaway.safehouse.bots.trials import Trial, play_out
from getaway.safehouse.bots.weak_play import weak_turns
from getaway.safehouse.rules.sets import SafehouseSet
from getaway.safehouse.rules.state import start

# Numbers of players that share an edge, and their games. Alone, the expert searches deeper.
_GAMES = {(1,): 100, (2, 3, 4): 300}
_WEAK_SHARE = 0.5
_LIMIT = 1.0  # in log odds
_HALVINGS = 10
_CAUTION = 3.0
"""A pull toward no edge, so that a brief training's few games do not decide it. One close game pulls with about 1."""


def fit_edge(
    network: Record, sets: Sequence[SafehouseSet], seed: int, effort: float, progress: Callable[[float, str], None]
) -> None:
    """Let the expert play, and set the edge at which the network's chances come true on average."""
    tables = [team[game % len(team)] for team, games in _GAMES.items() for game in range(math.ceil(games * effort))]

    def play(number: int) -> Trial:
        rng, players = Random(f"edge {seed} {number}"), tables[number]
        game_set = rng.choice(sets)
        weak = list(weak_turns(game_set, players, rng)) if rng.random() < _WEAK_SHARE else []
        return play_out(network, rng.choice(weak) if weak else start(game_set, players), rng)

    trials = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for trial in pool.map(play, range(len(tables))):
            trials.append(trial)
            progress(len(trials) / len(tables), f"{len(trials):,} games to check its chances")
    for team in _GAMES:
        _balance(network, team, [trial for trial, players in zip(trials, tables, strict=True) if players in team])
    workspace.clear()


def _balance(network: Record, team: Sequence[int], trials: Sequence[Trial]) -> None:
    """Find the edge by halving."""
    turns = [(to_board(state.set), to_position(state)) for trial in trials for state, _ in trial.turns]
    results = np.array([result for trial in trials for _, result in trial.turns])
    glance, edge = workspace.work["glance"], 0.0
    for halving in range(1, _HALVINGS + 1):
        network["edge"][np.array(team) - 1] = edge
        chances = np.array([appraise(glance, network, *turn) for turn in turns])
        edge += math.copysign(_LIMIT / 2**halving, (results - chances).sum() - _CAUTION * edge)
