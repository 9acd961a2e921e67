"""The expert's weights: which ones serve a set, and their file."""

import hashlib
import zipfile
import zlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from getaway.core.errors import GetawayError
from getaway.core.files import replacing
from getaway.core.folders import data_folder
from getaway.jailbreak.bots.kernel.layout import Array, blank
from getaway.jailbreak.bots.kernel.network import NETWORK
from getaway.jailbreak.rules.cards import ways_up
from getaway.jailbreak.rules.sets import JailbreakSet, standard_set

FORMAT = 1
"""Stands for the network's shape and the meaning of its facts. A change to either must go on reading older files."""
SHIPPED = Path(__file__).with_name("standard.npz")
LAYERS = NETWORK.names or ()


class Networks(NamedTuple):
    """One network for each kind of opponent."""

    careful: Array
    hasty: Array


class Weights(NamedTuple):
    nets: Networks
    trained_on_set: bool
    method: str


def set_key(game_set: JailbreakSet) -> str:
    """A key that is equal for sets that play the same, whatever their name, order and spelling."""
    cards = sorted((min(ways_up(face)), count) for face, count in game_set.cards)
    return hashlib.sha256(
        repr((game_set.width, game_set.length, cards, *game_set.house_rules.items())).encode()
    ).hexdigest()[:16]


def is_standard(game_set: JailbreakSet) -> bool:
    return set_key(game_set) == set_key(standard_set())


def own_path(game_set: JailbreakSet) -> Path:
    return data_folder() / "weights" / f"jailbreak-{set_key(game_set)}.npz"


def weights_for(game_set: JailbreakSet) -> Weights:
    """The user's own weights for this set if there are any, or else the shipped ones.

    Those of a set also serve it under house rules.
    """
    own, trouble = own_path(game_set), ""
    try:
        return Weights(load(own), True, f"search with your own weights, from {own}")
    except (FileNotFoundError, NotADirectoryError):
        pass
    except (OSError, GetawayError) as error:
        trouble = f" (your own were passed over: {error})"
    if game_set.house_rules:
        plain = weights_for(game_set.without_house_rules())
        return plain._replace(method=plain.method + trouble)
    if is_standard(game_set):
        return Weights(load(SHIPPED), True, f"search with the shipped weights{trouble}")
    advice = "`getaway train --set FILE` fits weights to this set"
    return Weights(load(SHIPPED), False, f"deeper search, guided by the standard set's weights{trouble}; {advice}")


def load(path: Path) -> Networks:
    """The networks in a file. They are shared between callers: do not change them."""
    status = path.stat()
    return _read(path, status.st_mtime_ns, status.st_ino)


@lru_cache(maxsize=8)
def _read(path: Path, *_version: int) -> Networks:
    nets = Networks(blank(NETWORK), blank(NETWORK))
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
            if stored["format"] != FORMAT:
                raise ValueError("they come from a later version")
            for kind, net in nets._asdict().items():
                for name in LAYERS:
                    net[name] = stored[f"{kind}_{name}"].reshape(NETWORK[name].shape)
        if not all(np.isfinite(net.view(np.float32)).all() for net in nets):
            raise ValueError("some are not numbers")
    except (ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise GetawayError(f"{path} holds no usable Jailbreak weights: {error}", "bad_weights") from None
    return nets


def save(nets: Networks, path: Path) -> None:
    """Write the file in one step, so that a failure leaves earlier weights whole."""
    layers = {
        f"{kind}_{name}": net[0][name].astype(np.float16) for kind, net in nets._asdict().items() for name in LAYERS
    }
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, format=FORMAT, **layers)
