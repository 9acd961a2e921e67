"""The ways in which this kernel's functions are compiled."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from getaway.core.jit import Function, jit

_LEAN = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

wide = cast(Callable[[Any], int], np.int64)
"""Numba's `int` keeps a narrow type, and each type of an argument would compile a function once more."""


def routine(function: Function) -> Function:
    """Compile without reference counts, so the function may not allocate."""
    return jit(**_LEAN)(function)


def inlined(function: Function) -> Function:
    """Compile a small routine into each of its callers."""
    return jit(**_LEAN, forceinline=True)(function)
