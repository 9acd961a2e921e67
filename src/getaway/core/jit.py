"""Numba's `njit` as the kernels need it: without the GIL, and with a disk cache that cannot go stale.

Numba checks only the file of the cached function, so it misses a change to a function or constant that comes from
another module. Here each state of a kernel's whole folder gets a cache folder of its own, outside the package.
"""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba

from getaway.core.folders import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def _cache_for(source_folder: Path) -> Path:
    digest = hashlib.sha256()
    for source in sorted(source_folder.glob("*.py")):
        digest.update(source.read_bytes())
    return cache_folder() / "kernels" / digest.hexdigest()[:16]


@overload
def jit(function: Function, /) -> Function: ...
@overload
def jit(**options: Any) -> Callable[[Function], Function]: ...
def jit(function: Function | None = None, /, **options: Any) -> Function | Callable[[Function], Function]:
    def compile_lazily(plain: Function) -> Function:
        compiled = cast(Any, numba).njit(nogil=True, **options)(plain)
        config = cast(Any, numba.config)
        usual = config.CACHE_DIR
        config.CACHE_DIR = str(_cache_for(Path(inspect.getfile(plain)).parent))
        try:
            compiled.enable_caching()
        except (RuntimeError, AttributeError):
            pass  # No folder is writable, or NUMBA_DISABLE_JIT is set: the kernel works uncached.
        finally:
            config.CACHE_DIR = usual
        return cast(Function, compiled)

    return compile_lazily if function is None else compile_lazily(function)
