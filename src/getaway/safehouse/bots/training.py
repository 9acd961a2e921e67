"""Trains the expert's weights. `python -m getaway.safehouse.bots.training FILE` makes those for any set."""

import math
import sys
from pathlib import Path
from random import Random

from getaway.core.files import check_writable
from getaway.core.protocol.bots import Progress
from getaway.safehouse.bots import weights
from getaway.safehouse.bots.edge import fit_edge
from getaway.safehouse.bots.kernel.layout import Record
from getaway.safehouse.bots.self_play import SelfPlay, blank_network
from getaway.safehouse.bots.training_sets import invent_set, mix_of_difficulties
from getaway.safehouse.rules.sets import SafehouseSet, standard_set

_ROUNDS = 1000
_FIRST_TAKEOVERS = 300  # until then the network has too little idea of its own sheets to judge others'
_CUSTOM_ROUNDS = 800
_BASIC_ROUNDS, _GENERAL_ROUNDS = 700, 300
_INVENTED_SETS = 2000
_STANDARD_FIELDS = 35
_PRACTICE = 0.9  # a rough share of the time, for the progress bar


def train(
    game_set: SafehouseSet, *, seed: int, effort: float = 1.0, output: Path | None = None, progress: Progress
) -> Path:
    """Train on a set and its difficulties, and return the weights' file.

    The standard set starts from nothing. Any other starts from the shipped weights for any set.
    """
    path = output or weights.user_file(game_set)
    check_writable(path, make_folder=True)
    practice = _part(progress, 0, _PRACTICE)
    if weights.is_standard(game_set):
        self_play = _from_nothing(game_set, _ROUNDS, seed, effort, practice)
    else:
        effort /= _bulk(game_set)
        self_play = SelfPlay(weights.load(weights.GENERAL), mix_of_difficulties(game_set), seed)
        self_play.run(math.ceil(_CUSTOM_ROUNDS * effort), practice)
    weights.save(_with_edge(self_play, seed, effort, progress), path)
    return path


def train_general(*, seed: int, effort: float = 1.0, output: Path, progress: Progress) -> Path:
    """Learn the game on the standard set, then widen that to any set by practice on invented ones."""
    check_writable(output, make_folder=True)
    basis = _from_nothing(standard_set(), _BASIC_ROUNDS, seed, effort, _part(progress, 0, _PRACTICE / 2))
    rng = Random(seed)
    self_play = SelfPlay(weights.as_stored(basis.network), [invent_set(rng) for _ in range(_INVENTED_SETS)], seed)
    self_play.run(math.ceil(_GENERAL_ROUNDS * effort), _part(progress, _PRACTICE / 2, _PRACTICE))
    weights.save(_with_edge(self_play, seed, effort / 2, progress), output)
    return output


def _from_nothing(game_set: SafehouseSet, rounds: int, seed: int, effort: float, progress: Progress) -> SelfPlay:
    self_play = SelfPlay(blank_network(seed), mix_of_difficulties(game_set), seed, head_start=0.8)
    self_play.run(math.ceil(rounds * effort), progress, takeovers_from=int(_FIRST_TAKEOVERS * effort))
    return self_play


def _with_edge(self_play: SelfPlay, seed: int, effort: float, progress: Progress) -> Record:
    network = weights.as_stored(self_play.network)
    fit_edge(network, self_play.sets, seed, effort, _part(progress, _PRACTICE, 1))
    return network


def _part(progress: Progress, start: float, end: float) -> Progress:
    return lambda share, status: progress(end - (1 - share) * (end - start), status)


def _bulk(game_set: SafehouseSet) -> float:
    """Roughly how many times longer a game takes than a standard one: it has more turns, and more to search in each."""
    fields = max(sum(len(order.fields) for order in sheet) for sheet in game_set.sheets)
    return max(1, fields / _STANDARD_FIELDS) ** 2


if __name__ == "__main__":
    train_general(seed=0, output=Path(sys.argv[1]), progress=lambda share, status: print(f"{share:.0%}", status))
