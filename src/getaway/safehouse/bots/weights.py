"""The expert's weights: their file format, and which file plays which set."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from getaway.core.errors import GetawayError, InvalidSet
from getaway.core.files import replacing
from getaway.core.folders import data_folder
from getaway.safehouse.bots.kernel.layout import Record, new_record
from getaway.safehouse.bots.kernel.network import NETWORK
from getaway.safehouse.rules.sets import DIFFICULTIES, SafehouseSet, standard_set

FORMAT = 1
STANDARD = Path(__file__).with_name("standard.npz")
GENERAL = Path(__file__).with_name("general.npz")
_LAYERS = ("value_in", "value_out", "throw_in", "throw_out")
_UNSTORED_EDGE = np.array([0.35, 0.2, 0.2, 0.2])
"""The first release stored no edge, and played all its files with this one."""


@dataclass(frozen=True)
class Weights:
    network: Record
    method: str


def _packed(network: Record) -> dict[str, Any]:
    """Input layers take a byte a weight, with a scale for each row."""
    arrays: dict[str, Any] = {"format": np.array(FORMAT), "edge": network["edge"]}
    for name in _LAYERS:
        layer = network[name]
        scale = np.abs(layer).max(axis=1, keepdims=True) / (127 if name.endswith("_in") else 32767)
        whole = np.rint(layer / np.maximum(scale, np.float32(1e-12)))
        arrays |= {name: whole.astype(np.int8 if name.endswith("_in") else np.int16), f"{name}_scale": scale}
    return arrays


def _unpacked(arrays: Mapping[str, Any]) -> Record:
    network = new_record(NETWORK)
    parts = {name: arrays[name] * arrays[f"{name}_scale"] for name in _LAYERS}
    for name, part in (parts | {"edge": arrays.get("edge", _UNSTORED_EDGE)}).items():
        if part.shape != NETWORK[name].shape or not np.isfinite(part).all():
            raise ValueError(name)
        network[name] = part
    return network


def as_stored(network: Record) -> Record:
    """A copy at the precision of a file."""
    return _unpacked(_packed(network))


def save(network: Record, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **_packed(network))


def load(path: Path) -> Record:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
            if arrays["format"] != FORMAT:
                raise GetawayError(f"the weights in {path} are from a newer Getaway")
            return _unpacked(arrays)
    except GetawayError:
        raise
    except (OSError, ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error):
        raise GetawayError(f"the weights in {path} cannot be read; delete the file, or train again") from None


@lru_cache(maxsize=8)
def _load_once(path: Path, modified: int) -> Record:
    return load(path)


def difficulties(game_set: SafehouseSet) -> dict[str, SafehouseSet]:
    """The set at each difficulty that its track has room for."""
    found = {}
    for name, change in DIFFICULTIES.items():
        try:
            found[name] = change(game_set)
        except InvalidSet:
            continue
    return found


def _covers(trained: SafehouseSet, game_set: SafehouseSet) -> bool:
    """Whether weights trained on one set serve another: the same at any difficulty and under any name."""
    return any(replace(known, name=game_set.name) == game_set for known in difficulties(trained).values())


def is_standard(game_set: SafehouseSet) -> bool:
    return _covers(standard_set(), game_set)


def user_file(game_set: SafehouseSet) -> Path:
    """Where the user's weights for a set are kept. A set and its difficulties share the digest in the name."""
    content = replace(game_set, name="", pursuer=0, start=0).to_data()
    digest = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:20]
    return data_folder() / "weights" / f"safehouse-{digest}-{game_set.pursuer}-{game_set.start}.npz"


def _trained_by_user(game_set: SafehouseSet) -> Path | None:
    own = user_file(game_set)
    family = own.stem.rsplit("-", 2)[0]
    for path in sorted(own.parent.glob(f"{family}-*-*.npz"), key=lambda path: (path != own, path)):
        pursuer, start = path.stem.rsplit("-", 2)[1:]
        numbered = pursuer.isdecimal() and start.isdecimal()
        if numbered and _covers(replace(game_set, pursuer=int(pursuer), start=int(start)), game_set):
            return path
    return None


def weights_for(game_set: SafehouseSet) -> Weights:
    """The best weights at hand. Those of a set also serve it under house rules.

    A user's file that cannot be read stops no game: `method` tells of it.
    """
    trouble = ""
    plain = game_set.without_house_rules()
    if path := _trained_by_user(game_set) or _trained_by_user(plain):
        try:
            return Weights(
                _load_once(path, path.stat().st_mtime_ns), f"search with the weights that you trained, {path}"
            )
        except (GetawayError, OSError) as error:
            trouble = f" ({error})"
    if is_standard(plain):
        return Weights(_load_once(STANDARD, 0), f"search with the shipped weights for the standard set{trouble}")
    advice = "`getaway train safehouse --set FILE` fits them to this one"
    return Weights(_load_once(GENERAL, 0), f"search with the shipped weights for any set; {advice}{trouble}")
