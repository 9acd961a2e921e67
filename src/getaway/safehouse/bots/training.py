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
from getaway.safehouse.rules.sets import SafehouseSet

_ROUNDS = 1700
_FIRST_TAKEOVERS = 300  # until then the network has too little idea of its own sheets to judge others'
_CUSTOM_ROUNDS = 1000
_GENERAL_ROUNDS = 400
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
    sets = mix_of_difficulties(game_set)
    if weights.is_standard(game_set):
        self_play = SelfPlay(blank_network(seed), sets, seed, head_start=0.8)
        rounds, first_takeovers = _ROUNDS, _FIRST_TAKEOVERS
    else:
        self_play = SelfPlay(weights.load(weights.GENERAL), sets, seed)
        rounds, first_takeovers, effort = _CUSTOM_ROUNDS, 0, effort / _bulk(game_set)
    practice = _part(progress, 0, _PRACTICE)
    self_play.run(math.ceil(rounds * effort), practice, takeovers_from=int(first_takeovers * effort))
    weights.save(_with_edge(self_play, seed, effort, progress), path)
    return path


def train_general(*, seed: int, effort: float = 1.0, output: Path, progress: Progress) -> Path:
    """Widen the shipped standard weights to any set, by practice on invented ones."""
    check_writable(output, make_folder=True)
    rng = Random(seed)
    self_play = SelfPlay(weights.load(weights.STANDARD), [invent_set(rng) for _ in range(_INVENTED_SETS)], seed)
    self_play.run(math.ceil(_GENERAL_ROUNDS * effort), _part(progress, 0, _PRACTICE))
    weights.save(_with_edge(self_play, seed, effort / 2, progress), output)
    return output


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
