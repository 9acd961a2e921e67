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

_ROUNDS = 1900
_FINISHING_ROUNDS = 300
_CUSTOM_ROUNDS = 1000
_GENERAL_ROUNDS = 400
_INVENTED_SETS = 2000
_STANDARD_FIELDS = 35
_FIRST_STAGE, _PRACTICE = 0.75, 0.9  # rough shares of the time, for the progress bar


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
        novice = SelfPlay(blank_network(seed), sets, seed, head_start=0.8)
        novice.run(math.ceil(_ROUNDS * effort), _part(progress, 0, _FIRST_STAGE), takeovers=False)
        network = finish(weights.as_stored(novice.network), seed, effort, _part(progress, _FIRST_STAGE, 1))
    else:
        share = effort / _bulk(game_set)
        self_play = SelfPlay(weights.load(weights.GENERAL), sets, seed)
        network = _trained(self_play, math.ceil(_CUSTOM_ROUNDS * share), seed, share, progress)
    weights.save(network, path)
    return path


def finish(network: Record, seed: int, effort: float, progress: Progress) -> Record:
    """Teach a network that plays the standard set well to judge the sheets of people too."""
    self_play = SelfPlay(network, mix_of_difficulties(standard_set()), seed, experience=math.ceil(_ROUNDS * effort))
    return _trained(self_play, math.ceil(_FINISHING_ROUNDS * effort), seed, effort, progress)


def train_general(*, seed: int, effort: float = 1.0, output: Path, progress: Progress) -> Path:
    """Widen the shipped standard weights to any set, by practice on invented ones."""
    check_writable(output, make_folder=True)
    rng = Random(seed)
    self_play = SelfPlay(weights.load(weights.STANDARD), [invent_set(rng) for _ in range(_INVENTED_SETS)], seed)
    weights.save(_trained(self_play, math.ceil(_GENERAL_ROUNDS * effort), seed, effort / 2, progress), output)
    return output


def _trained(self_play: SelfPlay, rounds: int, seed: int, fitting_effort: float, progress: Progress) -> Record:
    self_play.run(rounds, _part(progress, 0, _PRACTICE))
    network = weights.as_stored(self_play.network)
    fit_edge(network, self_play.sets, seed, fitting_effort, _part(progress, _PRACTICE, 1))
    return network


def _part(progress: Progress, start: float, end: float) -> Progress:
    return lambda share, status: progress(end - (1 - share) * (end - start), status)


def _bulk(game_set: SafehouseSet) -> float:
    """Roughly how many times longer a game takes than a standard one: it has more turns, and more to search in each."""
    fields = max(sum(len(order.fields) for order in sheet) for sheet in game_set.sheets)
    return max(1, fields / _STANDARD_FIELDS) ** 2


if __name__ == "__main__":
    train_general(seed=0, output=Path(sys.argv[1]), progress=lambda share, status: print(f"{share:.0%}", status))
