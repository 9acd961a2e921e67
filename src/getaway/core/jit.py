"""Numba's `njit` as the kernels need it: without the GIL, with a disk cache that cannot go stale or stay damaged."""

import inspect
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, overload

import numba
from filelock import FileLock
from numba.core.caching import FunctionCache, IndexDataCacheFile

from getaway.core import kernel_cache

Function = TypeVar("Function", bound=Callable[..., Any])

CHECKSUM_BYTES = 4
LOCK_SECONDS = 2

_numba: Any = numba  # Its own types do not describe its settings.


class _CheckedFile(IndexDataCacheFile):
    """Ends each file with a checksum: damaged machine code would crash the process, and not raise."""

    def _dump(self, content: object) -> bytes:
        data: bytes = super()._dump(content)  # type: ignore[no-untyped-call]
        return data + zlib.crc32(data).to_bytes(CHECKSUM_BYTES)

    def _load_data(self, name: str) -> object:
        data = Path(self._cache_path, name).read_bytes()
        if zlib.crc32(data[:-CHECKSUM_BYTES]) != int.from_bytes(data[-CHECKSUM_BYTES:]):
            return None
        return pickle.loads(data)

    def _load_index(self) -> object:
        try:
            return super()._load_index()  # type: ignore[no-untyped-call]
        except Exception:  # A damaged pickle can raise anything. The function is compiled and saved anew.
            return {}

    def save(self, key: object, data: object) -> None:
        # Two processes could give one file name to different signatures. A full disk only costs the cache.
        with suppress(OSError), FileLock(f"{self._index_path}.lock", timeout=LOCK_SECONDS):
            super().save(key, data)  # type: ignore[no-untyped-call]


@overload
def jit(function: Function, /) -> Function: ...
@overload
def jit(**options: Any) -> Callable[[Function], Function]: ...
def jit(function: Function | None = None, /, **options: Any) -> Function | Callable[[Function], Function]:
    def compile_lazily(plain: Function) -> Function:
        compiled: Function = _numba.njit(nogil=True, **options)(plain)
        with suppress(RuntimeError):  # No folder is writable: the kernel works uncached.
            vars(compiled)["_cache"] = _cache_of(plain)
        return compiled

    return compile_lazily if function is None else compile_lazily(function)


def _cache_of(plain: Callable[..., Any]) -> object:
    usual = _numba.config.CACHE_DIR
    _numba.config.CACHE_DIR = str(kernel_cache.folder_for(Path(inspect.getfile(plain)).parent))
    try:
        cache = FunctionCache(plain)  # type: ignore[no-untyped-call]
    finally:
        _numba.config.CACHE_DIR = usual
    cache._cache_file.__class__ = _CheckedFile
    return cache
