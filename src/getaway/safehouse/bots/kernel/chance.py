"""Random numbers whose state the caller holds, so that a seed repeats on any number of threads."""

import numpy as np

from getaway.core.routines import routine
from getaway.safehouse.bots.kernel.layout import RANDOM, Record, new_record

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)


def new_random(*seeds: int) -> Record:
    rng = new_record(RANDOM)
    rng["state"] = np.random.SeedSequence([seed % 2**64 for seed in seeds]).generate_state(1, np.uint64)[0]
    return rng


@routine
def mix(number: int) -> int:
    """Scramble 64 bits."""
    bits = np.uint64(number)
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MIX
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MIX
    return int(np.int64(bits))


@routine
def uniform(rng: Record) -> float:
    """A number from 0 up to 1, by SplitMix64."""
    rng.state += _STEP
    bits = np.uint64(mix(int(np.int64(rng.state))))
    return float(np.int64(bits >> np.uint64(11))) * 2.0**-53


@routine(forceinline=True)
def below(rng: Record, limit: int) -> int:
    return int(uniform(rng) * limit)
