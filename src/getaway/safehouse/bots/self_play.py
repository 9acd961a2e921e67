"""The loop of self-play and learning that makes a network."""

import math
import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from getaway.safehouse.bots.kernel import rules
from getaway.safehouse.bots.kernel.chance import new_random
from getaway.safehouse.bots.kernel.features import FIRST_TRACK_INPUT
from getaway.safehouse.bots.kernel.layout import BOARD, POSITION, SEATS, WON, Array, Record, new_record
from getaway.safehouse.bots.kernel.learning import EXAMPLE, add_gradients, descend, play_game
from getaway.safehouse.bots.kernel.network import NETWORK
from getaway.safehouse.bots.kernel.translate import to_board, to_position
from getaway.safehouse.bots.kernel.workspace import workspace
from getaway.safehouse.bots.weak_play import weak_turns
from getaway.safehouse.rules.sets import SafehouseSet

_ROUND = 32  # whole games between two bouts of learning
_TAKEOVERS = 32  # and games taken over from weak players, who play one more meanwhile
_TAKEOVER_TURNS = 5  # later on, a sheet looks like the network's own
_WEAK_STARTS = 2000  # the latest that are kept
_RESPITE = 5  # the most fields by which the pursuer is set back for a takeover
_PLAYER_SHARES = (0.3, 0.33, 0.2, 0.17)  # small teams are quicker to play
_LONGEST_GAME = 200  # turns
_MEMORY = 100_000  # turns
_REPLAYS = 20
_BATCH = 256
_RATE = 0.0005
_SLOWING = 300  # rounds
_AVERAGING = 10  # the network is an average over about the last tenth of all rounds


class _Game(NamedTuple):
    board: int
    start: Record
    most_turns: int
    seed: int


def blank_network(seed: int) -> Record:
    """An untrained network. Only the ever-present inputs start at random, so a rare one means nothing until met."""
    rng = np.random.default_rng(seed % 2**64)
    network = new_record(NETWORK)
    for name in ("value_in", "throw_in"):
        track = network[name][FIRST_TRACK_INPUT:]
        track[:] = rng.normal(0, 0.03, track.shape)
    network["value_out"] = rng.normal(0, 0.05, network["value_out"].shape)
    network["throw_out"] = rng.normal(0, 0.003, network["throw_out"].shape)
    return network


def _flat(network: Record) -> Array:
    return np.asarray(network).reshape(1).view(np.float32)


class SelfPlay:
    """Improves a network in place. The same seed gives the same weights on any number of cores.

    Gradient steps move a restless copy. The network that plays is that copy's running average, which is steadier.
    """

    def __init__(self, network: Record, sets: Sequence[SafehouseSet], seed: int, head_start: float = 0.0) -> None:
        self.network = network
        network["edge"] = 0  # It is the expert's, and this play is not.
        self.sets = sets
        self._weak_starts: deque[tuple[int, Record]] = deque(maxlen=_WEAK_STARTS)
        self._boards = np.array([to_board(game_set) for game_set in sets], BOARD)
        self._rng = np.random.default_rng(seed % 2**64)
        self._head_start = head_start
        self._restless, self._gradient, self._squares = (new_record(NETWORK) for _ in range(3))
        _flat(self._restless)[:] = _flat(network)
        self._positions, self._examples = np.zeros(_MEMORY, POSITION), np.zeros(_MEMORY, EXAMPLE)
        self._turns = 0

    def run(
        self, rounds: int, progress: Callable[[float, str], None], workers: int | None = None, takeovers_from: int = 0
    ) -> None:
        win_rate = 0.0
        with ThreadPoolExecutor(workers or os.cpu_count()) as pool:
            for done in range(rounds):
                games = [self._new_game() for _ in range(_ROUND)]
                games += [self._takeover() for _ in range(_TAKEOVERS if self._weak_starts else 0)]
                playing = pool.map(self._play, games)
                if done >= takeovers_from:
                    self._add_weak_starts()
                results, before = list(playing), self._turns
                for positions, examples, _ in results:
                    self._remember(positions, examples)
                wins = sum(won for _, _, won in results[:_ROUND])
                self._learn(self._turns - before, done)
                # A network that never wins has nothing to learn from, so it gets a head start while it needs one.
                self._head_start = min(max(self._head_start + (0.05 if wins < _ROUND / 5 else -0.02), 0), 0.95)
                win_rate += (wins / _ROUND - win_rate) * max(0.02, 1 / (done + 1))
                progress((done + 1) / rounds, f"{(done + 1) * _ROUND:,} practice games, lately {win_rate:.0%} won")

    def _new_game(self) -> _Game:
        index, players = self._table()
        board, position = self._boards[index], new_record(POSITION)
        rules.start(board, position, players)
        position["place"] += int(self._head_start * math.sqrt(self._rng.random()) * (board["goal"] - board["start"]))
        return _Game(index, position, _LONGEST_GAME, self._seed())

    def _takeover(self) -> _Game:
        index, known = self._weak_starts[self._rng.integers(len(self._weak_starts))]
        position = known.copy()
        last = position["place"][: position["players"]].min()
        # Moving the pursuer makes one weak start into many, at every difficulty.
        moved = position["pursuer"] + self._rng.integers(-_RESPITE, self.sets[index].pursuer + 1)
        position["pursuer"] = np.clip(moved, 1, last - 1)
        return _Game(index, position, _TAKEOVER_TURNS, self._seed())

    def _add_weak_starts(self) -> None:
        index, players = self._table()
        # With the pursuer on their heels, weak players would hardly get beyond their first turns.
        turns = weak_turns(replace(self.sets[index], pursuer=0), players, Random(self._seed()))
        self._weak_starts.extend((index, to_position(state)) for state in turns)

    def _table(self) -> tuple[int, int]:
        """The index of a set, and a number of players."""
        return int(self._rng.integers(len(self.sets))), 1 + int(self._rng.choice(SEATS, p=_PLAYER_SHARES))

    def _seed(self) -> int:
        return int(self._rng.integers(2**63))

    def _play(self, game: _Game) -> tuple[Array, Array, bool]:
        board, position = self._boards[game.board], workspace.stages[0]
        workspace.clear()
        workspace.stages[0] = game.start
        workspace.work["options"]["thorough"] = False
        positions, examples = np.empty(game.most_turns, POSITION), np.empty(game.most_turns, EXAMPLE)
        examples["board"] = game.board
        turns = play_game(
            workspace.work, self.network, board, workspace.stages, new_random(game.seed), positions, examples
        )
        return positions[:turns], examples[:turns], bool(position["phase"] == WON)

    def _remember(self, positions: Array, examples: Array) -> None:
        places = np.arange(self._turns, self._turns + len(examples)) % _MEMORY
        self._positions[places], self._examples[places] = positions, examples
        self._turns += len(examples)

    def _learn(self, fresh_turns: int, rounds_done: int) -> None:
        recent = min(_MEMORY, self._turns, 2000 + self._turns // 4)
        rate = _RATE / math.sqrt(1 + rounds_done / _SLOWING)
        restless, gradient, squares = _flat(self._restless), _flat(self._gradient), _flat(self._squares)
        glance = workspace.work["glance"]
        for _ in range(1 + fresh_turns * _REPLAYS // _BATCH):
            batch = (self._turns - 1 - self._rng.integers(recent, size=_BATCH)) % _MEMORY
            add_gradients(glance, self._restless, self._gradient, self._boards, self._positions, self._examples, batch)
            descend(restless, gradient, squares, rate)
        average = _flat(self.network)
        average += (restless - average) * np.float32(_AVERAGING / (_AVERAGING + rounds_done))
